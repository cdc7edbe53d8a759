"""A program as text, however it was saved or spaced."""

import codecs
import re
import reprlib

from ti99roll.basic.language.program import LAST_LINE, LONGEST_LINE, MOST_CHARACTERS, Program
from ti99roll.basic.language.tokens import Kind, Token, tokens_of

NO_PROGRAM = "holds no BASIC program"

_NUMBERED = re.compile(r"[ \t>]*([0-9]++)(?![,;:.)])[ \t]*(.*)", re.DOTALL)
# Remarks and commands that stand between the lines of a file that is meant to be pasted.
_COMMANDS = "REM|NEW|RUN|LIST|SAVE|OLD|RES|NUM|BYE|CALL CLEAR|CALL FILES"
_ASIDE = re.compile(rf"(?i)[ \t>]*(?:$|[#!;']|//|(?:{_COMMANDS})\b)")
_STATEMENT = re.compile(r"(?i)(?!(?:ELSE|THEN|TO|STEP|AND|OR)\b)[!@-z]")  # how one can begin
_WRAP_WIDTHS = (28, 32, 40, 64, 72, 80)
# A line end cannot stand in a line of text, so SAVE writes its picture.
_PICTURES = {code: 0x2400 + code for code in (0x00, 0x0A, 0x0D, 0x1A)}
_AS_TYPED = {
    **{0xDC00 + byte: byte for byte in range(128, 256)},  # bytes that are no UTF-8 are the TI's own
    **{picture: code for code, picture in _PICTURES.items()},
    **str.maketrans("\u201c\u201d\u201e\u2018\u2019\u2013\u2212\xa0", '"""\'\'-- '),
}


class ListingError(ValueError):
    """Its message follows the file's name."""


def text_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    return data.decode("utf-8-sig", "surrogateescape")


def write_listing(program: Program, is_extended: bool) -> bytes:
    lines = program.listing(is_extended).values()
    return "".join(f"{line.translate(_PICTURES)}\n" for line in lines).encode()


def read_listing(text: str) -> Program:
    """As if it were typed in: in any order, and a later line replaces one of the same number."""
    if len(text) > MOST_CHARACTERS:
        raise ListingError("is too large: it is many times what a console holds")
    rows = re.split(r"\r*\n|\r", text.lstrip("\ufeff").rstrip("\x1a\0\r\n"))
    program = Program()
    for row_number, row in _unwrapped([row.lstrip("\f").translate(_AS_TYPED) for row in rows]):
        if numbered := _NUMBERED.fullmatch(row):
            _add_line(program, numbered[1], numbered[2].rstrip(" \t"))
        elif not _ASIDE.match(row):
            if not any(_NUMBERED.match(each) for each in rows) or "\0" in row:
                break
            after = f", after {next(reversed(program.lines))}," if program.lines else ""
            raise ListingError(
                f"has no line number on line {row_number} of its text{after} which is"
                f" {reprlib.repr(row.strip())}"
            )
    else:
        if program.lines:
            return program
    raise ListingError(NO_PROGRAM)


def _add_line(program: Program, digits: str, line: str) -> None:
    if len(digits) > 9 or not 1 <= (number := int(digits)) <= LAST_LINE:
        raise ListingError(f"has a line {digits[:12]}, and line numbers are 1 to {LAST_LINE}")
    if len(line) > LONGEST_LINE:
        raise ListingError(f"has more than {LONGEST_LINE} characters in line {number}")
    if beyond := re.search("[^\0-\xff]", line):
        tokens = tokens_of(line, is_extended=True)
        is_remark = tokens[-1].kind is Kind.REST and tokens[-2].text in ("REM", "!")
        if not (is_remark and beyond.start() >= len(line) - len(tokens[-1].text)):
            raise ListingError(f"has {beyond[0]!r} in line {number}, and the TI has no such sign")
    if line:
        program.lines[number] = line
    else:
        program.lines.pop(number, None)


def _unwrapped(rows: list[str]) -> list[tuple[int, str]]:
    """A printer or a screen breaks long lines at its width. Each comes with its first row."""
    longest = max(map(len, rows))
    width = longest if longest in _WRAP_WIDTHS else longest + 1  # a closing space may be gone
    are_whole = (_NUMBERED.match(row) or _ASIDE.match(row) for row in rows)
    # A string is cut where it is opened on a full row and closed on the next.
    are_cut = (len(row) >= width - 1 and row.count('"') % 2 for row in rows)
    is_cut = any(
        cut and after.count('"') % 2 for cut, after in zip(are_cut, rows[1:], strict=False)
    )
    if width not in _WRAP_WIDTHS or (all(are_whole) and not is_cut):
        return list(enumerate(rows, start=1))
    lines = [(1, rows[0])]
    for row_number, row in enumerate(rows[1:], start=2):
        first_row, start = lines[-1]
        if len(start) <= LONGEST_LINE and _goes_on(start, row, width):
            lines[-1] = first_row, start + " " * (-len(start) % width) + row.ljust(1)
        else:
            lines.append((row_number, row))
    return lines


def _goes_on(line: str, row: str, width: int) -> bool:
    if not (last := _NUMBERED.match(line)):
        return False
    if _ends_in_a_string(line):
        return True
    new = _NUMBERED.match(row)
    is_new = new and new[1][0] != "0" and _STATEMENT.match(new[2]) and len(new[1]) <= 5
    is_later = new and is_new and row[new.end(1)].isspace() and int(new[1]) > int(last[1])
    return -len(line) % width <= 1 and not (is_later or row.strip().upper() in ("", "RUN"))


def _ends_in_a_string(line: str) -> bool:
    return Token(Kind.KEY, '"') in tokens_of(line[:LONGEST_LINE], is_extended=True)
