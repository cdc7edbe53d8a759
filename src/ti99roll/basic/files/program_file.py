"""Reads the console's own program files, in which each line is a row of one-byte tokens.

They come in three forms: an image of memory with a table of lines, a long form of that in records,
and MERGE files with a record for each line.
"""

import re
import struct
from collections.abc import Container, Iterator
from functools import partial
from itertools import takewhile

from ti99roll.basic.dialect import EXTENDED_BASIC
from ti99roll.basic.errors import ListingError
from ti99roll.basic.files.listing import NoProgramError, read_listing
from ti99roll.basic.language.program import LAST_LINE, MOST_CHARACTERS, Program
from ti99roll.system.ti_files import SECTOR, TiFile

_ROWS_OF_TOKENS = {
    0x81: "ELSE :: ! IF GO GOTO GOSUB RETURN DEF DIM END FOR LET BREAK UNBREAK",
    0x90: "TRACE UNTRACE INPUT DATA RESTORE RANDOMIZE NEXT READ STOP DELETE REM ON PRINT CALL",
    0x9E: "OPTION OPEN CLOSE SUB DISPLAY IMAGE ACCEPT ERROR WARNING SUBEXIT SUBEND RUN LINPUT",
    0xB0: "THEN TO STEP , ; : ) ( &",
    0xBA: "OR AND XOR NOT = < > + - * / ^",
    0xCA: "EOF ABS ATN COS EXP INT LOG SGN SIN SQR TAN LEN CHR$ RND SEG$ POS VAL STR$ ASC PI REC",
    0xDF: "MAX MIN RPT$",
    0xE8: "NUMERIC DIGIT UALPHA SIZE ALL USING BEEP ERASE AT BASE",
    0xF3: "VARIABLE RELATIVE INTERNAL SEQUENTIAL OUTPUT UPDATE APPEND FIXED PERMANENT",
    0xFC: "TAB # VALIDATE",
}
TOKEN_WORDS = {
    code: word
    for first, row in _ROWS_OF_TOKENS.items()
    for code, word in enumerate(row.split(), first)
}
_EXTENDED = {f" {word} " for word in (*EXTENDED_BASIC.extra_words, "::")} | {" !"}
_NAME = re.compile(rb"[!-~]+")  # its letters stand for themselves
QUOTED, BARE, LINE_NUMBER = 0xC7, 0xC8, 0xC9
# A check, the last and first addresses of the table of lines, and the program's last address.
IMAGE_HEADER = struct.Struct(">4H")
LONG_FORM, _MERGE_WIDTH, _END_OF_MERGE = b"\xab\xcd", 163, b"\xff\xff"


def _is_image(data: bytes) -> bool:
    """Whether the first words agree with their check, which is negated in a protected program."""
    check, last, first, top = IMAGE_HEADER.unpack_from(data.ljust(IMAGE_HEADER.size, b"\0"))
    is_checked = last ^ first in (check, -check % 2**16)
    return is_checked and first < last < top and (last - first) % 4 == 3


def may_be_program(file: TiFile) -> bool:
    if file.is_program or not file.has_header:
        return _is_image(file.data)
    return file.is_variable and (file.data[1:3] == LONG_FORM or file.width == _MERGE_WIDTH)


def read_program(file: TiFile) -> Program:
    """Read a file whose header, or entry on a disk, tells what form it has."""
    if file.is_program:
        return _read_image(file.data)
    records = list(variable_records(file.data)) if file.is_variable else []
    if _is_long_form(records):
        return _read_long_form(records)
    if file.width == _MERGE_WIDTH:
        return _read_merge(records)
    return read_listing(b"\n".join(records).decode("latin-1"))  # such as LIST writes to a disk


def read_raw(data: bytes) -> Program | None:
    """Read a file that has no header, or return None if it is in none of the three forms."""
    if _is_image(data):
        return _read_image(data)
    records = list(variable_records(data[: 2 * MOST_CHARACTERS].rstrip(b"\x1a")))
    if _is_long_form(records):
        return _read_long_form(records)
    lines = list(takewhile(_END_OF_MERGE.__ne__, records))
    is_merge = 0 < len(lines) < len(records) and all(line.endswith(b"\0") for line in lines)
    return _read_merge(lines) if is_merge else None


