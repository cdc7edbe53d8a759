"""Reads Magellan's projects: maps of any size, with the characters and sprites that they share.

Each line is a key and its value, such as `MS:32|24`. Keys that do not bear on the picture are
skipped.
"""

import reprlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from ti99roll.machine.chips.drawing import END_OF_SPRITES, SPRITES, attributes_of
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.system.files import FileError, decode_text
from ti99roll.viewer.contents import (
    SPRITE_ATTRIBUTES,
    SPRITE_PATTERNS,
    Contents,
    bitmap_registers,
    bitmap_vram,
)

COLUMNS, ROWS = WIDTH // 8, HEIGHT // 8
_SPRITE_DOTS = 16
_BITMAP = 1  # of the colour modes. 0 is Graphics I, and those above are the F18A's
_BLACK_ON_NOTHING = 0x10


class _F18aError(Exception):
    pass


@dataclass
class Map:
    """A grid of character codes, which may be larger than the screen, and its sprites."""

    width: int = COLUMNS
    height: int = ROWS
    backdrop: int = 15
    rows: list[list[int]] = field(default_factory=list)
    sprites: list[tuple[int, int, int]] = field(default_factory=list)  # x, y and which; front last


class Project:
    """A Magellan file that has been read. `screen` shows a part of one of its `maps`."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.maps: list[Map] = []
        self._next_map, self._promised_maps, self._is_in_map = Map(), 1, False
        self._first_code, self._mode, self._dots_a_place = 32, _BITMAP, 8
        self._patterns: list[bytes] = []
        self._line_colours: list[bytes] = []
        self._set_colours: list[int] = []
        self._sprite_patterns: list[bytes] = []
        self._sprite_colours: list[int] = []
        if data.startswith(b"MAKI0"):
            raise FileError(f"{path} is a Japanese MAKI-chan picture, and not a Magellan project")
        lines = decode_text(data, errors="replace").splitlines(keepends=True)
        for number, line in enumerate(lines, start=1):
            try:
                self._read(line[:3].strip(), line[3:].strip())
            except _F18aError:
                raise FileError(f"{path} is an F18A project, which is not supported") from None
            except ValueError:
                fault = "damaged" if line.endswith(("\n", "\r")) else "cut short"
                raise FileError(
                    f"{path} is {fault} in line {number}: {reprlib.repr(line)}"
                ) from None
        if missing := self._missing_part():
            raise FileError(f"{path} is cut short, or is no Magellan project: {missing}")

    def _read(self, key: str, value: str) -> None:
        match key:
            case "CM:":
                self._mode = int(value)
            case "CR:":
                self._first_code, _ = _numbers(value)
            case "CC:":
                ink, paper = map(_colour, value.split("|"))
                self._set_colours.append(ink << 4 | paper)
            case "CH:":
                self._patterns.append(_hexadecimal(value, 8))
            case "CO:":
                self._line_colours.append(_hexadecimal(value, 8))
            case "SP:":
                self._sprite_patterns.append(_hexadecimal(value, 32))
            case "SC:":
                self._sprite_colours.append(_colour(value))
            case "MC:":
                self._promised_maps = int(value)
            case "M+" | "M-":
                self._is_in_map = key == "M+"
            case "MS:":
                self._next_map.width, self._next_map.height = _numbers(value)
            case "MB:" | "SB:":
                self._next_map.backdrop = _colour(value)
            case "MP:":
                self._add_row(_numbers(value))
            case "SX:":
                self._dots_a_place = 1 if value == "1" else 8
            case "SL:" if self.maps:
                x, y, sprite = _numbers(value)
                self.maps[-1].sprites.append(
                    (x * self._dots_a_place, y * self._dots_a_place, sprite)
                )
        if self._mode > _BITMAP or key == "C1:":
            raise _F18aError

    def _add_row(self, row: list[int]) -> None:
        if len(row) != self._next_map.width:
            raise ValueError
        if not self.maps or len(self.maps[-1].rows) >= self.maps[-1].height:
            self.maps.append(replace(self._next_map, rows=[], sprites=[]))
        self.maps[-1].rows.append(row)

    def _missing_part(self) -> str:
        if not self.maps:
            return "it has no map"
        if len(self.maps) < self._promised_maps:
            return f"it has {len(self.maps)} of its {self._promised_maps} maps"
        if self._is_in_map or len(self.maps[-1].rows) < self.maps[-1].height:
            return f"map {len(self.maps)} has no end"
        defined = range(min(len(self._sprite_patterns), len(self._sprite_colours)))
        used = {sprite for each in self.maps for *_, sprite in each.sprites}
        return f"sprite {min(lost)} is missing" if (lost := used.difference(defined)) else ""

    def screen(self, shown: Map, column: int, row: int) -> Contents:
        """Lay out the part of a map whose top left is this cell, as a Graphics II screen."""
        cells = [
            [*line[column : column + COLUMNS], *[-1] * COLUMNS] for line in shown.rows[row:][:ROWS]
        ]
        characters = [self._character(code) for line in cells for code in line[:COLUMNS]]
        vram = bitmap_vram(*(b"".join(table) for table in zip(*characters, strict=True)))
        self._add_sprites(vram, shown, column * 8, row * 8)
        return Contents("magellan", bytes(vram), bitmap_registers(shown.backdrop))

    def _character(self, code: int) -> tuple[bytes, bytes]:
        """Return a character's pattern and its colours."""
        place, colour_set = code - self._first_code, code // 8 - self._first_code // 8
        if not 0 <= place < len(self._patterns):
            return bytes(8), bytes(8)
        if self._mode == _BITMAP and place < len(self._line_colours):
            return self._patterns[place], self._line_colours[place]
        is_coloured = colour_set < len(self._set_colours)
        colours = self._set_colours[colour_set] if is_coloured else _BLACK_ON_NOTHING
        return self._patterns[place], bytes([colours] * 8)

    def _add_sprites(self, vram: bytearray, shown: Map, left: int, top: int) -> None:
        placed = [(x - left, y - top, sprite) for x, y, sprite in reversed(shown.sprites)]
        on_view = [
            (x, y, sprite)
            for x, y, sprite in placed
            if -_SPRITE_DOTS < x < WIDTH and -_SPRITE_DOTS < y < HEIGHT
        ]
        attributes, patterns = bytearray(), bytearray()
        for slot, (x, y, sprite) in enumerate(on_view[:SPRITES]):
            attributes += attributes_of(x, y, slot * 4, self._sprite_colours[sprite])
            patterns += self._sprite_patterns[sprite]
        attributes.append(END_OF_SPRITES)
        vram[SPRITE_ATTRIBUTES : SPRITE_ATTRIBUTES + len(attributes)] = attributes
        vram[SPRITE_PATTERNS : SPRITE_PATTERNS + len(patterns)] = patterns


def _numbers(value: str) -> list[int]:
    return [int(number) for number in value.rstrip("|").split("|")]


def _colour(value: str) -> int:
    if not 0 <= int(value) <= 15:
        raise ValueError
    return int(value)


def _hexadecimal(value: str, length: int) -> bytes:
    """Read so many bytes. Magellan pads a short value with zeros, as CALL CHAR does."""
    return bytes.fromhex(value.ljust(2 * length, "0"))[:length].ljust(length, b"\0")
