"""Every screen against a stored PNG and the house's rules. `--regen-all` rewrites the files."""

from pathlib import Path

import pytest

from house_rules import (
    check_basic_could_draw_it,
    check_house_rules,
    check_joystick_reaches_every_hotspot,
)
from scenes import SCENES
from scenes.common import GAME_IDS
from ti99roll.dice.settings import Settings

GOLDEN = Path(__file__).parent / "golden"


@pytest.fixture
def golden(golden_frame):
    return lambda name, frame: golden_frame(frame, path=GOLDEN / f"{name}.png")


@pytest.mark.parametrize("scene", SCENES)
def test_screen(start, golden, scene):
    driver = SCENES[scene](start)
    golden(scene, driver.machine.frame())
    if scene == "1983-appearing":
        driver.display.catch_up(pace=0)
    check_house_rules(driver)
    if "1983" in scene:
        check_basic_could_draw_it(driver)
    check_joystick_reaches_every_hotspot(driver)
    driver.host.knobs.change(Settings.contrast, "high")
    driver.display.redraw()
    driver.display.catch_up(pace=0)
    check_house_rules(driver, least_contrast=7)


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        ("roll-five-4", "CTRL+O"),
        ("roll-five-4", "CTRL+P"),
        *((f"{game}-4", "CTRL+P CTRL+O") for game in GAME_IDS),
        ("options", "CTRL+P CTRL+O"),
    ],
)
def test_screen_on_another_set(start, golden, scene, keys):
    name = scene + keys.replace("CTRL+P", "-pal").replace("CTRL+O", "-overscan").replace(" ", "")
    golden(name, SCENES[scene](start).press(keys).frames(200).machine.frame())
