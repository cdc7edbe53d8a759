"""Reads the screen back as text, by looking up each cell's pattern."""

from collections.abc import Mapping

import numpy as np

from ti99roll.machine.chips.font import FONT
from ti99roll.machine.chips.planes import cell_patterns
from ti99roll.machine.chips.registers import VRAM_SIZE, Registers
from ti99roll.machine.chips.vdp import Vdp

_CHARACTERS = {pattern: character for character, pattern in FONT.items() if character.isascii()}


def screen_text(vdp: Vdp, more_characters: Mapping[bytes, str]) -> list[str]:
    """A string for each row. A cell whose pattern is no known character reads as #."""
    characters = {**_CHARACTERS, **more_characters}
    vram = np.frombuffer(vdp.read_vram(0, VRAM_SIZE), np.uint8)
    rows = cell_patterns(vram, Registers(vdp.registers))
    return ["".join(characters.get(cell.tobytes(), "#") for cell in row) for row in rows]
