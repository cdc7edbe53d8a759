"""Reads TI-Artist's pair of files: the bitmap mode's pattern table, and its colour table.

Either may be raw or packed, with or without a header. The name does not tell.
"""

import contextlib
import re
from pathlib import Path

from ti99roll.system.files import FileError, read_bytes
from ti99roll.system.ti_files import HEADER, with_header, without_padding
from ti99roll.viewer.contents import (
    BITMAP_REGISTERS,
    MULTICOLOUR_NAMES,
    MULTICOLOUR_NAMES_END,
    MULTICOLOUR_ORDER,
    MULTICOLOUR_PATTERNS_END,
    MULTICOLOUR_REGISTERS,
    Contents,
    bitmap_vram,
)

# The letter is P for patterns, C for colours, or M for the palettes of the F18A.
_NAME = re.compile(
    r"(?is)(?P<stem>.*(?:_|\.TIA))(?P<letter>[PCM])(?P<suffix>\.(?:tfi|tifiles?|v9t9|bin)|)"
)
_TABLE, _ROW = 6144, 256
_F18A_EXTRA = 32
_MOST_OVERSHOOT = 3  # by Convert9918's packer
_BLACK_ON_WHITE = b"\x1f"


def is_named_as_pair(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name))


def twin_names(path: Path) -> dict[Path, str]:
    """Map each name that a file of this picture might have to its letter, the likeliest last."""
    if not (name := _NAME.fullmatch(path.name)):
        return {}
    stem, own, suffix = name.groups()
    twins = {}
    for letter in "PCM" if own.isupper() else "pcm":
        lettered_twice = re.sub(rf"(?i)_{own}(?=\.TIA$)", f"_{letter}", stem)  # as L_C.TIAC is
        for twin in (lettered_twice, stem):
            twins[path.with_name(twin + letter + suffix)] = letter.upper()
    return twins


def picture_files(path: Path) -> dict[str, Path]:
    """Find the files of one picture, by their letters. The same letter case is preferred."""
    twins = twin_names(path)
    letters = {twin.name.casefold(): letter for twin, letter in twins.items()}
    found = {}
    with contextlib.suppress(OSError):  # a folder can be searched without being listed
        for sibling in sorted(path.parent.iterdir()) if twins else ():
            if letter := letters.get(sibling.name.casefold()):
                found[letter] = sibling
    return found | {letter: twin for twin, letter in twins.items() if twin.exists()}


def read_pair(path: Path) -> Contents:
    files = picture_files(path)
    if "M" in files:
        raise FileError(f"{path} is an F18A picture, with {files['M'].name}, and is not supported")
    if "P" not in files:
        raise FileError(f"{path} holds only colours, and {_twin(path, 'P')} is missing")
    patterns = _read_table(files["P"])
    if "C" in files:
        return _in_colour(files, patterns, _read_table(files["C"]))
    if _is_multicolour(patterns):
        vram = bitmap_vram(patterns, b"")
        vram[MULTICOLOUR_NAMES:MULTICOLOUR_NAMES_END] = MULTICOLOUR_ORDER
        return Contents("ti-artist", bytes(vram), MULTICOLOUR_REGISTERS, len(patterns))
    vram = bitmap_vram(patterns, _BLACK_ON_WHITE * len(patterns))
    remark = f"{path} is shown black on white, since there is no {_twin(path, 'C')}"
    return Contents("ti-artist", bytes(vram), BITMAP_REGISTERS, len(patterns), remark)


def _twin(path: Path, wanted: str) -> str:
    return next(twin.name for twin, letter in twin_names(path).items() if letter == wanted)


def _in_colour(files: dict[str, Path], patterns: bytes, colours: bytes) -> Contents:
    if len(colours) != len(patterns):
        shorter = files["C"] if len(colours) < len(patterns) else files["P"]
        raise FileError(
            f"{shorter} is cut short: the pair has {len(patterns) // _ROW} rows of patterns"
            f" and {len(colours) // _ROW} of colours"
        )
    if _is_multicolour(patterns) and _is_multicolour(colours):
        raise FileError(f"{files['P']} is a flickering multicolour pair, which is not supported")
    vram = bytes(bitmap_vram(patterns, colours))
    return Contents("ti-artist", vram, BITMAP_REGISTERS, len(patterns) + len(colours))


def _is_multicolour(table: bytes) -> bool:
    """Tell Multicolor from six rows of bitmap: Convert9918 never gives it the colour 0."""
    return len(table) == MULTICOLOUR_PATTERNS_END and "0" not in table.hex()


def _read_table(path: Path) -> bytes:
    """Read one file's table, which may stop early, after any whole row of cells."""
    data = read_bytes(path, megabytes=1)
    promised = headed.length if (headed := with_header(data)) else None
    table = data if promised is None else without_padding(data[HEADER:], promised)
    if promised is not None and len(table) < promised:
        raise FileError(f"{path} is cut short: it has {len(table)} of its {promised} bytes")
    if len(table) not in (_TABLE, MULTICOLOUR_PATTERNS_END) and (
        unpacked := _unpacked(table[:promised])
    ):
        return unpacked
    table = without_padding(table, min(len(table) // _ROW * _ROW, _TABLE))
    length = len(table) if promised is None else promised
    if length % _ROW == _F18A_EXTRA and (promised or length > _TABLE):
        raise FileError(f"{path} is an F18A picture, with a palette, and is not supported")
    if len(table) > (wanted := min(length, _TABLE)):
        raise FileError(f"{path} is too large: it has {len(table)} bytes where {wanted} belong")
    if not table or len(table) % _ROW:
        raise FileError(
            f"{path} is cut short: its {len(table)} bytes are not whole rows, packed or not"
        )
    return table


def _unpacked(data: bytes) -> bytes | None:
    """Unpack run-length coding, or return None if the data is not packed.

    A count with bit 7 set repeats one byte, and any other is followed by that many bytes.
    """
    for length in (_TABLE, MULTICOLOUR_PATTERNS_END):
        table, place = bytearray(), 0
        while len(table) < length and place < len(data) and (count := data[place] & 0x7F):
            taken, times = (1, count) if data[place] & 0x80 else (count, 1)
            table += data[place + 1 : place + 1 + taken] * times
            place += 1 + taken
        is_whole = len(without_padding(data, place)) == place
        if is_whole and length <= len(table) <= length + _MOST_OVERSHOOT:
            return bytes(table[:length])
    return None
