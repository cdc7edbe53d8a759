"""The rules of the house, on every screen: contrast, the safe area and the chip's limits."""

import numpy as np
import pytest

from scenes import SCENES, in_high_contrast
from ti99roll import PALETTE
from ti99roll.dice.screens.drawing.font import Face, character_of_pattern, font_of
from ti99roll.dice.screens.drawing.illustrations import LINES_A_PICTURE
from ti99roll.dice.screens.drawing.keys import without_braces
from ti99roll.dice.screens.help import help_pages
from ti99roll.machine.chips.planes import cell_patterns, draw_plane
from ti99roll.machine.chips.registers import Registers
from ti99roll.system.assets import asset_text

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


def check(driver, scene, least_contrast):
    cells = dict(lettered_cells(driver))
    assert len(cells) > 20
    assert {place: ratio for place, ratio in cells.items() if ratio < least_contrast} == {}
    outside = [place for place in cells if not 2 <= place[0] < 30]
    arrows = [(0, row) for row, line in enumerate(driver.lines) if line[0] == ">"]
    assert outside == (arrows if scene == "tv-set-up" or scene.startswith("1983") else [])
    for spot in driver.host.picture().hotspots:
        assert scene.startswith("title") or 2 <= spot.cells.column < spot.cells.right <= 30


@pytest.mark.parametrize("scene", SCENES)
def test_text_stands_out_and_keeps_to_the_safe_area(start, scene):
    check(SCENES[scene](start), scene, 4.5)


@pytest.mark.parametrize("scene", [scene for scene in SCENES if "highest" not in scene])
def test_high_contrast_is_seven_to_one(start, scene):
    check(in_high_contrast(SCENES[scene])(start), scene, 7)


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("drop", range(3))
def test_every_letter_reads_back_as_itself(face, drop):
    signs = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!%'()+,-./:=>?x"
    assert "".join(character_of_pattern()[font_of(face, drop)[sign]] for sign in signs) == signs


@pytest.mark.parametrize("game", ["roll-five", "poker"])
def test_tumbling_dice_keep_to_the_safe_area(start, game):
    table = start(f"--game {game}").press("SPACE" if game == "roll-five" else "ENTER", wait=False)
    pictures = set()
    while table.table.is_animating:
        picture = table.frames(1).machine.vdp.render()
        pictures.add(picture.tobytes())
        assert 15 not in picture[:, 240:]
    assert len(pictures) > 12


def test_the_border_never_flashes(start, data):
    (data / "settings.toml").write_text('speed = "none"')
    game = start("--game roll-five --players " + "cpu:novice," * 3 + "cpu:novice", wait=False)
    borders = [game.frames(1).machine.frame()[0, 0] for _ in range(70)]
    changes = np.flatnonzero(np.diff(borders))
    assert len(changes) >= 2
    assert np.diff(changes).min() >= 20


def test_every_help_page_fits():
    headings = [line for line in asset_text("help.txt").splitlines() if line.startswith("= ")]
    for topic in {topic for line in headings for topic in line[2:].split(":")[0].split()}:
        for title, lines in help_pages(topic):
            words = [without_braces(line).rstrip("]") for line in lines if line[:1] != "@"]
            assert len(words) + LINES_A_PICTURE * (len(lines) - len(words)) <= 10, title
            assert max(map(len, words)) <= 28, title