def _is_long_form(records: list[bytes]) -> bool:
    return bool(records) and records[0].startswith(LONG_FORM) and len(records[0]) >= 10


def _read_long_form(records: list[bytes]) -> Program:
    first, last, check, top = IMAGE_HEADER.unpack_from(records[0], 2)
    return _read_image(IMAGE_HEADER.pack(check, last, first, top) + b"".join(records[1:]))


def _read_merge(records: list[bytes]) -> Program:
    lines = [record for record in records if record != _END_OF_MERGE]
    return _program({int.from_bytes(line[:2]): line[2:-1] for line in lines})


def _read_image(image: bytes) -> Program:
    if not _is_image(image):
        raise ListingError("holds no BASIC program: it may be machine code or a picture")
    check, last, first, top = IMAGE_HEADER.unpack_from(image)
    memory = image[IMAGE_HEADER.size :]
    if len(memory) <= top - first:
        raise ListingError(f"is cut short: it has {len(memory)} of its {top - first + 1} bytes")
    lines = {}
    for number, address in struct.iter_unpack(">HH", memory[: last - first + 1]):
        if not last + 1 < address <= top:
            raise ListingError(f"is damaged in line {number}")
        start = address - first
        lines[number] = memory[start : start + memory[start - 1] - 1]
    program = _program(lines)
    program.is_protected = check != last ^ first
    return program


def variable_records(data: bytes) -> Iterator[bytes]:
    """Split a file into records. Each follows its length, and FF skips to the next sector."""
    place = 0
    while place < len(data):
        if data[place] == 0xFF and place % SECTOR:
            place += -place % SECTOR
        else:
            yield data[place + 1 : place + 1 + data[place]]
            place += 1 + data[place]


def _program(lines: dict[int, bytes]) -> Program:
    if not lines:
        raise NoProgramError
    if sum(map(len, lines.values())) > MOST_CHARACTERS:
        raise ListingError("is too large")
    is_extended = any(not _EXTENDED.isdisjoint(_words(tokens)) for tokens in lines.values())
    program = Program(has_extended_tokens=is_extended)
    for number, tokens in sorted(lines.items()):
        if not 1 <= number <= LAST_LINE:
            raise ListingError(f"is damaged: it has a line {number}")
        words = _words(tokens, reserved=EXTENDED_BASIC.extra_words if is_extended else ())
        program.lines[number] = "".join(words).strip(" ") or "REM"
    if not program.needed_dialect().has_extended_grammar:
        # TI BASIC lists its colons close together.
        closed = partial(re.sub, r'("[^"]*")|(?<=:)  (?=:)', r"\1")
        program.lines = {number: closed(line) for number, line in program.lines.items()}
    return program


def _words(tokens: bytes, reserved: Container[str] = ()) -> Iterator[str]:
    """Spell out each token of a line, a keyword with a space on either side.

    A program begun in TI BASIC may have a name such as OR, which as text would be misread.
    """
    place = 0
    while place < len(tokens):
        code, rest = tokens[place], tokens[place + 1 :]
        if code in (QUOTED, BARE):
            length = int.from_bytes(rest[:1])
            text, place = rest[1 : 1 + length].decode("latin-1"), place + 2 + length
            yield '"{}"'.format(text.replace('"', '""')) if code == QUOTED else text
        elif code == LINE_NUMBER:
            yield str(int.from_bytes(rest[:2]))
            place += 3
        elif TOKEN_WORDS.get(code) in ("REM", "!"):
            remark = rest.decode("latin-1")
            is_sign = TOKEN_WORDS[code] == "!"  # which needs no space after it, as in !@P-
            yield from (" !", remark) if is_sign else (" REM ", remark.removeprefix(" "))
            return
        elif name := _NAME.match(tokens, place):
            text = name[0].decode()
            yield f"_{text}" if text in reserved else text
            place = name.end()
        else:
            yield f" {TOKEN_WORDS[code]} " if code in TOKEN_WORDS else chr(code)
            place += 1
