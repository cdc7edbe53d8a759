"""TI BASIC READY: stores a numbered line, obeys a command, or runs a statement at once."""

import contextlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random

from ti99roll.basic import errors
from ti99roll.basic.dialect import DIALECTS, TI_BASIC, Dialect
from ti99roll.basic.drive.drive import Drive
from ti99roll.basic.effects.clock import Asking, Clock, Waits
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.errors import BasicError, BreakError, Fault
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.watching import WatchedFile
from ti99roll.basic.language.program import LAST_LINE, MOST_CHARACTERS, Program, fault_on_entry
from ti99roll.basic.line_entry import NUMBERED, LineEntry, listed
from ti99roll.basic.program_store import ProgramStore, checksum_of, in_brief
from ti99roll.basic.real_console import size_report
from ti99roll.basic.reloading import Reloader
from ti99roll.basic.running.addresses import Addresses
from ti99roll.basic.running.compiler import Compiler
from ti99roll.basic.running.interpreter import Interpreter, NextProgramError
from ti99roll.basic.running.open_files import OpenFiles
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.input_file import OPENED, Setup
from ti99roll.system.tape import TapeFile

_MOST_BUSY_FRAMES = 10 * 60 * 60  # for which a script waits on a program that asks for nothing
_MOST_SEED = 999_999_999  # of those chosen by chance, so that `--seed` takes each
_COMMAND = re.compile(r"(?i) *([A-Z]+)(?![A-Z0-9$@_]| *[=(]) *(.*)")
# The console leaves a blank row above an error, but not above these when it refuses what is typed.
_WITHOUT_BLANK_ROW = (errors.BAD_LINE_NUMBER, errors.LONG_NAME, errors.UNKNOWN_SIGN)


