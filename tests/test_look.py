"""The look, beyond what the golden frames' test holds every screen to."""

import numpy as np
import pytest

from house_rules import check_text
from scenes import SCENES, in_high_contrast
from ti99roll.dice.screens.drawing.font import Face, character_of_pattern, font_of
from ti99roll.dice.screens.drawing.illustrations import LINES_A_PICTURE
from ti99roll.dice.screens.drawing.keys import without_braces
from ti99roll.dice.screens.help import help_pages
from ti99roll.system.assets import asset_text


@pytest.mark.parametrize("scene", [scene for scene in SCENES if "highest" not in scene])
def test_high_contrast_is_seven_to_one(start, scene):
    check_text(in_high_contrast(SCENES[scene])(start), scene, 7)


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
