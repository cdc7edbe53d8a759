"""Notices when an editor saves a program's file."""

from pathlib import Path

from ti99roll.basic.files.opening import open_program
from ti99roll.basic.language.program import Program
from ti99roll.system.files import FileError
from ti99roll.system.tape import is_recording

_FRAMES_AT_REST = 20  # for which a file must stay the same, before it counts as whole


class WatchedFile:
    """Polls a program's file. It goes by the name, since many editors save by renaming a file."""

    def __init__(self, path: Path, program_name: str | None = None) -> None:
        self.path, self._program_name = path.absolute(), program_name
        self._frames_at_rest = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Count the file as read in its present state, so that only a later save is noticed."""
        self._read = self._seen = self._stamp()

    def saved_program(self) -> Program | None:
        """Call this in each frame. After each save it gives the program, or `FileError`, once."""
        stamp = self._stamp()
        self._frames_at_rest = self._frames_at_rest + 1 if stamp == self._seen else 0
        self._seen = stamp
        if stamp in (None, self._read) or self._frames_at_rest < _FRAMES_AT_REST:
            return None
        self._read = stamp
        if is_recording(self.path):  # which is too slow to read between two frames
            return None
        try:
            return open_program(self.path, self._program_name)
        except FileError as error:
            raise FileError(str(error).replace(str(self.path), self.path.name)) from None

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:  # as between an editor's two renamings
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
