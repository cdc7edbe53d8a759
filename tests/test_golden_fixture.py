"""`golden_frame`, in a project of somebody else's."""

import re

import pytest
from PIL import Image

from ti99roll import PALETTE

PROJECT = """
import os
import numpy as np
from ti99roll import Cartridge, Console, Television, Vdp

def frame():
    dots = np.zeros((192, 256), np.uint8)
    {change}
    return dots

def test_screen(golden_frame):
    golden_frame({screen})
"""


@pytest.fixture
def run(pytester):
    def run(change="pass", screen="frame()", *options):
        pytester.makepyfile(test_mine=PROJECT.format(change=change, screen=screen))
        outcome = pytester.runpytest_inprocess("-p", "no:cacheprovider", *options)
        return outcome.ret, outcome.stdout.str()

    return run


def failure_picture(output):
    with Image.open(re.search(r"difference: (.*\.png)", output)[1]) as picture:
        return picture.copy()


def test_the_first_run_stores_an_indexed_png_and_fails(run, pytester):
    status, output = run("dots[0, 1] = 7")
    assert (status, "Look at it" in output) == (1, True)
    with Image.open(pytester.path / "test_mine/test_screen.png") as stored:
        assert (stored.mode, stored.size, stored.getpixel((1, 0))) == ("P", (256, 192), 7)
        assert stored.convert("RGB").getpixel((1, 0)) == PALETTE[7]
    assert run("dots[0, 1] = 7")[0] == 0


def test_black_for_transparent_fails_with_its_dots_cells_and_picture(run):
    run()
    status, output = run("dots[17, 39:41] = 1")
    assert status == 1
    assert "2 dots differ, in 2 cells: (column 4, row 2), (column 5, row 2)" in output
    assert "was 0 (transparent) and is 1 (black)" in output
    picture = failure_picture(output)
    assert picture.getpixel((2 * 520 + 2 * 39, 20 + 2 * 17)) == (255, 0, 255)
    assert run()[0] == 0


def test_a_televisions_frame_is_told_in_the_chips_cells(run):
    screen = "Television('pal', 12).frame(Vdp()) | frame()[:1, :246]"
    run("pass", screen)
    assert "(column 1, row 0)" in run("dots[0, 0] = 3", screen)[1]


def test_another_size_fails_with_a_picture(run):
    run("pass", "Console(Cartridge())")
    status, output = run("pass", "Vdp()")
    assert (status, "256 x 192 dots, and the stored one 284 x 243" in output) == (1, True)
    assert failure_picture(output).width > 3 * 284


def test_regen_all_refreshes(run):
    run()
    assert run("dots[0, 0] = 2", "frame()", "--regen-all")[0] == 0
    assert [run("dots[0, 0] = 2")[0], run()[0]] == [0, 1]


def test_one_run_stores_all_of_a_tests_frames(run, pytester):
    several = "frame(), name='a/b'); golden_frame(Vdp(), name='c'"
    assert [run("pass", several)[0] for _ in range(2)] == [1, 0]
    assert len(list(pytester.path.glob("test_mine/*.png"))) == 2


@pytest.mark.parametrize(
    ("screen", "cause"),
    [
        ("'TITLE.TIAP'", "screen must be a Vdp"),
        ("frame() + 16", "0 to 15"),
        ("frame() * 1.0", "whole numbers"),
        ("frame()); golden_frame(frame()", "its own name="),
    ],
)
def test_what_is_no_frame_is_refused(run, screen, cause):
    assert cause in run("pass", screen)[1]


def test_a_stored_file_in_other_colours_fails(run, pytester):
    run()
    Image.new("L", (256, 192)).save(pytester.path / "test_mine/test_screen.png")
    assert "not an indexed PNG" in run()[1]


def test_without_the_extra_other_projects_are_not_disturbed(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.makeconftest("def pytest_addoption(parser): parser.addoption('--regen-all')")
    pytester.makepyfile(
        "import sys\n"
        "def test_light(): assert not {'numpy', 'PIL', 'pygame'} & set(sys.modules)\n"
        "def test_loaded(): assert 'ti99roll.golden.plugin' in sys.modules"
    )
    outcome = pytester.runpytest_subprocess("-p", "ti99roll.golden.plugin", "-W", "error")
    outcome.assert_outcomes(passed=2)
