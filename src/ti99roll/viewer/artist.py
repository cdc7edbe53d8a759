"""TI-Artist's pair of files: the bitmap mode's pattern table, and its colour table.

Either may be raw, or stand behind the 128-byte TIFILES or V9T9 header. The name does not tell.
"""

import contextlib
import re
from pathlib import Path

from ti99roll.machine.chips.registers import VRAM_SIZE
from ti99roll.system.files import FileError
from ti99roll.viewer.contents import (
    BITMAP_REGISTERS,
    COLOURS,
    NAMES,
    Contents,
    read_bytes,
    without_sprites,
)

# The last letter is P for patterns, C for colours, or M for the palettes of the F18A.
_NAME = re.compile(r"(?is)(?P<stem>.*(?:_|\.TIA))(?P<letter>[PCM])")
_TABLE, _ROW, _SECTOR, _HEADER = 6144, 256, 256, 128
_F18A_EXTRA = 32
_BLACK_ON_WHITE = b"\x1f"


def is_named_as_pair(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name))


def twin_names(path: Path) -> dict[str, Path]:
    """What the files of this picture would be called, by their last letters."""
    if not (name := _NAME.fullmatch(path.name)):
        return {}
    letters = "PCM" if name["letter"].isupper() else "pcm"
    return {letter.upper(): path.with_name(name["stem"] + letter) for letter in letters}


def family(path: Path) -> dict[str, Path]:
    """The files of one picture, by their last letters. The same letter case is preferred."""
    if not (name := _NAME.fullmatch(path.name)):
        return {}
    found = {}
    with contextlib.suppress(OSError):  # a folder can be searched without being listed
        for sibling in sorted(path.parent.iterdir()):
            if sibling.name[:-1].casefold() == name["stem"].casefold():
                found[sibling.name[-1].upper()] = sibling
    found |= {letter: twin for letter, twin in twin_names(path).items() if twin.exists()}
    found[name["letter"].upper()] = path
    return {letter: found[letter] for letter in "PCM" if letter in found}


def read_pair(path: Path) -> Contents:
    files = family(path)
    if "M" in files:
        raise FileError(f"{path} is an F18A picture, with {files['M'].name}, and is not supported")
    if "P" not in files:
        raise FileError(f"{path} holds only colours, and {path.name[:-1]}P is missing")
    patterns = _read_table(files["P"])
    colours = _read_table(files["C"]) if "C" in files else b""
    if colours and len(colours) != len(patterns):
        shorter = files["C"] if len(colours) < len(patterns) else files["P"]
        raise FileError(
            f"{shorter} is cut short: the pair has {len(patterns) // _ROW} rows of patterns"
            f" and {len(colours) // _ROW} of colours"
        )
    vram = bytearray(VRAM_SIZE)
    vram[: len(patterns)] = patterns
    vram[NAMES : NAMES + 768] = bytes(range(256)) * 3
    vram[COLOURS : COLOURS + len(patterns)] = colours or _BLACK_ON_WHITE * len(patterns)
    size = len(patterns) + len(colours)
    return Contents("ti-artist", without_sprites(vram), BITMAP_REGISTERS, size)


def _read_table(path: Path) -> bytes:
    """A table may stop early, after any whole row of cells."""
    data = read_bytes(path)
    promised = _promised_length(data)
    table = data if promised is None else data[_HEADER:]
    if len(table) != _TABLE and _unpacked_length(table) == _TABLE:
        raise FileError(f"{path} is packed with RLE, which is not supported")
    if promised is not None and len(table) < promised:
        raise FileError(f"{path} is cut short: it has {len(table)} of its {promised} bytes")
    table_length = len(table) if promised is None else promised
    if table_length % _ROW == _F18A_EXTRA and (promised or table_length > _TABLE):
        raise FileError(f"{path} is an F18A picture, with a palette, and is not supported")
    if len(table) > min(table_length, _TABLE):
        wanted = min(table_length, _TABLE)
        raise FileError(f"{path} is too large: it has {len(table)} bytes where {wanted} belong")
    if not table or len(table) % _ROW:
        raise FileError(f"{path} is cut short: its {len(table)} bytes are no whole number of rows")
    return table


def _promised_length(data: bytes) -> int | None:
    """The length that the header gives, or None for a raw table."""
    header = data[:_HEADER].ljust(_HEADER, b"\0")
    if header.startswith(b"\x07TIFILES"):
        sectors, in_last_sector = int.from_bytes(header[8:10]), header[12]
    elif _is_v9t9(header, len(data)):
        sectors, in_last_sector = int.from_bytes(header[14:16]), header[16]
    else:
        return None
    return max((sectors - 1) * _SECTOR + (in_last_sector or _SECTOR), 0)


def _is_v9t9(header: bytes, length: int) -> bool:
    """It has no mark. Its sectors explain the length or, in a cut file, it has a name."""
    sectors = int.from_bytes(header[14:16])
    has_name = re.match(rb"[!-~][ -~]{9}..\x01", header, re.DOTALL)
    is_whole = length == _HEADER + sectors * _SECTOR
    return 0 < sectors <= _TABLE // _SECTOR + 1 and (is_whole or bool(has_name))


def _unpacked_length(data: bytes) -> int | None:
    """As RLE: a count with bit 7 set repeats one byte, and any other is followed by that many."""
    place = length = 0
    while place < len(data) and (count := data[place] & 0x7F):
        length += count
        place += 2 if data[place] & 0x80 else 1 + count
    return length if place == len(data) else None
