"""Keeps a screen file on the television, and follows it as it changes."""

from pathlib import Path

from ti99roll.machine.cartridge import Cartridge, Hardware
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.vdp import dump_of, load_dump, picture_of
from ti99roll.machine.knobs import reading
from ti99roll.machine.television.guides import lost_dots
from ti99roll.machine.television.standards import Tuning
from ti99roll.machine.television.television import Television, backdrop_of
from ti99roll.system.files import FileError
from ti99roll.system.terminal import warn
from ti99roll.viewer.screen_file import ScreenFile, files_of, open_screen

_FRAMES_BETWEEN_LOOKS, _FRAMES_OF_DOUBT = 10, 300

Stamps = list[tuple[int, int, int]] | None


class Viewer(Cartridge):
    """The picture is the file's alone, so all that there is to say stands in the window's title."""

    def __init__(self, path: Path, backdrop: int | None) -> None:
        self._path, self._backdrop = path, backdrop
        self._loaded_stamps = self._seen_stamps = self._stamps()
        self.screen = open_screen(path, backdrop)
        self._is_stale = False
        self._frames = 0
        self._shorter: ScreenFile | None = None  # shown if its files stay as they are
        self._shorter_is_due = 0

    def start(self, hardware: Hardware) -> None:
        self._vdp, self._knobs = hardware.vdp, hardware.knobs
        self._show(self.screen)

    @property
    def lost_dots(self) -> int:
        tuning = self._knobs.tuning
        if tuning not in self._counts:
            lost = lost_dots(self._picture, backdrop_of(self.screen.vdp), tuning)
            self._counts[tuning] = int(lost.sum())
        return self._counts[tuning]

    @property
    def title(self) -> str:
        television = self._knobs.television
        name = f"{self._path.name} (last good picture)" if self._is_stale else self._path.name
        overscan = reading(Television.overscan, television.overscan).lower()
        return (
            f"{name}: {television.standard.upper()} (Ctrl+P), overscan {overscan} (Ctrl+O),"
            f" {self.lost_dots} dots lost (Space marks them)"
        )

    def press(self, code: int) -> None:
        if code == Key.SPACE:
            self._knobs.shows_guides = not self._knobs.shows_guides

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
            self._show(self._shorter)

    def _stamps(self) -> Stamps:
        try:
            found = [file.stat() for file in files_of(self._path)]
        except OSError:
            return None
        return [(file.st_ino, file.st_size, file.st_mtime_ns) for file in found]

    def _reload(self) -> None:
        self._is_stale = True
        try:
            screen = open_screen(self._path, self._backdrop)
        except FileError as error:
            warn(f"{error}. The last good picture stays up.")
            return
        # A raw table that stops after a whole row is a legal file, and may yet be half of one.
        if screen.size < self.screen.size:
            self._shorter, self._shorter_is_due = screen, self._frames + _FRAMES_OF_DOUBT
        else:
            self._show(screen)

    def _show(self, screen: ScreenFile) -> None:
        self.screen, self._picture, self._is_stale = screen, picture_of(screen.vdp), False
        self._shorter = None
        self._counts: dict[Tuning, int] = {}  # of lost dots, which the title wants every frame
        load_dump(self._vdp, dump_of(screen.vdp))
