"""What every screen must keep to: contrast, the safe area, and a way for the joystick."""

import numpy as np

from ti99roll import PALETTE
from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing.font import Face, font_of
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.planes import cell_patterns, draw_plane
from ti99roll.machine.chips.registers import Registers

LINEAR = np.array(PALETTE) / 255
LINEAR = np.where(LINEAR <= 0.04045, LINEAR / 12.92, ((LINEAR + 0.055) / 1.055) ** 2.4)
LIGHT = LINEAR @ (0.2126, 0.7152, 0.0722) + 0.05  # WCAG's formula
SIGNS = {pattern for face in Face for drop in range(3) for pattern in font_of(face, drop).values()}


def lettered_cells(driver):
    """For each cell that holds a sign: its place, and the least contrast on any of its lines."""
    vdp = driver.machine.vdp
    vram, registers = np.frombuffer(vdp.read_vram(0, 16384), np.uint8), Registers(vdp.registers)
    cells = draw_plane(vram, registers).reshape(24, 8, 32, 8).transpose(0, 2, 1, 3)
    patterns = cell_patterns(vram, registers)
    for row, column in np.ndindex(24, 32):
        pattern = patterns[row, column]
        if pattern.any() and pattern.tobytes() in SIGNS:
            is_ink = np.unpackbits(pattern).reshape(8, 8) > 0
            light = LIGHT[cells[row, column]]
            inks, papers = light[is_ink], light[~is_ink & is_ink.any(axis=1, keepdims=True)]
            ratios = np.divide.outer(np.unique(inks), np.unique(papers))
            yield (column, row), np.maximum(ratios, 1 / ratios).min()


def check_text(driver, scene, least_contrast):
    cells = dict(lettered_cells(driver))
    assert len(cells) > 20
    assert {place: ratio for place, ratio in cells.items() if ratio < least_contrast} == {}
    outside = [place for place in cells if not 2 <= place[0] < 30]
    arrows = [(0, row) for row, line in enumerate(driver.lines) if line[0] == ">"]
    assert outside == (arrows if scene == "tv-set-up" or scene.startswith("1983") else [])
    for spot in driver.host.easel.hotspots:
        assert scene.startswith("title") or 2 <= spot.cells.column < spot.cells.right <= 30


def check_joystick_reaches_every_hotspot(driver):
    hotspots = driver.host.easel.hotspots
    on_card = [spot for spot in hotspots if spot.is_on_card and not spot.mouse_only]
    reached = [joystick.focused(hotspots, None), *on_card[:1]]  # left leads to the pointer
    for spot in reached:
        for stick in (Stick.LEFT, Stick.RIGHT, Stick.UP, Stick.DOWN):
            if (found := joystick.neighbour(hotspots, spot, joystick.STEPS[stick])) not in [
                *reached,
                None,
            ]:
                reached.append(found)
    assert {spot.cells for spot in reached} == {
        spot.cells for spot in hotspots if not spot.mouse_only
    }
