"""Writes the file of `--record` as a run goes on."""

import contextlib
import io
from collections.abc import Mapping
from pathlib import Path

from ti99roll.machine.chips.keyboard import JOYSTICKS
from ti99roll.machine.input_file import (
    MARK,
    MOST_FRAMES,
    MOST_MEGABYTES,
    VERSION,
    Entry,
    is_too_long,
    spell_entry,
    spell_setting,
)
from ti99roll.machine.inputs import (
    Delay,
    HoldKeys,
    HoldStick,
    is_for_window,
)
from ti99roll.system.files import FileError, decode_text
from ti99roll.system.terminal import warn

_KEYBOARD = 0  # among the devices that can be held, beside the joysticks' numbers


class InputWriter:
    """Is given each input and frame, and writes them to a file.

    The last line is always `end`, and each frame's one write goes over it. So a kill leaves a
    whole file. An earlier recording stays until the first frame, in case no window opens.
    """

    def __init__(self, path: Path, setup: Mapping[str, object]) -> None:
        self._path, self._file, self._frame = path, _open_to_record(path), 0
        self._pauses = 0
        self._size, self._end = 0, b""  # of all before the last line; and that line
        self._held: dict[int, Entry] = {number: HoldStick(number) for number in JOYSTICKS}
        self._held[_KEYBOARD] = HoldKeys()
        settings = (f"{name} {spell_setting(name, value)}" for name, value in setup.items())
        self._unwritten = [f"{MARK} {VERSION}", *settings, ""]

    def add(self, entry: Entry) -> None:
        if isinstance(entry, HoldKeys | HoldStick):
            device = entry.number if isinstance(entry, HoldStick) else _KEYBOARD
            if self._held[device] == entry:
                return
            self._held[device] = entry
        self._pauses += entry is Delay.PAUSE
        if not (is_for_window(entry) or self._file.closed):
            self._unwritten += (f"{self._frame} {line}" for line in spell_entry(entry))

    def begin_frame(self) -> None:
        """Count a frame before it runs, so that a replay goes as far as a crash in it."""
        self._frame += 1
        self._write()

    def close(self) -> None:
        if self._frame or not self._file.tell():  # it has read no earlier recording
            self._write()
        self._file.close()

    def _write(self) -> None:
        if self._file.closed:
            return
        lines = "".join(f"{line}\n" for line in self._unwritten).encode()
        end, self._unwritten = f"{self._frame} end\n".encode(), []
        is_too_large = self._size + len(lines + end) > MOST_MEGABYTES * 10**6
        if is_too_large or is_too_long(self._frame, self._pauses):
            self._give_up(f"the limit is {MOST_FRAMES:,} frames or {MOST_MEGABYTES} MB")
            return
        try:
            self._put_last(lines + end)
        except OSError as error:
            with contextlib.suppress(OSError):
                self._put_last(self._end)
                self._file.truncate()
            self._give_up(str(error.strerror))
        self._size, self._end = self._size + len(lines), end

    def _put_last(self, data: bytes) -> None:
        self._file.seek(self._size)
        if not self._size:
            self._file.truncate()
        while data:
            data = data[self._file.write(data) :]

    def _give_up(self, reason: str) -> None:
        """Leave the recording as it is, and let the person play on."""
        warn(f"{self._path} ends here, and the rest is not recorded: {reason}")
        self._file.close()


def _open_to_record(path: Path) -> io.FileIO:
    """Open a new file or an earlier recording, and refuse to write over anything else."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"cannot record in {path}: it is a folder, pipe or device")
        path.open("ab").close()
        file = path.open("r+b", buffering=0)
        start = decode_text(file.read(1000), "replace")
    except OSError as error:
        raise FileError(f"cannot record in {path}: {error.strerror}") from None
    if start and MARK not in start:
        file.close()
        raise FileError(f"cannot record in {path}: it holds something that is no recording")
    return file