class Prompt:
    """The conversation with a person, as one generator that the clock steps through."""

    def __init__(
        self,
        program: Program | None = None,
        dialect: Dialect | None = None,
        speed: float = 1,
        seed: int | None = None,
        folder: ProgramFolder | None = None,
        tape: Sequence[TapeFile] = (),
    ) -> None:
        """A program is run at once. With no dialect, each program gets the one that it needs."""
        self._program, self._chosen_dialect = program or Program(), dialect
        self._runs_at_once = program is not None
        self._speed, self._tape = speed, tape or self._program.tape
        self._seed = Random().randint(0, _MOST_SEED) if seed is None else seed
        self._folder = folder or ProgramFolder(disk=self._program.disk)
        self.error: str | None = None
        self._has_ended = False
        self._source: WatchedFile | None = None
        self.crash: str | None = None  # the error that stopped the program, until the next RUN
        self._is_replay = self._is_in_program = False
        self._lines_that_drew: dict[int, str] = {}

    # For the cartridge

    def start(self, hardware: PrivateHardware) -> Effects:
        self._hardware, self._clock, self._seed_source = (
            hardware,
            Clock(self._speed),
            Random(self._seed),
        )
        self._effects = Effects(hardware, self._clock, TI_BASIC)
        self._effects.keys.alpha_lock = True
        self._entry = LineEntry(self._effects)
        self._programs = ProgramStore(hardware, self._effects, self._folder, self._tape)
        self._reloader = Reloader(hardware, self._folder, self._program, self._source)
        self._files = OpenFiles(Drive(self._folder, hardware))
        self._addresses = Addresses(self._effects.sprites)
        self._interpreter = self._new_interpreter()
        self._effects.display.running_line = lambda: self._interpreter.line
        self._reset_interpreter()
        self._work = self._converse(self._runs_at_once)
        return self._effects

    def step(self) -> None:
        self._clock.frame_rate = self._hardware.knobs.tuning.standard.frame_rate
        self._clock.run_frame(self._work)

    def stop(self) -> None:
        """Hand the program back to the folder, where the next prompt will find its draft."""
        self._files.cut_off(is_at_work=self.state == "running")
        try:
            if self._folder.close():
                self._program = Program()
        except BasicError as error:
            self._hardware.notify(f"What you last typed in BASIC is not saved. {error}")

    def setup(self) -> Setup:
        """Return what a recording must hold, for a replay to be the same."""
        return {
            "program": self._program.name or ("the listing" if self._runs_at_once else ""),
            "checksum": checksum_of(self._program),
            "seed": self._seed,
            "speed": self._speed,
            "dialect": self._chosen_dialect.name if self._chosen_dialect else "auto",
        }

    def set_up(self, setup: Setup) -> None:
        """Take on a recording's seed, speed and dialect, before the first frame."""
        self._seed, self._speed = setup["seed"], setup["speed"]
        if OPENED in setup:
            self._program = self._reloader.begin_with(setup[OPENED])
        self._chosen_dialect = DIALECTS.get(setup["dialect"])
        self._seed_source.seed(self._seed)
        self._is_replay = True
        self._clock.speed = self._speed
        self._folder.writable_path = None  # a replay writes to no real disk
        self._reset_interpreter()

    def quit(self) -> None:
        """Go back to the cartridge that we came from, or else to a fresh prompt."""
        self._start_afresh(runs_at_once=False)
        self._hardware.eject()

    def _start_afresh(self, runs_at_once: bool) -> None:
        self._work.close()
        self._files.cut_off(is_at_work=self.state == "running")
        self._clock.cancel_wait()
        self._effects.keys.begin_program()
        self._effects.keys.cancel_paste()
        self._effects.sounds.silence()
        self._entry.cancel()
        self._work = self._converse(runs_at_once)

    @property
    def title(self) -> str:
        name, dialect = self._program.name, self.dialect.title
        return f"{name}: {dialect}" if name else dialect

    @property
    def busy(self) -> bool:
        keys = self._effects.keys
        return not keys.is_waiting() and self._clock.now - keys.last_tap < _MOST_BUSY_FRAMES

    @property
    def is_reading(self) -> bool:
        """Whether the prompt itself waits for a line, so that no program is running."""
        return self._entry.is_open

    @property
    def ignores_breaks(self) -> bool:
        return self._interpreter.ignores_breaks and not self.is_reading

    @property
    def dialect(self) -> Dialect:
        return self._effects.dialect

    @property
    def cells(self) -> list[int]:
        return list(self._effects.display.codes)

    @property
    def state(self) -> str:
        if self.error or self._has_ended:
            return "error" if self.error else "ended"
        return "waiting" if self._effects.keys.is_waiting() else "running"

    @property
    def changes(self) -> list[str]:
        """News of each program that a replay has found changed."""
        return self._programs.changes

    def source_of(self, line: int) -> str:
        """Return a line as LIST shows it after its number, or nothing if LIST would not."""
        if line not in self._program.lines or self._program.is_protected:
            return ""
        return listed(self._program, line, self.dialect).partition(" ")[2]

    def scan(self) -> tuple[Interpreter, Fault | None]:
        """Make only the scan with which RUN begins. Return what it declared, and what it met."""
        try:
            list(self._compiler.scan(self._program))
        except BasicError as error:
            return self._interpreter, error.fault
        return self._interpreter, None

    # The file that the program came from

    def watch(self, source: WatchedFile) -> None:
        """Have the program run again in the window, whenever an editor saves this file."""
        self._source = source

    def saved_rows(self) -> tuple[str, ...] | None:
        """Return the program if its file has just been saved. A paste is finished first."""
        if self.is_reading and self._effects.keys.has_unread_text:
            return None
        return self._reloader.saved_rows()

    def reload(self, rows: tuple[str, ...]) -> str | None:
        """Run another version of the file. Return the name under which typed lines are kept."""
        successor = self._reloader.version(rows)
        may_replace, kept_as = self._reloader.set_aside(self._program, successor, self.dialect)
        if may_replace:
            self._entry.keep_unfinished()
            self._start_afresh(runs_at_once=True)
            self._effects.keys.forget_keys()
            self._effects.clear()
            self._program = successor
            self._reset_interpreter()
        return kept_as

    # The conversation

    @property
    def _lasting_error(self) -> str | None:
        """A replay types on blindly after a crash, and must not wipe that out."""
        return self.crash if self._is_replay else None

    def _converse(self, runs_at_once: bool) -> Asking[None]:
        self.error, self._has_ended = self._lasting_error, False
        self._addresses.clear()
        if runs_at_once:
            if notices := self._program.notices:
                self._hardware.notify(f"{self._program.name or 'Listing'}: {in_brief(notices)}")
            yield from self._obey("RUN")
        else:
            self._greet()
        while True:
            self._interpreter.line = 0  # what the prompt writes is no line's doing
            self._effects.reset_screen(Colour.CYAN)
            with contextlib.suppress(BreakError):
                if (line := (yield from self._entry.read(self._program))).strip():
                    self.error, self._has_ended = self._lasting_error, False
                    yield from self._obey(line)

    def _greet(self) -> None:
        effects = self._effects
        effects.clear()
        if not self._program.lines:
            self._program, unreadable = self._programs.take_up_draft(self._program)
            self._reset_interpreter()
            for name in unreadable:
                effects.tell(f"{name} cannot be read.", f"OLD {name} says why", "")
        if self._program.lines:
            effects.tell("LIST shows your last program", "NEW starts afresh", "")
        self._programs.tell_what_to_load()
        effects.tell("", self.dialect.ready, "")

    def _obey(self, line: str) -> Waits:
        self._interpreter.line, self._is_in_program = 0, False
        try:
            if numbered := NUMBERED.fullmatch(line):
                self._store(int(numbered[1]), numbered[2])
            elif (typed := _COMMAND.fullmatch(line)) and (command := self._command(typed[1])):
                yield from command(typed[2]) or ()
            else:
                yield from self._run_at_once(line)
        except BreakError:
            self._report_break()
        except BasicError as error:
            self._files.cut_off()
            self._report(error.fault)

    def _report_break(self) -> None:
        line, (message, *after) = self._interpreter.line, self.dialect.breakpoint
        self._effects.tell("")
        self._effects.complain(message.format(line) if line else "* BREAKPOINT")
        self._effects.tell(*after)
        self._has_ended = True

    def _report(
        self, fault: Fault, blank_row_above: bool = True, dialect: Dialect | None = None
    ) -> None:
        interpreter, effects = self._interpreter, self._effects
        message = f"* {(dialect or self.dialect).message(fault)}"
        callers = [
            row
            for call in reversed(interpreter.flow.calls if interpreter.line else [])
            for row in (f"  IN  {call.name}", f"  CALLED FROM  {call.from_line}")
        ]
        if fault in self.dialect.mild_faults:
            effects.warn(fault)
        else:
            if blank_row_above:
                effects.tell("")
            effects.complain(message, interpreter.whereabouts)
        effects.tell(*callers, "")
        error = " ".join(" ".join([message, interpreter.whereabouts, *callers]).split())
        if self._is_in_program or interpreter.line:
            self.crash = error
        self.error = self._lasting_error or error
        self._entry.cancel()

    def _command(self, word: str) -> Callable[[str], Waits | None] | None:
        commands: dict[str, Callable[[str], Waits | None]] = {
            **dict.fromkeys(("CON", "CONTINUE"), self._continue),
            **dict.fromkeys(("NUM", "NUMBER"), self._number),
            **dict.fromkeys(("RES", "RESEQUENCE"), self._resequence),
            "BYE": lambda _: self._leave(),
            "EDIT": self._edit,
            "LIST": self._list,
            "MERGE": self._merge,
            "NEW": self._new,
            "OLD": self._old,
            "RUN": self._run_program,
            "SAVE": self._save,
            "SIZE": self._size,
        }
        return commands.get(word.upper())

    def _size(self, _: str) -> None:
        self._effects.tell(*size_report(self._program, self.dialect, self._interpreter.memory), "")

    # Running

    def _reset_interpreter(self) -> None:
        """Forget the variables and where to continue from. TRACE and the breakpoints stay."""
        self._effects.display.dialect = self._chosen_dialect or self._program.needed_dialect()
        self._files.cut_off()
        last, new = self._interpreter, self._new_interpreter()
        new.is_tracing, new.breakpoints = last.is_tracing, last.breakpoints
        self._interpreter, self._compiler = new, Compiler(new)
        self._broken_at: int | None = None
        self._disown_cells()

    def _disown_cells(self) -> None:
        """Blame no line for what it drew before it was changed."""
        before, now = self._lines_that_drew, dict(self._program.lines)
        cells, self._lines_that_drew = self._effects.display.lines, now
        cells[:] = [line if before.get(line) == now.get(line) else 0 for line in cells]

    def _new_interpreter(self) -> Interpreter:
        lines = self._program.lines
        return Interpreter(self._effects, self._seed_source, lines, self._files, self._addresses)

    def _run_program(self, line_or_name: str) -> Waits:
        if line_or_name.startswith('"'):
            before = self._program
            yield from self._old(line_or_name)
            if self._program is before:  # OLD has only listed what there is to choose from
                return
            line_or_name = ""
        (first,) = _line_numbers(line_or_name, [0])
        if not self._program.lines and errors.NO_PROGRAM in self.dialect.mild_faults:
            self._effects.tell("")
        self._require_program(refuses_protected=False)
        if first and first not in self._program.lines:
            self._report(errors.NO_SUCH_LINE, blank_row_above=False)
            return
        self._reset_interpreter()
        self._effects.reset_screen(self.dialect.running_backdrop)
        self._effects.keys.begin_program()
        self._effects.printer.used = 0
        self.error, self.crash, self._is_in_program = None, None, True
        yield from self._scan()
        if first:
            self._interpreter.flow.go_to(first)
        yield from self._go_on()

    def _scan(self) -> Waits:
        try:
            yield from self._compiler.scan(self._program)
        except BasicError:
            line_at_fault = self._interpreter.line
            self._reset_interpreter()
            self._interpreter.line = line_at_fault
            raise

    def _continue(self, _: str) -> Waits:
        if self._broken_at is None:
            self._report(errors.CANNOT_CONTINUE, blank_row_above=False)
            return
        self._interpreter.flow.place = self._broken_at
        self._effects.reset_screen(self.dialect.running_backdrop)
        yield from self._go_on()

    def _go_on(self, next_program: Program | None = None) -> Waits:
        """Run to the end, through any programs that RUN one another. The screen stays as it is."""
        self._broken_at = None
        while True:
            if next_program:
                self._program = next_program
                self._interpreter.breakpoints = set()
                self._reset_interpreter()
                yield from self._scan()
            try:
                yield from self._interpreter.go()
                break
            except NextProgramError as run:
                self._files.close_all()
                next_program = run.program
            except BreakError:
                self._broken_at = self._interpreter.flow.place
                raise
        self._files.close_all()
        self._effects.tell("", self.dialect.done, "")
        self._has_ended = True

    def _run_at_once(self, line: str) -> Waits:
        if self._broken_at is None:
            self._interpreter.flow.stack.clear()
        self._compiler.add_typed(line)
        try:
            yield from self._interpreter.go()
        except NextProgramError as run:
            yield from self._go_on(run.program)
        else:
            self._effects.display.scroll()

    # The program's lines

    def _require_program(self, refuses_protected: bool = True) -> None:
        if not self._program.lines:
            raise BasicError(errors.NO_PROGRAM)
        if refuses_protected and self._program.is_protected:
            raise BasicError(errors.PROTECTED)

    def _store(self, number: int, line: str) -> None:
        """Add a line or replace one, or with no text delete one."""
        lines = self._program.lines
        if self._program.is_protected:
            raise BasicError(errors.PROTECTED)
        if line and sum(map(len, lines.values())) > MOST_CHARACTERS // 2:
            raise BasicError(errors.MEMORY_FULL)
        with_line = replace(self._program, lines=lines | {number: line})
        dialect = self._chosen_dialect or with_line.needed_dialect()
        is_in_range = 1 <= number <= LAST_LINE
        if fault := fault_on_entry(line, dialect) if is_in_range else errors.BAD_LINE_NUMBER:
            self._report(fault, fault not in _WITHOUT_BLANK_ROW, dialect)
            return
        if line:
            lines[number] = line
        elif lines.pop(number, None) is None:
            return
        self._note_change([number])

    def _note_change(self, numbers: Iterable[int] = ()) -> None:
        self._reloader.note_typing(self._program, numbers)
        self._reset_interpreter()
        if self._program.lines:
            self._folder.keep_draft(self._program, self.dialect)
        else:
            self._folder.discard_draft()

    def _list(self, span: str) -> Waits:
        """List a line or a span of lines. If there is none there, list the next one."""
        self._require_program()
        if span.startswith('"'):
            raise BasicError(errors.unsupported("LIST TO A DEVICE"))
        start, dash, end = span.partition("-")
        first, last = _line_numbers(f"{start},{end}", [1, LAST_LINE])
        numbers = sorted(self._program.lines)
        later = [number for number in numbers if number >= first] or numbers[-1:]
        wanted = [number for number in later if number <= last] if dash or not start else []
        self._effects.printer.used = 0
        for number in wanted or later[:1]:
            if self._effects.keys.take_break():
                break
            yield from self._effects.print([listed(self._program, number, self.dialect)])

    def _edit(self, line: str) -> None:
        self._require_program()
        (number,) = _line_numbers(line, [0])
        if number not in self._program.lines:
            raise BasicError(errors.NO_SUCH_LINE)
        self._entry.open_line(number)

    def _number(self, start_and_step: str) -> None:
        self._entry.open_line(*_line_numbers(start_and_step, [100, 10]))

    def _resequence(self, start_and_step: str) -> None:
        self._require_program()
        first, step = _line_numbers(start_and_step, [100, 10])
        self._program.renumber(first, step, self.dialect)
        self._note_change(self._program.lines)

    # Whole programs

    def _new(self, rest: str) -> None:
        if rest:
            raise BasicError(errors.SYNTAX)
        self._program = Program()
        self._interpreter.is_tracing, self._interpreter.breakpoints = False, set()
        self._note_change()
        self._effects.clear()
        self._effects.tell(self.dialect.ready, "")

    def _old(self, name: str) -> Waits:
        if program := (yield from self._programs.old(name, self._chosen_dialect)):
            self._program = program
            self._reset_interpreter()

    def _merge(self, _: str) -> None:
        raise BasicError(errors.unsupported("MERGE"))

    def _save(self, name: str) -> Waits:
        self._require_program()
        if (yield from self._programs.save(name, self._program, self._reloader.path)):
            self._reloader.note_save(self._program, self.dialect)

    def _leave(self) -> None:
        self._files.cut_off()
        self._greet()
        self._hardware.eject()


def _line_numbers(text: str, usual: list[int]) -> list[int]:
    """Read line numbers between commas. Any that is left out takes its usual value."""
    words = [word.strip() for word in text.split(",")]
    if len(words) > len(usual) or not all(re.fullmatch("[0-9]*", word) for word in words):
        raise BasicError(errors.SYNTAX)
    if any(word and not 1 <= int(word) <= LAST_LINE for word in words):
        raise BasicError(errors.BAD_LINE_NUMBER)
    given = [int(word) if word else number for word, number in zip(words, usual, strict=False)]
    return given + usual[len(given) :]
