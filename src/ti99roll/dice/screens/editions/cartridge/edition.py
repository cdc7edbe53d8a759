"""The cartridge's edition, and where its bitmap lies in VRAM."""

from typing import TYPE_CHECKING

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS
from ti99roll.dice.screens.drawing.theme import Theme
from ti99roll.dice.screens.editions.cartridge.bitmap import Bitmap, Sprite
from ti99roll.dice.screens.editions.cartridge.strips import Strips
from ti99roll.dice.screens.editions.edition import Edition
from ti99roll.machine.chips.registers import (
    DISPLAY_ON,
    GRAPHICS_2,
    LARGE_RAM,
    LARGE_SPRITES,
    MAGNIFY,
    Bytes,
)
from ti99roll.machine.chips.sprites import END_OF_SPRITES, attributes_of
from ti99roll.machine.chips.vdp import Vdp

if TYPE_CHECKING:
    from ti99roll.dice.screens.scene.scene import Scene, Touches

_PATTERNS, _NAMES, _SPRITE_ATTRIBUTES = 0x0000, 0x1800, 0x1B00
_COLOURS, _SPRITE_PATTERNS = 0x2000, 0x3800
_FULL_BITMAP_MASKS = (0xFF, 0x03)


class CartridgeEdition(Edition):
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._canvas = Bitmap(theme)
        self._strips = Strips()
        self._in_vram: Bitmap | None = None

    def new_canvas(self) -> Bitmap:
        self._canvas = Bitmap(self._theme)
        return self._canvas

    def draw_table(self, scene: "Scene", touches: "Touches") -> None:
        from ti99roll.dice.screens.editions.cartridge.table import draw_table  # not at start-up

        draw_table(self._canvas, scene, touches, self._strips)

    def show(self, vdp: Vdp) -> None:
        if self._canvas is not self._in_vram:
            self._in_vram = self._canvas
            _write(self._canvas, vdp)


def _write(canvas: Bitmap, vdp: Vdp) -> None:
    mode = LARGE_RAM | DISPLAY_ON | LARGE_SPRITES | MAGNIFY * canvas.has_large_sprites
    tables = (_NAMES >> 10, *_FULL_BITMAP_MASKS, _SPRITE_ATTRIBUTES >> 7, _SPRITE_PATTERNS >> 11)
    for number, value in enumerate((GRAPHICS_2, mode, *tables, canvas.theme.ground)):
        vdp.write_register(number, value)
    vdp.write_vram(_NAMES, bytes(range(256)) * 3)
    vdp.write_vram(_PATTERNS, _cell_by_cell(canvas.dots))
    vdp.write_vram(_COLOURS, _cell_by_cell(canvas.ink * np.uint8(16) | canvas.paper))
    attributes = b"".join(_attributes(*numbered) for numbered in enumerate(canvas.sprites))
    vdp.write_vram(_SPRITE_ATTRIBUTES, attributes + bytes([END_OF_SPRITES]))
    vdp.write_vram(_SPRITE_PATTERNS, b"".join(map(_sprite_pattern, canvas.sprites)))


def _cell_by_cell(lines: Bytes) -> bytes:
    return lines.reshape(-1, 8, COLUMNS).transpose(0, 2, 1).tobytes()


def _attributes(number: int, sprite: Sprite) -> bytes:
    return attributes_of(sprite.x, sprite.y, number * 4, sprite.colour)


def _sprite_pattern(sprite: Sprite) -> bytes:
    shape = np.zeros((16, 16), np.bool_)
    shape[: sprite.shape.shape[0], : sprite.shape.shape[1]] = sprite.shape
    return np.packbits(shape, axis=1).T.tobytes()
