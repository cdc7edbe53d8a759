"""A program's numbered lines, and what can be told about them without running it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ti99roll.basic import errors
from ti99roll.basic.dialect import EXTENDED_BASIC, TI_BASIC, Dialect
from ti99roll.basic.errors import BasicError, Fault
from ti99roll.basic.language import tree
from ti99roll.basic.language.expressions import LONGEST_NAME
from ti99roll.basic.language.statements import statements_of
from ti99roll.basic.language.subprograms import groups_of
from ti99roll.basic.language.tokens import SIGNS, Kind, Token, spelling, tokens_of
from ti99roll.system.tape import TapeFile

LAST_LINE = 32_767
MOST_CHARACTERS, LONGEST_LINE = 150_000, 1000  # several times what a console holds

_BEFORE_A_LINE_NUMBER = (
    *("GOTO", "GOSUB", "THEN", "ELSE", "RETURN"),
    *("RESTORE", "RUN", "USING", "BREAK", "UNBREAK"),
)
_ROW = re.compile(r"([1-9][0-9]{0,4}) ([^\ud800-\udfff]+)")
_COMMANDS = ("LIST", "NEW", "RUN", "OLD", "SAVE", "BYE", "CON", "CONTINUE")
# Each line that is typed has the whole program looked over and saved, so lines are remembered.
_remembered = lru_cache(maxsize=2 * LAST_LINE)


@dataclass
class Program:
    """A program as text, with what its file told about it."""

    lines: dict[int, str] = field(default_factory=dict)  # by number, in any order
    name: str = ""
    is_protected: bool = False
    has_extended_tokens: bool = False  # in the program file that it came from
    disk: Path | None = None  # the disk image that it came from
    tape: Sequence[TapeFile] = ()  # the programs on the cassette that it came from
    notices: list[str] = field(default_factory=list)  # from reading it, for a person to see

    def listing(self, dialect: Dialect) -> dict[int, str]:
        """The lines in order, each spaced as the console lists it."""
        return {number: spelled(self.lines[number], dialect) for number in sorted(self.lines)}

    def rows(self) -> tuple[str, ...]:
        """The lines in order, each after its number and just as it was typed, for a recording."""
        return tuple(f"{number} {line}" for number, line in sorted(self.lines.items()))

    def needed_dialect(self) -> Dialect:
        """The dialect in which fewer lines are wrong.

        On a tie it is TI BASIC, unless the program uses a word of Extended BASIC's.
        """
        if self.has_extended_tokens:
            return EXTENDED_BASIC
        basic, extended = self._count_wrong(TI_BASIC), self._count_wrong(EXTENDED_BASIC)
        if basic == extended:
            uses_words = any(
                _survey(line, EXTENDED_BASIC).uses_words for line in self.lines.values()
            )
            return EXTENDED_BASIC if uses_words else TI_BASIC
        return EXTENDED_BASIC if extended < basic else TI_BASIC

    def _count_wrong(self, dialect: Dialect) -> int:
        surveys = [_survey(line, dialect) for line in self.lines.values()]
        own_subprograms = {name for survey in surveys for name in survey.subs}
        return sum(
            survey.is_invalid or not own_subprograms.issuperset(survey.odd_calls)
            for survey in surveys
        )

    def renumber(self, first: int, step: int, dialect: Dialect) -> None:
        """RES: number the lines afresh, and mend every reference to them."""
        numbers = {old: first + place * step for place, old in enumerate(sorted(self.lines))}
        if max(numbers.values()) > LAST_LINE:
            raise BasicError(errors.BAD_LINE_NUMBER)
        lines = {}
        for old, line in self.lines.items():
            tokens = tokens_of(line, dialect)
            for place in places_of_line_numbers(tokens):
                # A line that does not exist becomes the last that could, as on the console.
                new = numbers.get(int(tokens[place].text), LAST_LINE)
                tokens[place] = Token(Kind.NUMBER, str(new))
            lines[numbers[old]] = spelling(tokens, dialect)
        self.lines = lines


def lines_from(rows: Iterable[str]) -> dict[int, str]:
    """Read what `Program.rows` gave, and skip any row that is no numbered line."""
    numbered = filter(None, map(_ROW.fullmatch, rows))
    return {int(row[1]): row[2] for row in numbered if int(row[1]) <= LAST_LINE}


@_remembered
def spelled(line: str, dialect: Dialect) -> str:
    """A line, spaced as the console lists it."""
    return spelling(tokens_of(line, dialect), dialect)


def makes_sense(line: str) -> bool:
    """Whether a line can be parsed in at least one of the dialects."""
    return not (_survey(line, EXTENDED_BASIC).is_invalid and _survey(line, TI_BASIC).is_invalid)


def fault_on_entry(line: str, dialect: Dialect) -> Fault | None:
    """Why the console would refuse to store a line that is typed, if it would."""
    tokens = tokens_of(line, dialect)
    for kind, text in tokens:
        if kind is Kind.OPEN_STRING:
            return errors.OPEN_QUOTE
        if kind is Kind.NAME and len(text) > LONGEST_NAME:
            return errors.LONG_NAME
        if kind is Kind.KEYWORD and text not in SIGNS and not "A" <= text[0] <= "Z":
            return errors.UNKNOWN_SIGN
    targets = (int(tokens[place].text) for place in places_of_line_numbers(tokens))
    if not all(1 <= target <= LAST_LINE for target in targets):
        return errors.BAD_LINE_NUMBER
    is_command = tokens and tokens[0].kind is Kind.NAME and tokens[0].text in _COMMANDS
    return errors.COMMAND_IN_PROGRAM if is_command and _survey(line, dialect).is_invalid else None


def flattened(statements: Iterable[tree.Statement]) -> Iterator[tree.Statement]:
    """The statements, with those within the branches of any IF."""
    for statement in statements:
        yield statement
        if isinstance(statement, tree.If):
            yield from flattened((*statement.then, *statement.otherwise))


class _Survey(NamedTuple):
    """What one line has to say about which dialect its program is in."""

    is_invalid: bool
    uses_words: bool  # that only this dialect reserves
    subs: tuple[str, ...]  # the subprograms that it begins
    odd_calls: tuple[str, ...]  # its CALLs that fit no built-in subprogram


@_remembered
def _survey(line: str, dialect: Dialect) -> _Survey:
    """Survey one line. A statement that a TI has and we do not support counts as valid."""
    statements = list(flattened(statements_of(line, dialect)))
    tokens = tokens_of(line, dialect) if dialect.extra_words else []
    keywords = {text for kind, text in tokens if kind is Kind.KEYWORD}
    calls = [each for each in statements if isinstance(each, tree.SubprogramCall)]
    return _Survey(
        is_invalid=any(isinstance(each, tree.Invalid) and each.fault.code for each in statements),
        uses_words=not keywords.isdisjoint(dialect.extra_words),
        subs=tuple(each.name for each in statements if isinstance(each, tree.Sub)),
        odd_calls=tuple(call.name for call in calls if not _is_built_in(call, dialect)),
    )


def _is_built_in(call: tree.SubprogramCall, dialect: Dialect) -> bool:
    try:
        groups_of(call, dialect)
    except BasicError as error:
        return not error.fault.code
    return True


def places_of_line_numbers(tokens: list[Token]) -> Iterator[int]:
    """Find the numbers that name lines: one after a word such as GOTO, and any listed after it."""
    texts = ["", "", *(token.text for token in tokens)]
    found = -3
    for place, (kind, text) in enumerate(tokens):
        second_last, last = texts[place : place + 2]
        follows_word = last in _BEFORE_A_LINE_NUMBER and tokens[place - 1].kind is Kind.KEYWORD
        follows_words = (second_last, last) in (("GO", "TO"), ("GO", "SUB"), ("ON", "ERROR"))
        is_listed = last == "," and found == place - 2
        if (
            kind is Kind.NUMBER
            and text.isdecimal()
            and (follows_word or follows_words or is_listed)
        ):
            yield (found := place)
