"""Every screen against a stored indexed PNG. `--regen-all` rewrites the files."""

from pathlib import Path

import pytest

from scenes import SCENES
from ti99roll.dice.screens.drawing.parts import without_braces
from ti99roll.dice.screens.help import help_pages
from ti99roll.system.assets import asset_text

GOLDEN = Path(__file__).parent / "golden"


@pytest.fixture
def golden(golden_frame):
    return lambda name, frame: golden_frame(frame, path=GOLDEN / f"{name}.png")


@pytest.mark.parametrize("scene", SCENES)
def test_screen(start, golden, scene):
    driver = SCENES[scene](start)
    golden(scene, driver.machine.frame())
    margins = "".join(line[:2] + line[30:] for line in driver.lines)
    assert scene == "tv-set-up" or set(margins) <= set(" #")


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        ("roll-five-4", "CTRL+O"),
        ("roll-five-4", "CTRL+P"),
        *(
            (scene, "CTRL+P CTRL+O")
            for scene in SCENES
            if scene.endswith(("-1", "-4")) and "help" not in scene
        ),
        ("tv-set-up", "CTRL+P CTRL+O"),
    ],
)
def test_screen_on_another_set(start, golden, scene, keys):
    name = scene + "-pal" * ("+P" in keys) + "-overscan" * ("+O" in keys)
    golden(name, SCENES[scene](start).press(keys).frames(200).machine.frame())


def test_every_help_page_fits():
    headings = [line for line in asset_text("help.txt").splitlines() if line.startswith("= ")]
    for topic in {topic for line in headings for topic in line[2:].split(":")[0].split()}:
        for title, lines in help_pages(topic):
            assert len(lines) <= 18, title
            assert max(len(without_braces(line)) for line in lines) <= 28, title
