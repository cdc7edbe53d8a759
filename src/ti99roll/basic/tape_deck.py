"""OLD CS1 and SAVE CS1: the console's questions, the tape's sound, and where tapes are kept."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path

from ti99roll.basic.effects.clock import Asking, Waits
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.errors import BasicError, Fault, ListingError
from ti99roll.basic.files.cassette import choose_from_tape, contents, programs_on_tape, read_records
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.tokeniser import tape_records
from ti99roll.basic.language.program import Program
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.sound import BEEP
from ti99roll.machine.jobs import Job
from ti99roll.system.files import FileError, cause_of, create_numbered, replace_file, time_of_change
from ti99roll.system.folders import with_short_paths
from ti99roll.system.tape import RECORD, TapeFile, as_sent, write_tape

CASSETTE = re.compile(r'(?i) *"?(CS[12])(?:\.([^"]*?))?"? *')  # CS1, or CS1.3 for a third program

Records = Sequence[bytes | None]

_SAVED_TAPE = re.compile(r"(?i)TAPE([0-9]+)\.WAV")
_READ_FAILS, _WRITE_FAILS = Fault("I/O ERROR 56"), Fault("I/O ERROR 66")
_MOST_LISTED = 15  # programs, which fill the screen


class TapeDeck:
    """A recorder beside the console. It holds the tape that was last opened or saved."""

    def __init__(
        self,
        hardware: PrivateHardware,
        effects: Effects,
        side: Sequence[TapeFile],
        folder: ProgramFolder,
    ) -> None:
        """`side` has the programs of a recording that was opened. SAVE makes files in `folder`."""
        self._hardware, self._effects, self._side = hardware, effects, side
        self._folder = folder
        self._records: Records | None = side[0].records if side else None
        self._device, self._failure = "CS1", _READ_FAILS

    @property
    def has_several(self) -> bool:
        return len(self._side) > 1

    def put_in(self, path: Path) -> Asking[Program | None]:
        """Take a recording as the tape. Return its only program, or else list them all."""
        self._effects.tell("", "* READING")
        try:
            self._side = yield from self._listen_to(path)
            self._records = self._side[0].records
            if not self.has_several:
                return choose_from_tape(path, self._side, None)
        except FileError as error:
            raise BasicError(Fault(str(error).replace(str(path), path.stem).upper())) from None
        self._effects.tell("")
        self.tell_contents()
        return None

    def tell_contents(self) -> None:
        rows, more = contents(self._side[:_MOST_LISTED]), len(self._side) - _MOST_LISTED
        self._effects.tell("this tape has", "", *rows, *([f"and {more} more"] if more > 0 else []))
        self._effects.tell("", "for number 2, type OLD CS1.2")

    def old(self, device: str, number: str | None) -> Asking[Program]:
        self._device, self._failure = device.upper(), _READ_FAILS
        if self._device != "CS1":  # the second recorder has no lead to play through
            raise BasicError(Fault("I/O ERROR 53"))
        if number:
            self._wind_to(number)
        yield from self._ask_to("REWIND CASSETTE TAPE", "PRESS CASSETTE PLAY")
        self._effects.tell("", "* READING")
        records = yield from self._read()
        if records is None:
            yield from self._fail("ERROR - NO DATA FOUND")
            raise BasicError(Fault("THERE IS NO TAPE. DROP A RECORDING ON THE WINDOW"))
        yield from self._play(records)
        try:
            program = read_records(records)
        except ListingError as error:
            yield from self._fail("ERROR DETECTED IN DATA")
            raise BasicError(Fault(f"THE PROGRAM {str(error).upper()}")) from None
        yield from self._succeed()
        return program

    def save(self, device: str, program: Program) -> Waits:
        self._device, self._failure = device.upper(), _WRITE_FAILS
        try:
            records = tape_records(program, self._effects.dialect)
        except ListingError as error:
            raise BasicError(Fault(f"CANNOT SAVE: IT {str(error).upper()}")) from None
        yield from self._ask_to("REWIND CASSETTE TAPE", "PRESS CASSETTE RECORD")
        place, *failure = self._hardware.as_recorded("taped", self._write(records)) or [""]
        if failure:
            raise BasicError(Fault(f"CANNOT SAVE: {failure[0].upper()}"))
        self._records = records
        self._effects.tell("", "* RECORDING")
        yield from self._play(records)
        yield from self._ask_to("PRESS CASSETTE STOP")
        if self._device == "CS1" and (yield from self._wants_check()):
            yield from self._ask_to("REWIND CASSETTE TAPE", "PRESS CASSETTE PLAY")
            self._effects.tell("", "* CHECKING")
            yield from self._play(records)
            yield from self._succeed()
        if place:
            self._effects.tell("", "the tape is", place)
        self._effects.tell("")

    # The tape

    def _wind_to(self, number: str) -> None:
        numbered = {str(place): file for place, file in enumerate(self._side, 1)}
        if number not in numbered:
            raise BasicError(Fault(f"THE TAPE HAS NO PROGRAM {number}"))
        self._records = numbered[number].records

    def _read(self) -> Asking[Records | None]:
        """Return the tape's records, or in a replay those of the time, which are kept in hex."""
        records = self._records
        if records is None and (path := self._last_saved()):
            with contextlib.suppress(FileError):
                records = (yield from self._listen_to(path))[0].records
        words = [] if records is None else ["tape", *((each or b"").hex() for each in records)]
        if not (recorded := self._hardware.as_recorded("tape", words)):
            return None
        is_record = re.compile(f"[0-9a-f]{{{2 * RECORD}}}").fullmatch
        return [bytes.fromhex(word) if is_record(word) else None for word in recorded[1:256]]

    def _last_saved(self) -> Path | None:
        """Find the tape that SAVE made last, in this window or any other."""
        paths = self._folder.path.glob("*") if self._folder.path else ()
        tapes = [path for path in paths if _SAVED_TAPE.fullmatch(path.name) and path.is_file()]
        return max(tapes, key=lambda path: (time_of_change(path), path), default=None)

    def _listen_to(self, path: Path) -> Asking[list[TapeFile]]:
        """Find a recording's programs. That is slow, so a window's frames go on meanwhile."""
        job = Job("Reading", lambda _: programs_on_tape(path))
        if self._hardware.is_live:
            self._hardware.launch(job)
        else:  # or a replay would wait for some other number of frames
            job.run()
        while job.result is None:
            if self._effects.keys.take_break():
                raise BasicError(_READ_FAILS)
            self._effects.clock.end_frame()
            yield 1
        return job.result

    def _write(self, records: list[bytes]) -> list[str]:
        """Make a new file, so that no tape is lost. Return where it is, and then any failure."""
        if not self._folder.writable_path:
            return [""]
        path = None
        try:
            taken = [f"{name}.WAV" for name in self._folder.names()]  # OLD goes by no ending
            path = create_numbered(self._folder.writable_path, "TAPE{}.WAV", taken=taken)
            replace_file(path, [write_tape(records)])
        except (OSError, FileError) as error:
            if path:
                path.unlink(missing_ok=True)
            return ["", cause_of(error)]
        return [with_short_paths(str(path))]

    def _play(self, records: Records) -> Waits:
        self._effects.tell("  any key skips the wait")
        sent = as_sent([record or bytes(RECORD) for record in records])
        yield from self._effects.sounds.play_tape(sent)

    # The questions

    def _ask_to(self, *instructions: str) -> Waits:
        """Show each instruction, and wait for ENTER. E gives up, as on the console."""
        for instruction in instructions:
            self._effects.tell("", f"* {instruction:23}{self._device}", "  THEN PRESS ENTER")
            if (yield from self._key_among("\rE")) == "E":
                raise BasicError(self._failure)

    def _wants_check(self) -> Asking[bool]:
        self._effects.tell("", "* CHECK TAPE (Y OR N)?")
        return (yield from self._key_among("YN\r")) == "Y"

    def _key_among(self, wanted: str) -> Asking[str]:
        self._effects.sounds.signal(BEEP)
        while True:
            if (code := self._effects.keys.take_typed()) is None:
                self._effects.clock.end_frame()
                yield 1
            elif code == Key.CLEAR:
                raise BasicError(self._failure)
            elif chr(code).upper() in wanted:
                return chr(code).upper()

    def _succeed(self) -> Waits:
        self._effects.tell("", "* DATA OK")
        yield from self._ask_to("PRESS CASSETTE STOP")

    def _fail(self, message: str) -> Waits:
        self._effects.tell("", f"* {message}")
        yield from self._ask_to("PRESS CASSETTE STOP")
