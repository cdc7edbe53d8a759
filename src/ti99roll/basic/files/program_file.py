"""A program as the console saves it: a table of lines, and each line as tokens."""

import re
import struct
from collections.abc import Container, Iterator
from functools import partial

from ti99roll.basic.files.listing import ListingError, read_listing
from ti99roll.basic.language.program import LAST_LINE, MOST_CHARACTERS, Program
from ti99roll.basic.language.tokens import EXTENDED_WORDS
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
_WORDS = {
    code: word
    for first, row in _ROWS_OF_TOKENS.items()
    for code, word in enumerate(row.split(), first)
}
_EXTENDED = {f" {word} " for word in (*EXTENDED_WORDS, "::", "!")}
_NAME = re.compile(rb"[!-~]+")  # its letters stand for themselves
_QUOTED, _BARE, _LINE_NUMBER = 0xC7, 0xC8, 0xC9
_HEADER = struct.Struct(">4H")  # a check, the table's last and first addresses, the last address
_LONG_FORM, _MERGE_WIDTH, _END_OF_MERGE = b"\xab\xcd", 163, b"\xff\xff"


def is_image(data: bytes) -> bool:
    """A protected program's check is negated."""
    check, last, first, top = _HEADER.unpack_from(data.ljust(_HEADER.size, b"\0"))
    is_checked = last ^ first in (check, -check % 2**16)
    return is_checked and first < last < top and (last - first) % 4 == 3


def may_be_program(file: TiFile) -> bool:
    if file.is_program:
        return is_image(file.data)
    return file.is_variable and (file.data[1:3] == _LONG_FORM or file.width == _MERGE_WIDTH)


def read_program(file: TiFile) -> Program:
    if file.is_program:
        return read_image(file.data)
    records = list(_records(file.data)) if file.is_variable else []
    if records and records[0].startswith(_LONG_FORM) and len(records[0]) >= 10:
        first, last, check, top = _HEADER.unpack_from(records[0], 2)
        return read_image(_HEADER.pack(check, last, first, top) + b"".join(records[1:]))
    if file.width != _MERGE_WIDTH:  # such as LIST writes to a disk
        return read_listing(b"\n".join(records).decode("latin-1"))
    lines = [record for record in records if record != _END_OF_MERGE]
    return _program({int.from_bytes(line[:2]): line[2:-1] for line in lines})


def read_image(image: bytes) -> Program:
    if not is_image(image):
        raise ListingError("holds no BASIC program: it may be machine code or a picture")
    check, last, first, top = _HEADER.unpack_from(image)
    memory = image[_HEADER.size :]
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


def _records(data: bytes) -> Iterator[bytes]:
    for start in range(0, len(data), SECTOR):
        sector, place = data[start : start + SECTOR], 0
        while place < len(sector) and (sector[place] != 0xFF or not place):
            yield sector[place + 1 : place + 1 + sector[place]]
            place += 1 + sector[place]


def _program(lines: dict[int, bytes]) -> Program:
    if not lines or sum(map(len, lines.values())) > MOST_CHARACTERS:
        raise ListingError("is too large" if lines else "holds no BASIC program")
    is_extended = any(not _EXTENDED.isdisjoint(_words(tokens)) for tokens in lines.values())
    program = Program(has_extended_tokens=is_extended)
    for number, tokens in sorted(lines.items()):
        if not 1 <= number <= LAST_LINE:
            raise ListingError(f"is damaged: it has a line {number}")
        words = _words(tokens, reserved=EXTENDED_WORDS if is_extended else ())
        program.lines[number] = "".join(words).strip(" ") or "REM"
    if not program.needs_extended():  # TI BASIC lists its colons close together
        closed = partial(re.sub, r'("[^"]*")|(?<=:)  (?=:)', r"\1")
        program.lines = {number: closed(line) for number, line in program.lines.items()}
    return program


def _words(tokens: bytes, reserved: Container[str] = ()) -> Iterator[str]:
    """Each token, with a space on either side.

    A program begun in TI BASIC may have a name such as OR, which as text would be misread.
    """
    place = 0
    while place < len(tokens):
        code, rest = tokens[place], tokens[place + 1 :]
        if code in (_QUOTED, _BARE):
            length = int.from_bytes(rest[:1])
            text, place = rest[1 : 1 + length].decode("latin-1"), place + 2 + length
            yield '"{}"'.format(text.replace('"', '""')) if code == _QUOTED else text
        elif code == _LINE_NUMBER:
            yield str(int.from_bytes(rest[:2]))
            place += 3
        elif _WORDS.get(code) in ("REM", "!"):
            yield f" {_WORDS[code]} "
            yield rest.decode("latin-1").removeprefix(" ")
            return
        elif name := _NAME.match(tokens, place):
            yield "_" * (name[0].decode() in reserved) + name[0].decode()
            place = name.end()
        else:
            yield f" {_WORDS[code]} " if code in _WORDS else chr(code)
            place += 1
