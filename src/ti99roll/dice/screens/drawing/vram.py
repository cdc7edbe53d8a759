"""Where a canvas lies in VRAM."""

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, ROWS, Canvas, Sprite
from ti99roll.machine.chips.registers import (
    DISPLAY_ON,
    GRAPHICS_2,
    LARGE_RAM,
    LARGE_SPRITES,
    MAGNIFY,
    Bytes,
)
from ti99roll.machine.chips.sprites import EARLY_CLOCK, EARLY_DOTS, END_OF_SPRITES
from ti99roll.machine.chips.vdp import Vdp

_PATTERNS, _NAMES, _SPRITE_ATTRIBUTES = 0x0000, 0x1800, 0x1B00
_COLOURS, _SPRITE_PATTERNS = 0x2000, 0x3800
_FULL_BITMAP_MASKS = (0xFF, 0x03)


def show(canvas: Canvas, vdp: Vdp) -> None:
    mode = LARGE_RAM | DISPLAY_ON | LARGE_SPRITES | MAGNIFY * canvas.magnifies_sprites
    tables = (_NAMES >> 10, *_FULL_BITMAP_MASKS, _SPRITE_ATTRIBUTES >> 7, _SPRITE_PATTERNS >> 11)
    for number, value in enumerate((GRAPHICS_2, mode, *tables, canvas.backdrop)):
        vdp.write_register(number, value)
    vdp.write_vram(_NAMES, bytes(range(256)) * 3)
    vdp.write_vram(_PATTERNS, _cell_by_cell(canvas.dots))
    vdp.write_vram(_COLOURS, _cell_by_cell(canvas.ink * np.uint8(16) | canvas.paper))
    attributes = b"".join(_attributes(*numbered) for numbered in enumerate(canvas.sprites))
    vdp.write_vram(_SPRITE_ATTRIBUTES, attributes + bytes([END_OF_SPRITES]))
    vdp.write_vram(_SPRITE_PATTERNS, b"".join(map(_sprite_pattern, canvas.sprites)))


def _cell_by_cell(lines: Bytes) -> bytes:
    return lines.reshape(ROWS, 8, COLUMNS).transpose(0, 2, 1).tobytes()


def _attributes(number: int, sprite: Sprite) -> bytes:
    x, clock = (sprite.x + EARLY_DOTS, EARLY_CLOCK) if sprite.x < 0 else (sprite.x, 0)
    return bytes([(sprite.y - 1) % 256, x, number * 4, clock | sprite.colour])


def _sprite_pattern(sprite: Sprite) -> bytes:
    shape = np.zeros((16, 16), np.bool_)
    shape[: sprite.shape.shape[0], : sprite.shape.shape[1]] = sprite.shape
    return np.packbits(shape, axis=1).T.tobytes()
