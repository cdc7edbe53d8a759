"""Keeps a screen file on the television, and follows it as it changes."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from ti99roll.machine.cartridge import BuiltInCartridge, PrivateHardware
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.vdp import Vdp, dump_of, load_dump, picture_of
from ti99roll.machine.knobs import reading
from ti99roll.machine.television.standards import Indices, count_lost_dots, with_overscan
from ti99roll.machine.television.television import Television, backdrop_of
from ti99roll.system.files import FileError
from ti99roll.system.terminal import warn
from ti99roll.viewer.contents import Contents
from ti99roll.viewer.magellan import COLUMNS, ROWS, Project
from ti99roll.viewer.screen_file import chip_with, files_of, open_screen

_FRAMES_BETWEEN_LOOKS = 10  # at whether the files have changed
_FRAMES_FOR_THE_REST = 300  # the wait for a file that has become shorter to be written in full
_SCROLLS: dict[int, tuple[int, int]] = {
    Key.LEFT: (-1, 0),
    Key.RIGHT: (1, 0),
    Key.UP: (0, -1),
    Key.DOWN: (0, 1),
}
_MAP_STEPS = {"N": 1, "P": -1}

_Stamps = list[tuple[int, int, int]] | None  # each file's inode, size and time; None if one is gone


class Viewer(BuiltInCartridge):
    """Shows a screen file. Its keys are named in the window's title, clear of the picture."""

    def __init__(self, path: Path, backdrop: int | None, map_number: int = 1) -> None:
        self._path, self._backdrop = path, backdrop
        self._loaded_stamps = self._seen_stamps = self._stamps()
        self._opened = open_screen(path)
        maps = len(self._opened.maps) if isinstance(self._opened, Project) else 1
        if map_number > maps:
            raise FileError(f"{path} has no map {map_number}: it holds only {maps}")
        self._map, self._column, self._row = map_number - 1, 0, 0
        self._is_stale, self._remark = False, ""
        self._frames = 0
        self._shorter: Contents | None = None  # shown if its files stay as they are
        self._shorter_is_due = 0

    def start_with(self, hardware: PrivateHardware) -> None:
        self._vdp, self._knobs = hardware.vdp, hardware.knobs
        # A file that was dropped on a window may have no terminal.
        self._notify: Callable[[str], None] = hardware.notify if hardware.is_guest else warn
        self._eject = hardware.eject
        self._show()

    @property
    def title(self) -> str:
        television = self._knobs.television
        name = f"{self._path.name} (last good picture)" if self._is_stale else self._path.name
        overscan = reading(Television.overscan, television.overscan).lower()
        tuning = self._knobs.tuning
        marked = with_overscan(tuning) if self._knobs.shows_guides else tuning
        lost = count_lost_dots(self._dots, backdrop_of(self._vdp), marked)
        return (
            f"{name}{self._place()}: {television.standard.upper()} (Ctrl+P),"
            f" overscan {overscan} (Ctrl+O), {lost} dots lost (Space marks them)"
        )

    def _place(self) -> str:
        if not isinstance(self._opened, Project):
            return ""
        maps, place = self._opened.maps, ""
        if len(maps) > 1:
            place += f", map {self._map + 1} of {len(maps)} (N, P)"
        if maps[self._map].width > COLUMNS or maps[self._map].height > ROWS:
            place += f", from column {self._column}, row {self._row} (arrows)"
        return place

    def press(self, code: int) -> None:
        if code == Key.SPACE:
            self._knobs.shows_guides = not self._knobs.shows_guides
        elif code in (Key.QUIT, Key.BACK):
            self._eject()
        elif isinstance(self._opened, Project):
            if step := _MAP_STEPS.get(chr(code).upper()):
                self._map = (self._map + step) % len(self._opened.maps)
                self._column = self._row = 0
            across, down = _SCROLLS.get(code, (0, 0))
            self._column, self._row = self._column + across, self._row + down
            self._show()

    def picture(self, vdp: Vdp) -> Indices:
        return self._dots

    def step(self) -> None:
        self._frames += 1
        if self._frames % _FRAMES_BETWEEN_LOOKS:
            return
        stamps, earlier_stamps = self._stamps(), self._seen_stamps
        self._seen_stamps = stamps
        if stamps != earlier_stamps:
            self._shorter = None
        elif stamps != self._loaded_stamps:  # the writing has paused, in both files of a pair
            self._loaded_stamps = stamps
            self._reload()
        elif self._shorter and self._frames >= self._shorter_is_due:
            self._accept(self._shorter)

    def _stamps(self) -> _Stamps:
        try:
            found = [file.stat() for file in files_of(self._path)]
        except OSError:
            return None
        return [(file.st_ino, file.st_size, file.st_mtime_ns) for file in found]

    def _reload(self) -> None:
        self._is_stale = True
        try:
            opened = open_screen(self._path)
        except FileError as error:
            self._notify(f"{error}. The last good picture stays up.")
            return
        # A raw table that stops after a whole row is a legal file, and may yet be half of one.
        if isinstance(opened, Contents) and 0 < opened.size < self.contents.size:
            self._shorter, self._shorter_is_due = opened, self._frames + _FRAMES_FOR_THE_REST
        else:
            self._accept(opened)

    def _accept(self, opened: Contents | Project) -> None:
        self._opened, self._shorter, self._is_stale = opened, None, False
        self._show()

    def _show(self) -> None:
        opened = self._opened
        self.contents = self._part_of(opened) if isinstance(opened, Project) else opened
        vdp, dots = chip_with(self.contents, self._backdrop), self.contents.dots
        if dots is None:
            self._dots = picture_of(vdp)
        else:
            self._dots = np.where(dots, dots, np.uint8(backdrop_of(vdp)))
        load_dump(self._vdp, dump_of(vdp))
        if self.contents.remark not in ("", self._remark):
            self._notify(self.contents.remark)
        self._remark = self.contents.remark

    def _part_of(self, project: Project) -> Contents:
        """Return the screen at the present place, moved inside the project if that has shrunk."""
        self._map = min(self._map, len(project.maps) - 1)
        shown = project.maps[self._map]
        self._column = max(min(self._column, shown.width - COLUMNS), 0)
        self._row = max(min(self._row, shown.height - ROWS), 0)
        return project.screen(shown, self._column, self._row)
