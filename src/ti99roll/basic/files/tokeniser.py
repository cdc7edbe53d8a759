"""Writes a program as the console saves it: lines of one-byte tokens, in an image of its memory."""

import re
import struct
from collections.abc import Iterator

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import ListingError
from ti99roll.basic.files.program_file import (
    BARE,
    IMAGE_HEADER,
    LINE_NUMBER,
    LONG_FORM,
    QUOTED,
    TOKEN_WORDS,
)
from ti99roll.basic.files.tifiles import packed_program, packed_records
from ti99roll.basic.language.expressions import unquoted
from ti99roll.basic.language.program import LAST_LINE, Program, places_of_line_numbers
from ti99roll.basic.language.tokens import Kind, tokens_of
from ti99roll.system.tape import MOST_RECORDS, RECORD, records_of
from ti99roll.system.ti_files import INTERNAL, VARIABLE, TiFile

MOST_TOKENS = 254  # in a line, whose length is one byte and counts the 00 that ends it

_CODES = {word: bytes([code]) for code, word in TOKEN_WORDS.items()}
_FILE_WORDS = {TOKEN_WORDS[code] for code in range(0xF3, 0xFC)}  # as in OPEN
_DATA_ITEM = re.compile(r'(?s)[ \t]*+((?:"[^"]*")*+[^,]*),')
_STRING = re.compile(r'(?s)"(?:[^"]|"")*+"')
_BESIDE_A_LINE = 6  # bytes: its place in the table, its length, and its closing 00
# The last address that a program fills. The console moves it to wherever it has room.
_TOP_OF_CONSOLE, _TOP_BELOW_DISK, _TOP_OF_EXPANSION = 0x3FFF, 0x37D7, 0xFFE7
_MOST_IN_EXPANSION = 24_488
_LARGEST_SHORT_FORM = 11_776  # beyond this, Extended BASIC cannot load an image from a disk
_LONG_WIDTH = 254


def tokenised(line: str, dialect: Dialect) -> bytes:
    """Turn a line into its bytes, without its number. This works even if it makes no sense."""
    return b"".join(_pieces(line, dialect))


def size_of(program: Program, dialect: Dialect) -> int:
    """The bytes that a program takes in the console's memory."""
    return sum(len(tokenised(line, dialect)) + _BESIDE_A_LINE for line in program.lines.values())


def tape_records(program: Program, dialect: Dialect) -> list[bytes]:
    _require_room(program, dialect, MOST_RECORDS * RECORD - IMAGE_HEADER.size, "a cassette")
    return records_of(_image(program, dialect, _TOP_OF_CONSOLE))


def disk_file(name: str, program: Program, dialect: Dialect) -> TiFile:
    """A program as SAVE puts it on a disk: an image or, if it is too large for that, records."""
    _require_room(program, dialect, _MOST_IN_EXPANSION, "any console")
    size = size_of(program, dialect)
    if size <= (_LARGEST_SHORT_FORM if dialect.has_extended_grammar else _TOP_BELOW_DISK):
        return packed_program(name, _image(program, dialect, _TOP_BELOW_DISK))
    image = _image(program, dialect, _TOP_OF_EXPANSION)
    check, last, first, top = IMAGE_HEADER.unpack_from(image)
    starts = range(IMAGE_HEADER.size, len(image), _LONG_WIDTH)
    records = [image[start : start + _LONG_WIDTH] for start in starts]
    header = LONG_FORM + IMAGE_HEADER.pack(first, last, check, top)
    return packed_records(name, INTERNAL | VARIABLE, _LONG_WIDTH, [header, *records])


def _require_room(program: Program, dialect: Dialect, room: int, holder: str) -> None:
    if (size := size_of(program, dialect)) > room:
        raise ListingError(f"is too large for {holder}: it has {size:,} bytes, and {room:,} fit")


def _image(program: Program, dialect: Dialect, top: int) -> bytes:
    """Lay the lines out downwards from the top, as if they were typed in order, under a table."""
    table, text = [], b""
    for number, line in sorted(program.lines.items()):
        if len(tokens := tokenised(line, dialect)) > MOST_TOKENS:
            raise ListingError(f"has a line {number} that is too long for a console. Split it")
        text = bytes([len(tokens) + 1]) + tokens + b"\0" + text
        table.append(struct.pack(">HH", number, top - len(text) + 2))
    last = top - len(text)
    first = last + 1 - 4 * len(table)
    check = -(last ^ first) % 2**16 if program.is_protected else last ^ first
    return IMAGE_HEADER.pack(check, last, first, top) + b"".join(reversed(table)) + text


def _pieces(line: str, dialect: Dialect) -> Iterator[bytes]:
    tokens = tokens_of(line, dialect)
    line_numbers = set(places_of_line_numbers(tokens))
    for place, (kind, text) in enumerate(tokens):
        last = tokens[place - 1].text if place else ""
        if kind is Kind.REST:
            yield from _rest_of_line(last, text, dialect)
        elif kind is Kind.STRING:
            yield _counted(QUOTED, unquoted(text))
        elif place in line_numbers and int(text) <= LAST_LINE:
            yield bytes([LINE_NUMBER]) + int(text).to_bytes(2)
        elif kind is Kind.NUMBER or (kind is Kind.NAME and last in ("CALL", "SUB")):
            yield _counted(BARE, text)
        elif text in ("<>", "<=", ">=") or (text == "::" and not dialect.has_extended_grammar):
            yield from map(_CODES.__getitem__, text)
        elif text in _CODES and (kind is Kind.KEYWORD or text in _FILE_WORDS):
            yield _CODES[text]
        else:
            yield _plain(text)


def _rest_of_line(word: str, text: str, dialect: Dialect) -> Iterator[bytes]:
    if word == "DATA":
        yield _CODES[","].join(map(_item, _DATA_ITEM.findall(f"{text},")))
    elif word == "IMAGE":
        yield _item(text)
    elif text:
        yield _plain(text + dialect.remark_padding)


def _item(text: str) -> bytes:
    if _STRING.fullmatch(text := text.strip(" \t")):
        return _counted(QUOTED, unquoted(text))
    return _counted(BARE, text) if text else b""


def _counted(code: int, text: str) -> bytes:
    """Return a token, a length and the text. If the length overflows, the line is refused later."""
    return bytes([code, len(text) % 256]) + _plain(text)


def _plain(text: str) -> bytes:
    return text.encode("latin-1", "replace")
