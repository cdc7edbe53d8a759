"""Reads a program from text, however that was saved or spaced, and writes one as text.

SAVE's version 1 is a plain listing. Version 2 is used only where a plain listing might be misread:
its first row is `_EXACT_MARK`, which says that every row is one line, just as it stands.
"""

import re
import reprlib
from functools import lru_cache
from itertools import takewhile

import webencodings

from ti99roll.basic.dialect import EXTENDED_BASIC, TI_BASIC, Dialect
from ti99roll.basic.errors import ListingError
from ti99roll.basic.files.wrapping import ASIDE, NARROWEST, NUMBERED, TEXT, TextLine, unwrap
from ti99roll.basic.language.program import (
    LAST_LINE,
    LONGEST_LINE,
    MOST_CHARACTERS,
    Program,
    makes_sense,
    spelled,
)
from ti99roll.basic.language.tokens import Kind, tokens_of

_EXACT_MARK = "# ti99roll listing, version 2"
# How many times longer an exact listing may be: SAVE spaces lines out, and RES lengthens numbers.
_GROWTH = 4
# A line end cannot stand in a line of text, so SAVE writes Unicode's picture of it.
_PICTURES = {code: 0x2400 + code for code in (0x00, 0x0A, 0x0D, 0x1A)}
_FROM_PICTURES = {picture: code for code, picture in _PICTURES.items()}
_AS_TYPED = {
    **_FROM_PICTURES,
    **str.maketrans("\u201c\u201d\u201e\u2018\u2019\u2013\u2212\xa0", '"""\'\'-- '),
}
# Decoding leaves each byte that is not UTF-8 as a surrogate. In a string it is one of the TI's
# codes, unless it stands where only a PC's apostrophe, quotes or accented letter would.
_RAW_BYTES = {0xDC00 + byte: byte for byte in range(128, 256)}
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_PC_WRITING = re.compile(
    "(?i)[A-Z]\udc92[A-Z]|\udc93[A-Z][ -~]*\udc94|[A-Z]{2}[\udcc0-\udcff]|[\udcc0-\udcff][A-Z]{2}"
)
_FENCE = re.compile(r" *(?:```|~~~)[`~]?[ \w-]*$")


class NoProgramError(ListingError):
    """A file is not BASIC at all, and so may be something else that we can open."""

    def __init__(self) -> None:
        super().__init__("holds no BASIC program")


def write_listing(program: Program, dialect: Dialect) -> bytes:
    """A program as SAVE writes it, which `read_listing` gives back exactly."""
    lines = program.listing(dialect)
    text = "".join(f"{number} {line.translate(_PICTURES)}\n" for number, line in lines.items())
    if len(text) > MOST_CHARACTERS or not all(map(_reads_plainly, lines.values())):
        text = f"{_EXACT_MARK}\n{text}"
    longest = max(map(len, lines.values()), default=0)
    if len(text) > _GROWTH * MOST_CHARACTERS or longest > _GROWTH * LONGEST_LINE:
        raise ListingError("is too large")
    return text.encode()


@lru_cache(maxsize=LAST_LINE)  # since each line that is typed has the whole draft written
def _reads_plainly(line: str) -> bool:
    """Whether a line could be taken neither for part of another nor for a word processor's work."""
    is_whole = makes_sense(line) and re.fullmatch("(?s)[!@-z].*(?<!THEN)(?<!ELSE)", line)
    is_own_line = _is_numbered_statement(TextLine(0, f"1 {line}")) and not line.startswith("ELSE")
    is_as_typed = line.translate(_AS_TYPED) == line
    return bool(is_whole) and is_own_line and is_as_typed and len(line) <= LONGEST_LINE


def decode_listing(data: bytes, may_be_from_save: bool = False) -> Program:
    """Read a file's bytes. With `may_be_from_save`, text in SAVE's own form is taken as it is."""
    try:
        text, _ = webencodings.decode(data, "utf-8", "surrogateescape")
    except UnicodeDecodeError:
        raise ListingError("is damaged UTF-16 text. Save it as UTF-8") from None
    if re.match(r"\0?(?:[\t-~]\0){4}", text):
        raise ListingError(
            "has zeros between its letters from line 1, as UTF-16 does. Save it as UTF-8"
        )
    if may_be_from_save and _is_as_saved(text):
        text = f"{_EXACT_MARK}\n{text}"
    return read_listing(text)


def _is_as_saved(text: str) -> bool:
    if len(text) > _GROWTH * MOST_CHARACTERS or _RAW_BYTE.search(text):
        return False
    rows = [re.fullmatch("([1-9][0-9]{0,4}) (.+)", row) for row in text.split("\n")[:-1]]
    lines = {int(row[1]): row[2] for row in rows if row and "\r" not in row[2]}
    is_in_order = len(lines) == len(rows) > 0 and list(lines) == sorted(lines)
    is_typeable = not re.search("[\u2010-\u2212]", text)  # curly quotes are a word processor's
    return (
        is_in_order
        and is_typeable
        and text.endswith("\n")
        and any(
            all(spelled(line, dialect) == line for line in lines.values())
            for dialect in (TI_BASIC, EXTENDED_BASIC)
        )
    )


