"""Obeys what is typed at the prompt: a numbered line, a command such as LIST, or a statement."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from ti99roll.basic import errors
from ti99roll.basic.dialect import Dialect
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.errors import BasicError, Fault
from ti99roll.basic.language.program import LAST_LINE, MOST_CHARACTERS, Program, fault_on_entry
from ti99roll.basic.line_entry import NUMBERED, LineEntry, listed
from ti99roll.basic.program_store import ProgramStore
from ti99roll.basic.real_console import size_report
from ti99roll.basic.reloading import Reloader
from ti99roll.basic.runner import Runner
from ti99roll.basic.tape_deck import CASSETTE

_COMMAND = re.compile(r"(?i) *([A-Z]+)(?![A-Z0-9$@_]| *[=(]) *(.*)")
_SAVE_OPTION = re.compile(r", *(PROTECTED|MERGE) *$")
# The console leaves a blank row above an error, but not above these when it refuses what is typed.
_WITHOUT_BLANK_ROW = (errors.BAD_LINE_NUMBER, errors.LONG_NAME, errors.UNKNOWN_SIGN)


class Commands:
    """Has a method for each command, which is given the text after the command's word."""

    def __init__(
        self,
        effects: Effects,
        runner: Runner,
        entry: LineEntry,
        store: ProgramStore,
        reloader: Reloader,
        leave: Callable[[], None],
    ) -> None:
        """`leave` carries out BYE."""
        self._effects, self._runner, self._entry = effects, runner, entry
        self._store, self._reloader = store, reloader
        self._by_word: dict[str, Callable[[str], Waits | None]] = {
            "BYE": lambda _: leave(),
            "CON": self._continue,
            "CONTINUE": self._continue,
            "EDIT": self._edit,
            "LIST": self._list,
            "MERGE": self._merge,
            "NEW": self._new,
            "NUM": self._number,
            "NUMBER": self._number,
            "OLD": self._old,
            "RES": self._resequence,
            "RESEQUENCE": self._resequence,
            "RUN": self._run,
            "SAVE": self._save,
            "SIZE": self._size,
        }

    def obey(self, line: str) -> Waits:
        """Carry out a typed line. It may raise `BasicError` or `BreakError`."""
        if numbered := NUMBERED.fullmatch(line):
            self._store_line(int(numbered[1]), numbered[2])
        elif (typed := _COMMAND.fullmatch(line)) and typed[1].upper() in self._by_word:
            yield from self._by_word[typed[1].upper()](typed[2]) or ()
        else:
            yield from self._runner.run_typed(line)

    @property
    def _program(self) -> Program:
        return self._runner.program

    @property
    def _dialect(self) -> Dialect:
        return self._runner.dialect

    def _require_program(self, refuses_protected: bool = True) -> None:
        if not self._program.lines:
            raise BasicError(errors.NO_PROGRAM)
        if refuses_protected and self._program.is_protected:
            raise BasicError(errors.PROTECTED)

    def _refuse(self, fault: Fault, blank_row_above: bool, dialect: Dialect | None = None) -> None:
        """Report a fault without raising it, so that a program at a break keeps its open files."""
        self._runner.report_error(fault, blank_row_above, dialect)
        self._entry.cancel()

    # Running

    def _run(self, line_or_name: str) -> Waits:
        if line_or_name.startswith('"'):
            before = self._program
            yield from self._old(line_or_name)
            if self._program is before:  # OLD has only listed what there is to choose from
                return
            line_or_name = ""
        (first,) = _line_numbers(line_or_name, [0])
        if not self._program.lines and errors.NO_PROGRAM in self._dialect.mild_faults:
            self._effects.tell("")
        self._require_program(refuses_protected=False)
        if first and first not in self._program.lines:
            self._refuse(errors.NO_SUCH_LINE, blank_row_above=False)
        else:
            yield from self._runner.run(first)

    def _continue(self, _: str) -> Waits:
        if self._runner.can_continue:
            yield from self._runner.resume()
        else:
            self._refuse(errors.CANNOT_CONTINUE, blank_row_above=False)

    # The program's lines

    def _store_line(self, number: int, line: str) -> None:
        """Add a line or replace one, or with no text delete one."""
        lines = self._program.lines
        if self._program.is_protected:
            raise BasicError(errors.PROTECTED)
        if line and sum(map(len, lines.values())) > MOST_CHARACTERS // 2:
            raise BasicError(errors.MEMORY_FULL)
        with_line = replace(self._program, lines=lines | {number: line})
        dialect = self._runner.chosen_dialect or with_line.needed_dialect()
        is_in_range = 1 <= number <= LAST_LINE
        if fault := fault_on_entry(line, dialect) if is_in_range else errors.BAD_LINE_NUMBER:
            self._refuse(fault, fault not in _WITHOUT_BLANK_ROW, dialect)
            return
        if line:
            lines[number] = line
        elif lines.pop(number, None) is None:
            return
        self._note_change([number])

    def _note_change(self, numbers: Iterable[int] = ()) -> None:
        self._reloader.note_typing(self._program, numbers)
        self._runner.reset()
        self._store.update_draft(self._program)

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
            yield from self._effects.print([listed(self._program, number, self._dialect)])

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
        self._program.renumber(first, step, self._dialect)
        self._note_change(self._program.lines)

    # Whole programs

    def _new(self, rest: str) -> None:
        if rest:
            raise BasicError(errors.SYNTAX)
        self._runner.program = Program()
        self._runner.interpreter.trace(False)
        self._runner.interpreter.clear_breaks()
        self._note_change()
        self._effects.clear()
        self._effects.tell(self._dialect.ready, "")

    def _old(self, name: str) -> Waits:
        if program := (yield from self._store.old(name, self._runner.chosen_dialect)):
            self._runner.load(program)

    def _save(self, name: str) -> Waits:
        self._require_program()
        if option := _SAVE_OPTION.search(name.upper()):
            raise BasicError(errors.unsupported(f"SAVE WITH {option[1]}"))
        if cassette := CASSETTE.fullmatch(name):
            yield from self._store.deck.save(cassette[1], self._program)
        else:
            is_opened_file = self._store.save(name, self._program, self._reloader.path)
            self._reloader.note_save(self._program, is_opened_file)

    def _merge(self, _: str) -> None:
        raise BasicError(errors.unsupported("MERGE"))

    def _size(self, _: str) -> None:
        memory = self._runner.interpreter.memory
        self._effects.tell(*size_report(self._program, self._dialect, memory), "")


def _line_numbers(text: str, usual: list[int]) -> list[int]:
    """Read line numbers between commas. Any that is left out takes its usual value."""
    words = [word.strip() for word in text.split(",")]
    if len(words) > len(usual) or not all(re.fullmatch("[0-9]*", word) for word in words):
        raise BasicError(errors.SYNTAX)
    if any(word and not 1 <= int(word) <= LAST_LINE for word in words):
        raise BasicError(errors.BAD_LINE_NUMBER)
    given = [int(word) if word else number for word, number in zip(words, usual, strict=False)]
    return given + usual[len(given) :]
