"""TI BASIC READY: the prompt, its commands, and the programs that it runs."""

import contextlib
import re
import textwrap
from collections.abc import Callable
from random import Random

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Asking, Clock, Waits
from ti99roll.basic.effects.display import COLUMNS, ROWS, WIDTH
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.errors import BasicError, BreakError
from ti99roll.basic.files.listing import write_listing
from ti99roll.basic.language.program import LAST_LINE, MOST_CHARACTERS, Program
from ti99roll.basic.language.statements import statements_of
from ti99roll.basic.running.compiler import Compiler
from ti99roll.basic.running.pace import PACES
from ti99roll.basic.running.run import Run
from ti99roll.basic.shelf import OUR_GAME, Shelf
from ti99roll.machine.cartridge import Hardware
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.folders import with_home_as_tilde

_PATIENCE = 10 * 60 * 60  # frames for which a script waits on a program that asks for nothing
_PROMPT_CELL = (ROWS - 1) * COLUMNS + 1
_NUMBERED = re.compile(r" *([0-9]+) *(.*)")
_COMMAND = re.compile(r"(?i) *([A-Z]+)(?![A-Z0-9$@_]| *[=(]) *(.*)")


class Prompt:
    def __init__(
        self,
        program: Program | None = None,
        is_extended: bool | None = None,
        speed: float = 1,
        seed: int | None = None,
        shelf: Shelf | None = None,
    ) -> None:
        """A program is run at once. With no dialect, each gets the one that it needs."""
        self._program, self._chosen_dialect = program or Program(), is_extended
        self._runs_at_once = program is not None
        self._speed, self._seed, self._shelf = speed, seed, shelf or Shelf()
        self.error: str | None = None
        self._has_ended = False
        self._numbering: tuple[int, int] | None = None  # NUM's next line, and its step
        self._line_to_edit = self._last_typed = ""

    # For the cartridge

    def start(self, hardware: Hardware) -> Effects:
        self._eject, self._is_guest = hardware.eject, hardware.is_guest
        self._clock = Clock(self._speed)
        self._chance = Random(self._seed)
        self._effects = Effects(hardware, self._clock, PACES[0], is_listing=True)
        self._run = Run(self._effects, False, self._chance)
        self._forget_run()
        self._work = self._converse(self._runs_at_once)
        return self._effects

    def step(self) -> None:
        self._clock.run_frame(self._work)

    def stop(self) -> None:
        """All that was typed is on the shelf already."""

    def quit(self) -> None:
        """To the title, if we came from there, and otherwise to a fresh prompt."""
        self._work.close()
        self._clock.start_afresh()
        self._effects.scanner.begin_program()
        self._effects.sounder.signal(())
        self._numbering, self._line_to_edit = None, ""
        self._work = self._converse(runs_at_once=False)
        self._eject()

    @property
    def title(self) -> str:
        dialect = "Extended BASIC" if self.is_extended else "TI BASIC"
        return f"{self._program.name}: {dialect}" if self._program.name else dialect

    @property
    def busy(self) -> bool:
        scanner = self._effects.scanner
        return not scanner.is_waiting and self._clock.now - scanner.last_tap < _PATIENCE

    @property
    def is_extended(self) -> bool:
        return self._run.is_extended

    @property
    def cells(self) -> list[int]:
        return list(self._effects.display.codes)

    @property
    def state(self) -> str:
        if self.error or self._has_ended:
            return "error" if self.error else "ended"
        return "waiting" if self._effects.scanner.is_waiting else "running"

    # The conversation

    def _converse(self, runs_at_once: bool) -> Asking[None]:
        self.error, self._has_ended = None, False
        if runs_at_once:
            yield from self._obey("RUN")
        else:
            self._greet()
        while True:
            self._effects.restore(is_running=False)
            with contextlib.suppress(BreakError):
                if (line := (yield from self._read_line())).strip():
                    self.error, self._has_ended, self._last_typed = None, False, line
                    yield from self._obey(line)

    def _greet(self) -> None:
        effects = self._effects
        if not self._program.lines and (draft := self._shelf.take_up_draft()):
            self._program = draft
            self._forget_run()
        effects.clear()
        if self._program.lines:
            effects.tell("LIST shows your last program", "", "")
        if names := self._shelf.on_disk:
            effects.tell("this disk has", "", *_in_rows(names), "")
            effects.tell("type OLD and a name, and RUN", "")
        else:
            effects.tell("to play Roll Five, type", "", f"OLD {OUR_GAME} and then RUN", "")
        if self._is_guest:
            effects.tell("to go back, type BYE", "")
        effects.tell("")
        self._say_ready()

    def _say_ready(self) -> None:
        self._effects.tell("* READY *" if self.is_extended else "TI BASIC READY", "")

    def _read_line(self) -> Asking[str]:
        effects, numbering, text = self._effects, self._numbering, self._line_to_edit
        self._numbering, self._line_to_edit = None, ""  # FCTN 4 ends both
        if numbering:
            text = self._listed(numbering[0])
        effects.display.codes[_PROMPT_CELL] = ord(">")
        line = yield from effects.read_line(text, text.find(" ") + 1, recalled=self._last_typed)
        number, rest = numbered.groups() if (numbered := _NUMBERED.fullmatch(line)) else ("", "")
        if number and effects.editor.ending != Key.ENTER:
            self._edit_beside(int(number), effects.editor.ending if rest else None)
            return line if rest else ""
        if numbering and rest and sum(numbering) <= LAST_LINE:
            self._numbering = sum(numbering), numbering[1]
        return "" if numbering and not rest else line

    def _edit_beside(self, number: int, arrow: int | None) -> None:
        """An arrow after a bare number opens that line, and after a whole line its neighbour."""
        lines = sorted(self._program.lines, reverse=arrow == Key.UP)
        sign = {Key.UP: -1, Key.DOWN: 1}.get(Key(arrow)) if arrow else 0
        found = [line for line in lines if (line > number) - (line < number) == sign]
        self._line_to_edit = self._listed(found[0]) if found else ""

    def _listed(self, number: int) -> str:
        if number not in self._program.lines or self._program.is_protected:
            return f"{number} "
        return (
            self._program.listed(number, self.is_extended)
            .encode("latin-1", "replace")
            .decode("latin-1")
        )

    def _obey(self, line: str) -> Waits:
        self._run.line = 0
        try:
            if numbered := _NUMBERED.fullmatch(line):
                self._store(int(numbered[1]), numbered[2])
            elif (typed := _COMMAND.fullmatch(line)) and (command := self._command(typed[1])):
                yield from command(typed[2]) or ()
            else:
                yield from self._run_at_once(line)
        except BreakError:
            place = f"{'IN' if self.is_extended else 'AT'} {self._run.line}" * bool(self._run.line)
            self._effects.complain("* BREAKPOINT", place)
            self._has_ended = True
        except BasicError as error:
            self._report(error.fault)

    def _report(self, fault: errors.Fault) -> None:
        run, words = self._run, f"* {fault.words(self.is_extended)}"
        callers = [
            row
            for call in reversed(run.flow.calls if run.line else [])
            for row in (f"  IN  {call.name}", f"  CALLED FROM  {call.from_line}")
        ]
        self._effects.complain(words, run.whereabouts, [*callers, ""])
        self.error = " ".join(" ".join([words, run.whereabouts, *callers]).split())
        self._numbering = None

    def _command(self, word: str) -> Callable[[str], Waits | None] | None:
        commands: dict[str, Callable[[str], Waits | None]] = {
            **dict.fromkeys(("CON", "CONTINUE"), self._continue),
            **dict.fromkeys(("NUM", "NUMBER"), self._number),
            **dict.fromkeys(("RES", "RESEQUENCE"), self._resequence),
            "BYE": self._leave,
            "EDIT": self._edit,
            "LIST": self._list,
            "NEW": self._new,
            "OLD": self._old,
            "RUN": self._run_program,
            "SAVE": self._save,
            "SIZE": lambda _: self._effects.tell(f" {self._run.memory.free} BYTES FREE", ""),
        }
        return commands.get(word.upper())

    # Running

    def _forget_run(self) -> None:
        """Variables and the place to continue from go. TRACE and the breakpoints stay."""
        is_extended, last = self._chosen_dialect, self._run
        if is_extended is None:
            is_extended = self._program.needs_extended()
        self._effects.display.is_extended, self._effects.pace = is_extended, PACES[is_extended]
        self._run = Run(self._effects, is_extended, self._chance)
        self._run.is_tracing, self._run.breakpoints = last.is_tracing, last.breakpoints
        self._compiler = Compiler(self._run)
        self._broken_at: int | None = None

    def _run_program(self, line: str) -> Waits:
        if line.startswith('"'):
            self._old(line)
            line = ""
        (first,) = _numbers(line, [0])
        self._require_program(reads_it=False)
        self._forget_run()
        self._effects.restore(is_running=True)
        self._effects.scanner.begin_program()
        try:
            yield from self._compiler.scan(self._program)
        except BasicError:
            line_at_fault = self._run.line
            self._forget_run()
            self._run.line = line_at_fault
            raise
        self._run.line = 0
        if first:
            self._run.flow.go_to(first)
        yield from self._go_on()

    def _continue(self, _: str) -> Waits:
        if self._broken_at is None:
            raise BasicError(errors.CANNOT_CONTINUE)
        self._run.flow.place = self._broken_at
        self._effects.restore(is_running=True)
        return self._go_on()

    def _go_on(self) -> Waits:
        self._broken_at = None
        try:
            yield from self._run.go()
        except BreakError:
            self._broken_at = self._run.flow.place
            raise
        self._effects.tell("", "* READY *" if self.is_extended else "** DONE **", "")
        self._has_ended = True

    def _run_at_once(self, line: str) -> Waits:
        if self._broken_at is None:
            self._run.flow.stack.clear()
        self._compiler.add_typed(statements_of(line, self.is_extended))
        yield from self._run.go()
        self._effects.tell("")

    # The program's lines

    def _require_program(self, reads_it: bool = True) -> None:
        if not self._program.lines:
            raise BasicError(errors.NO_PROGRAM)
        if reads_it and self._program.is_protected:
            raise BasicError(errors.PROTECTED)

    def _store(self, number: int, line: str) -> None:
        lines = self._program.lines
        if not 1 <= number <= LAST_LINE:
            raise BasicError(errors.BAD_LINE_NUMBER)
        if self._program.is_protected:
            raise BasicError(errors.PROTECTED)
        if line and sum(map(len, lines.values())) > MOST_CHARACTERS // 2:
            raise BasicError(errors.MEMORY_FULL)
        lines[number] = line
        if not line:
            del lines[number]
        self._note_change()

    def _note_change(self) -> None:
        self._forget_run()
        if self._program.lines:
            self._shelf.keep_draft(write_listing(self._program, self.is_extended))
        else:
            self._shelf.drop_draft()

    def _list(self, span: str) -> Waits:
        self._require_program()
        if not (ends := re.fullmatch(r"([0-9]*) *(-?) *([0-9]*)", span)):
            raise BasicError(errors.SYNTAX)
        numbers = sorted(self._program.lines)
        first, last = min(int(ends[1] or 1), numbers[-1]), int(ends[3] or LAST_LINE)
        wanted = [number for number in numbers if first <= number <= last]
        for number in wanted[:1] if ends[1] and not ends[2] else wanted:
            if self._effects.scanner.take_clear():
                break
            yield from self._effects.print([self._listed(number)])

    def _edit(self, line: str) -> None:
        self._require_program()
        (number,) = _numbers(line, [0])
        if number not in self._program.lines:
            raise BasicError(errors.NO_SUCH_LINE)
        self._line_to_edit = self._listed(number)

    def _number(self, start_and_step: str) -> None:
        first, step = _numbers(start_and_step, [100, 10])
        self._numbering = first, step

    def _resequence(self, start_and_step: str) -> None:
        self._require_program()
        first, step = _numbers(start_and_step, [100, 10])
        self._program.renumber(first, step, self.is_extended)
        self._note_change()

    def _new(self, rest: str) -> None:
        if rest:
            raise BasicError(errors.SYNTAX)
        self._program, self._run.is_tracing, self._run.breakpoints = Program(), False, set()
        self._note_change()
        self._effects.clear()
        self._say_ready()

    def _old(self, name: str) -> None:
        """With no name, it tells what there is."""
        if name:
            self._program = self._shelf.load(name)
            self._forget_run()
        else:
            folder = with_home_as_tilde(f"IN {self._shelf.folder}") if self._shelf.folder else ""
            where = folder.encode("ascii", "replace").decode()
            self._effects.tell(*_in_rows(self._shelf.names()), where)
        self._effects.tell("")

    def _save(self, name: str) -> None:
        self._require_program()
        self._shelf.save(name, write_listing(self._program, self.is_extended))
        self._effects.tell("")

    def _leave(self, _: str) -> None:
        self._greet()
        self._eject()


def _in_rows(names: list[str]) -> list[str]:
    return textwrap.wrap("  ".join(names), WIDTH, break_on_hyphens=False)


def _numbers(text: str, usual: list[int]) -> list[int]:
    """Line numbers between commas, of which any may be left out."""
    words = [word.strip() for word in text.split(",")]
    if len(words) > len(usual) or not all(re.fullmatch("[0-9]*", word) for word in words):
        raise BasicError(errors.SYNTAX)
    if any(word and not 1 <= int(word) <= LAST_LINE for word in words):
        raise BasicError(errors.BAD_LINE_NUMBER)
    given = [int(word) if word else number for word, number in zip(words, usual, strict=False)]
    return given + usual[len(given) :]