def read_listing(text: str) -> Program:
    """Read a listing as if it were typed in, so its lines may come in any order."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0\r\n")
    is_exact = text.startswith(_EXACT_MARK)
    if not is_exact and text.startswith(_EXACT_MARK[:-1]):
        raise ListingError("was saved by a newer version of ti99roll")
    room = _GROWTH if is_exact else 1
    if len(text) > room * MOST_CHARACTERS:
        raise ListingError("is too large: it is many times what a console holds")
    signs = _FROM_PICTURES if is_exact else _AS_TYPED
    texts = [row.lstrip("\f") for row in re.split(r"\r*\n|\r", text)]
    program = Program()
    if "\0" in text and not any(
        makes_sense(row[2]) for row in map(NUMBERED.match, texts) if row and row[2]
    ):
        raise NoProgramError
    rows = [TextLine(number, row.translate(signs)) for number, row in enumerate(texts, start=1)]
    if is_exact:
        lines = [row for row in rows if not ASIDE.match(row.text)]
    else:
        lines = unwrap(_without_margin(_program_rows(rows, program.notices)), program.notices)
    for line in lines:
        _add_line(program, line, room * LONGEST_LINE)
    if not program.lines:
        raise NoProgramError
    return program


def _program_rows(rows: list[TextLine], notices: list[str]) -> list[TextLine]:
    """Leave out a title above the program, and Markdown's fences with the prose outside them."""
    if any(
        _FENCE.match(row.text)
        for row in takewhile(lambda row: not _is_numbered_statement(row), rows)
    ):
        rows = _within_fences(rows)
    numbers = [
        (place, int(found[1][:9]))
        for place, row in enumerate(rows)
        if (found := NUMBERED.match(row.text))
    ]
    width = max(len(row.text) for row in rows)
    for (place, number), (_, next_number) in zip(
        numbers, [*numbers[1:], (0, LAST_LINE)], strict=False
    ):
        row = rows[place]
        may_be_wrapped = width < NARROWEST and len(row.text) >= width - 1
        if may_be_wrapped or not _is_title(row.text, number, next_number):
            break
        notices.append(f"{reprlib.repr(row.text.strip())} is taken for a title")
    else:
        place = len(rows)
    above, rest = [row for row in rows[:place] if not ASIDE.match(row.text)], rows[place:]
    statements = [row for row in above if re.search('[=("]', row.text) and makes_sense(row.text)]
    if above and not any(map(_is_numbered_statement, rest)):
        if statements:
            raise ListingError("has no line numbers, which a TI needs. It seems to use labels")
        raise NoProgramError
    if statements:
        row = statements[0]
        raise ListingError(
            f"has no line number on line {row.row} of its text,"
            f" which is {reprlib.repr(row.text.strip())}"
        )
    if not rest:
        raise NoProgramError
    return rest


def _is_numbered_statement(row: TextLine) -> bool:
    """Whether a row has a number and then a statement, or the start of one."""
    found = NUMBERED.match(row.text)
    tokens = tokens_of(found[2][:LONGEST_LINE], EXTENDED_BASIC) if found else []
    starts_with_word = bool(tokens) and tokens[0].kind is Kind.KEYWORD and tokens[0].text.isalpha()
    return starts_with_word or (Kind.KEYWORD, "=") in tokens or tokens[:1] == [(Kind.KEYWORD, "!")]


def _is_title(text: str, number: int, next_number: int) -> bool:
    """Whether a row such as `3D MAZE` is only words, with a number that does not fit the lines."""
    if re.search('[=("]', text) or _is_numbered_statement(TextLine(0, text)):
        return False
    if not re.search("[A-Za-z]", text):
        return False
    is_spaced = re.match(r"[ \t>]*[0-9]+[ \t]+[A-Za-z]", text)
    return not is_spaced or number >= next_number or number < 10 <= next_number < LAST_LINE


def _within_fences(rows: list[TextLine]) -> list[TextLine]:
    kept, is_within = [], False
    for row in rows:
        if is_fence := bool(_FENCE.match(row.text)):
            is_within = not is_within
        found = NUMBERED.match(row.text)
        is_line = bool(found and found[2]) and _is_numbered_statement(row)
        kept.append(row if (is_within and not is_fence) or is_line else TextLine(row.row, ""))
    return kept


def _without_margin(rows: list[TextLine]) -> list[TextLine]:
    margin = min(len(row.text) - len(row.text.lstrip(" \t")) for row in rows if row.text.strip())
    return [TextLine(row.row, row.text[margin:]) for row in rows]


def _add_line(program: Program, line: TextLine, longest: int) -> None:
    if not (found := NUMBERED.fullmatch(line.text)):
        raise ListingError(f"has no line number on line {line.row} of its text")
    digits, text = found[1], found[2].rstrip(" \t")
    if len(digits) > 9 or not 1 <= (number := int(digits)) <= LAST_LINE:
        raise ListingError(
            f"has a line {digits[:12]} on line {line.row} of its text,"
            f" and line numbers are 1 to {LAST_LINE}"
        )
    if len(text) > longest:
        raise ListingError(f"has more than {longest} characters in line {number}")
    if not text.isascii():
        _check_characters(text, number)
    if number in program.lines and not text:
        raise ListingError(
            f"has only the number {number} on line {line.row} of its text, which would delete"
            f" line {number}. If it is a page number, take it out"
        )
    if number in program.lines:
        program.notices.append(f"line {number} is there twice, and the later one is used")
    if text:
        program.lines[number] = text.translate(_RAW_BYTES)


def _check_characters(text: str, number: int) -> None:
    """Refuse a character that the TI lacks. A remark may hold any, and a string all 256 codes."""
    statements = TEXT.sub(lambda part: "" if part.lastgroup == "remark" else part[0], text)
    if _RAW_BYTE.search(TEXT.sub("", text)) or _PC_WRITING.search(statements):
        raise ListingError(f"has a character in line {number} that is not UTF-8. Save it as UTF-8")
    if beyond := re.search("[^\0-\xff]", statements.translate(_RAW_BYTES)):
        raise ListingError(f"has {beyond[0]!r} in line {number}, and the TI has no such sign")
