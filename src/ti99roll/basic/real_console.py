"""How a program would fare on a real console: the room that it leaves, and what is wrong in it.

TI BASIC is taken to run on a bare console, and Extended BASIC with the 32K expansion. Neither has a
disk drive, which takes 2,088 bytes more.
"""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import BasicError
from ti99roll.basic.files.tokeniser import MOST_TOKENS, size_of, tokenised
from ti99roll.basic.language import tree
from ti99roll.basic.language.program import (
    Program,
    fault_on_entry,
    flattened,
    places_of_line_numbers,
)
from ti99roll.basic.language.statements import statements_of
from ti99roll.basic.language.subprograms import groups_of
from ti99roll.basic.language.tokens import tokens_of
from ti99roll.basic.running.names import Memory

_BARE_CONSOLE, _STACK, _PROGRAM_SPACE = 14_536, 13_915, 24_488  # bytes that are free when empty
_NUMBER, _POINTER, _BESIDE_A_NAME, _BESIDE_A_STRING = 8, 2, 6, 4
_ROOM_IN_A_ROW = 27
_NEED_INIT = {"LINK", "LOAD"}
_NEED_NO_LINE = ("RESTORE", "BREAK", "UNBREAK")  # these go on if the line that they name is missing


class Problem(NamedTuple):
    line: int | None  # None, if it is of the whole program
    message: str


def free_bytes(program: Program, dialect: Dialect, memory: Memory) -> dict[str, int]:
    """Count what is left in each part of the console's memory, by SIZE's words for it."""
    names = numbers = strings = 0
    for name, dimensions, values in memory.blocks:
        names += _BESIDE_A_NAME + len(name) + _POINTER * dimensions
        if name.endswith("$"):
            strings += _POINTER * len(values)
            strings += sum(_BESIDE_A_STRING + len(text) for text in values if text)
        else:
            numbers += _NUMBER * len(values)
            if dialect.has_extended_grammar:  # which keeps numbers apart from their names
                names += _POINTER
    size = size_of(program, dialect)
    if not dialect.has_extended_grammar:
        return {"BYTES": _BARE_CONSOLE - size - names - numbers - strings}
    return {
        "BYTES OF STACK": _STACK - names - strings,
        "BYTES OF PROGRAM SPACE": _PROGRAM_SPACE - size - numbers,
    }


def size_report(program: Program, dialect: Dialect, memory: Memory) -> list[str]:
    """Return the rows that SIZE shows. They say SHORT for a program too large for a console."""
    parts = free_bytes(program, dialect, memory).items()
    lines = (f"{abs(free)} {part} {'FREE' if free >= 0 else 'SHORT'}" for part, free in parts)
    return [f" {row}" for line in lines for row in textwrap.wrap(line, _ROOM_IN_A_ROW)]


def lack_of_room(program: Program, dialect: Dialect, memory: Memory) -> Iterator[Problem]:
    if (free := min(free_bytes(program, dialect, memory).values())) < 0:
        console = "a console with 32K" if dialect.has_extended_grammar else "a console"
        words = f"with its variables it is {-free:,} bytes too large for {console}"
        yield Problem(None, f"{words} in {dialect.title}")


def lack_of_room_for_tape(program: Program, dialect: Dialect) -> Iterator[Problem]:
    """Find a program too large for a tape, which Extended BASIC first reads into its stack."""
    if dialect.has_extended_grammar and (lack := size_of(program, dialect) - _STACK) > 0:
        yield Problem(None, f"it is {lack:,} bytes too large to load from a tape. Use a disk")


def faults_in_lines(program: Program, dialect: Dialect) -> Iterator[Problem]:
    """Find each line that a console cannot read, and each jump to a line that is missing."""
    parsed = {
        number: statements_of(line, dialect) for number, line in sorted(program.lines.items())
    }
    own = {each.name for line in parsed.values() for each in line if isinstance(each, tree.Sub)}
    for number, statements in parsed.items():
        line = program.lines[number]
        if reason := _reason_unreadable(line, statements, own, dialect):
            yield Problem(number, f"cannot be read: {reason}")
        for target in dict.fromkeys(_targets(line, dialect)):
            if target not in program.lines:
                yield Problem(number, f"refers to line {target}, which is missing")


def lack_of_init(program: Program, dialect: Dialect) -> Iterator[Problem]:
    """Find the first CALL that works only after CALL INIT, in a program that has none."""
    statements = [
        (number, statement)
        for number, line in sorted(program.lines.items())
        for statement in flattened(takewhile(_goes_on, statements_of(line, dialect)))
    ]
    own = {each.name for _, each in statements if isinstance(each, tree.Sub)}
    calls = [(n, each.name) for n, each in statements if isinstance(each, tree.SubprogramCall)]
    needy = [(number, name) for number, name in calls if name in _NEED_INIT - own]
    if needy and all(name != "INIT" for _, name in calls):
        number, name = needy[0]
        yield Problem(number, f"CALL {name} needs CALL INIT first, and the program has none")


def _reason_unreadable(
    line: str, statements: Iterable[tree.Statement], own_subprograms: set[str], dialect: Dialect
) -> str:
    """Return why a console would reject a line, or "" if it would not."""
    if (length := len(tokenised(line, dialect))) > MOST_TOKENS:
        return f"it has {length} bytes, and a line holds {MOST_TOKENS}"
    faults = [fault_on_entry(line, dialect)]
    for statement in flattened(takewhile(_goes_on, statements)):
        if isinstance(statement, tree.Invalid):
            faults.append(statement.fault)
        elif isinstance(statement, tree.SubprogramCall) and statement.name not in own_subprograms:
            try:
                groups_of(statement, dialect)
            except BasicError as error:
                faults.append(error.fault)
    # A fault with no code is of something that a console can do, and only we cannot.
    return next((dialect.message(fault) for fault in faults if fault and fault.code), "")


def _goes_on(statement: tree.Statement) -> bool:
    """Whether the rest of the line can be reached. Programs hide bare names after a GOTO."""
    return not isinstance(statement, tree.Jump) or statement.comes_back or bool(statement.choice)


def _targets(line: str, dialect: Dialect) -> Iterator[int]:
    tokens, word = tokens_of(line, dialect), ""
    for place in places_of_line_numbers(tokens):
        if tokens[place - 1].text != ",":
            word = tokens[place - 1].text
        if word not in _NEED_NO_LINE:
            yield int(tokens[place].text)
