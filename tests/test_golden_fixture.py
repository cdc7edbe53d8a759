"""`golden_frame`, in a project of somebody else's."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PIL.ImageSequence import Iterator

from ti99roll import PALETTE
from ti99roll.golden.files import read_frames, write_frames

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
    assert status == 1
    assert "Look at it" in output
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
    assert status == 1
    assert "256 x 192 dots, and the stored one 284 x 243" in output
    assert failure_picture(output).width > 3 * 284


def test_regen_all_refreshes(run):
    run()
    assert "look at each" not in run("pass", "frame()", "--regen-all")[1]
    status, output = run("dots[0, 0] = 2", "frame()", "--regen-all")
    assert status == 0
    assert "test_screen.png" in output.partition("look at each")[2]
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
        ("np.zeros((192, 256, 3), int)", "whole numbers"),
        ("[]", "is empty"),
        ("[frame(), frame() + 16]", "frame 1 has 16"),
        ("[frame(), frame()[1:]]", "frame 1 has another size"),
        ("[Vdp()] * 2", "only its last picture"),
        ("frame()); golden_frame(frame()", "its own name="),
    ],
)
def test_what_is_no_frame_is_refused(run, screen, cause):
    assert re.search(f"Error: .*{cause}", run("pass", screen)[1])


STORED = "test_mine/test_screen.png"
BLINK = "[frame(), frame(), np.ones((192, 256), int), Vdp(), frame()]"


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L"])
def test_an_optimised_file_still_matches_and_still_bites(run, pytester, mode):
    art = f"dots[:9] = 1; dots[3] = {15 if mode == 'L' else 6}"
    run(art)
    with Image.open(pytester.path / STORED) as stored:
        colours = stored.convert("RGB")
    (colours.quantize(4) if mode == "P" else colours.convert(mode)).save(pytester.path / STORED)
    assert run(art)[0] == 0
    assert "1 dot differs" in run(f"{art}; dots[50, 50] = 2")[1]
    assert "1 dot differs" in run(f"{art}; dots[3, 50] = 0")[1]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: Image.new("L", (256, 192), 9).save(file), "not the TI's"),
        (lambda file: file.write_bytes(file.read_bytes()[:120]), "cannot be read"),
        (lambda file: file.write_text("version https://git-lfs"), "cannot be read"),
    ],
)
def test_a_spoilt_file_fails_with_no_advice_to_regenerate(run, pytester, spoil, cause):
    run()
    spoil(pytester.path / STORED)
    status, output = run()
    assert status == 1
    assert cause in output
    assert "-regen" not in output


def test_a_list_is_one_animation_that_keeps_every_frame(run, pytester):
    assert [run("dots[5, 9] = 4", BLINK)[0] for _ in range(2)] == [1, 0]
    assert [file.name for file in pytester.path.glob("test_mine/*")] == ["test_screen.png"]
    with Image.open(pytester.path / STORED) as stored:
        frames = [(each.getpixel((9, 5)), each.getpixel((0, 0))) for each in Iterator(stored)]
        assert (stored.info["loop"], round(stored.info["duration"])) == (0, 17)
    assert frames == [(4, 0), (4, 0), (1, 1), (0, 0), (4, 0)]


@pytest.mark.parametrize(
    ("screen", "words"),
    [
        (
            "[frame(), frame() + 1, frame(), frame() + 2]",
            "2 of 4 frames differ. The first is frame 1",
        ),
        ("[frame()] * 3", "1 of 4 frames differs. The first is frame 3"),
        ("[frame()] * 6", "has 6 frames, and had 4"),
        ("frame()", "has 1 frame, and had 4"),
        ("[frame()[1:]] * 4", "The sizes differ"),
    ],
)
def test_an_animations_failure_names_the_first_frame_and_how_many(run, screen, words):
    run("pass", "np.stack([frame()] * 4)")
    status, output = run("pass", screen)
    assert status == 1
    assert words in output
    assert failure_picture(output).width > 3 * 256


def changing_frames():
    """Some are equal, and some differ only in black for transparent."""
    frames = np.zeros((9, 8, 16), np.uint8)
    frames[2:, 1, 1] = 1
    frames[4:6, 6] = range(16)
    frames[5:8, 0, 15] = 1
    return frames


def test_an_animation_reads_back_exactly_and_is_opaque(tmp_path):
    frames = changing_frames()
    write_frames(frames, tmp_path / "a.png")
    assert read_frames(tmp_path / "a.png", like=frames).tolist() == frames.tolist()
    with Image.open(tmp_path / "a.png") as stored:
        assert "transparency" not in stored.info


def test_a_released_animation_opens():
    file, frames = Path(__file__).parent / "data/golden-animation-1.png", changing_frames()
    assert read_frames(file, like=frames).tolist() == frames.tolist()


def test_a_list_of_rows_is_still_one_frame(run):
    run("dots[1, 2] = 3")
    assert run("dots[1, 2] = 3", "frame().tolist()")[0] == 0


def test_force_regen_stores_what_differs_and_fails_once(run):
    run()
    assert run("pass", "frame()", "--force-regen")[0] == 0
    status, output = run("dots[0, 0] = 2", "frame()", "--force-regen")
    assert status == 1
    assert "Look at it" in output
    assert run("dots[0, 0] = 2")[0] == 0


RERUN = """
from _pytest.runner import runtestprotocol

def pytest_runtest_protocol(item, nextitem):
    runtestprotocol(item, log=False, nextitem=nextitem)
    item._initrequest()
"""


@pytest.mark.parametrize(
    ("conftest", "test"),
    [
        (RERUN, "def test_it(golden_frame): golden_frame(Vdp())"),
        ("", "def test_it(golden_frame): golden_frame(Vdp()); assert 6 * 7 == 41"),
        ("", "def test_it(golden_frame): golden_frame(Vdp()); pytest.skip()"),
        ("", "@pytest.mark.xfail\ndef test_it(golden_frame): golden_frame(Vdp()); assert 0"),
        ("", "@pytest.mark.xfail\ndef test_it(golden_frame): golden_frame(Vdp())"),
        ("", "def test_it(afterwards): pass"),
        ("", "def test_it(beforehand): pass"),
    ],
    ids=["rerun", "fails later", "skips", "xfails", "xpasses", "teardown", "skips in set-up"],
)
def test_a_run_that_stored_a_frame_is_never_green(pytester, conftest, test):
    pytester.makeconftest(conftest)
    pytester.makepyfile(
        "import pytest\nfrom ti99roll import Vdp\n"
        "@pytest.fixture\ndef afterwards(golden_frame): yield; golden_frame(Vdp())\n"
        "@pytest.fixture\ndef beforehand(golden_frame): golden_frame(Vdp()); pytest.skip()\n" + test
    )
    outcome = pytester.runpytest_inprocess("-p", "no:cacheprovider")
    assert outcome.ret == 1
    outcome.stdout.fnmatch_lines(["Stored a new golden frame*", "*test_it.png"])
    assert ("6 * 7" in test) == ("== 41" in outcome.stdout.str())


@pytest.mark.parametrize("selections", [[""], ["0", "1"], ["1", "0"]])
def test_every_id_has_a_file_of_its_own_on_any_disk(pytester, selections):
    ids = ["a", "A", "x" * 260, "x" * 261, "\u03c9" * 40, "\u03c8" * 40]
    pytester.makepyfile(
        test_mine=f"import pytest\n@pytest.mark.parametrize('n', range(6), ids={ids})\n"
        "def test_it(golden_frame, n): golden_frame([[n]], 'b'); golden_frame([[n + 6]], 'B')"
    )
    for skipped in selections:
        left_out = ["--deselect", f"test_mine.py::test_it[{ids[int(skipped)]}]"] if skipped else []
        pytester.runpytest_inprocess(*left_out)
    pytester.runpytest_inprocess().assert_outcomes(passed=6)
    names = {file.name.casefold() for file in pytester.path.glob("test_mine/*")}
    assert len(names) == 12
    assert max(map(len, names)) <= 120


def test_frames_under_their_released_names_are_found(pytester):
    ids = ["A", "x" * 125, "a/b"]
    pytester.mkdir("test_mine")
    for name in ("A", "x" * 125, "a%2Fb"):
        stored = Image.new("P", (1, 1), 7)
        stored.putpalette(bytes(part for colour in PALETTE for part in colour))
        stored.save(pytester.path / f"test_mine/TestAll.test_it[{name}]-one.png")
    pytester.makepyfile(
        test_mine="import pytest\nclass TestAll:\n"
        f"  @pytest.mark.parametrize('n', range(3), ids={ids})\n"
        "  def test_it(self, golden_frame, n): golden_frame([[7]], 'one')"
    )
    pytester.runpytest_inprocess().assert_outcomes(passed=3)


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


# What xdist's workers do up to version 3.8, under `--dist loadgroup`.
LOAD_GROUP = """
def pytest_collection_modifyitems(items):
    for item in items:
        item.__class__ = type("Grouped", (type(item),), {"nodeid": item.nodeid + "@group"})
"""


def test_an_xdist_group_is_no_part_of_a_files_name(run, pytester):
    pytester.makeconftest(LOAD_GROUP)
    run()
    assert [file.name for file in pytester.path.glob("test_mine/*")] == ["test_screen.png"]


def test_a_frame_that_was_stored_with_its_group_is_found(run, pytester):
    run()
    (pytester.path / STORED).rename(pytester.path / "test_mine/test_screen@group.png")
    pytester.makeconftest(LOAD_GROUP)
    assert run()[0] == 0


BASIC_TEST = """
from ti99roll import Basic, Console

def test_it(golden_frame):
    console = Console(Basic.parse({listing!r}))
    console.step(90)
    golden_frame({screen})
"""


@pytest.mark.parametrize("screen", ["console", "console.frame()", "console.vdp", "[console]"])
def test_a_basic_programs_failure_has_its_own_numbers_and_leads_with_its_error(pytester, screen):
    def failure(line):
        listing = f"10 CALL CLEAR\n{line}\n30 GOTO 30"
        pytester.makepyfile(test_mine=BASIC_TEST.format(listing=listing, screen=screen))
        return pytester.inline_run().getfailures()[0].longreprtext

    failure("20 REM")
    words = failure("20 CALL HCHAR(3,7,42)")
    assert "in 1 cell: (row 3, column 7)" in words
    assert "was 4 (light green) and is 2 (black)" in words
    crash = "The BASIC program stopped with * BAD VALUE IN 20\n"
    assert f"AssertionError: {crash}" in failure("20 CALL HCHAR(3,77,42)")
    (pytester.path / "test_mine/test_it.png").unlink()
    assert failure("20 CALL HCHAR(3,77,42)").startswith(crash)


def test_the_guides_are_no_part_of_a_consoles_frame(run):
    console = "console = Console(Cartridge(), Television('pal', 12)); "
    run(console + "return console")
    assert run(console + "console.press('CTRL+G'); return console")[0] == 0


def test_the_difference_lies_in_the_project_until_the_frame_matches(run, pytester):
    picture = pytester.path / "golden-failures" / STORED
    run()
    assert str(picture) in run("dots[0, 0] = 2")[1]
    assert picture.exists()
    run()
    assert not picture.exists()


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        ([], ["kept/old.png", "test_gone/test_it.png", "test_mine/test_renamed.png"]),
        (["-n", "1"], ["kept/old.png", "test_gone/test_it.png", "test_mine/test_renamed.png"]),
        (["test_mine.py"], ["test_mine/test_renamed.png"]),
        (["--runxfail"], ["test_gone/test_it.png", "test_mine/test_renamed.png"]),
        (["--runxfail", "-x"], []),
        (["-k", "test_a"], []),
        (["test_mine.py::test_a"], []),
    ],
)
def test_a_whole_run_lists_the_frames_that_no_test_used(pytester, options, listed):
    pytester.makepyfile(
        test_mine="def test_a(golden_frame): golden_frame([[1]])\n"
        "def test_b(golden_frame, pytestconfig):\n"
        "    assert not pytestconfig.option.runxfail\n"
        "    golden_frame([[1]], 'x'); golden_frame([[1]], path='kept/new.png')"
    )
    used = ["test_mine/test_a.png", "test_mine/test_b-x.png", "kept/new.png"]
    for name in (*used, "kept/old.png", "test_gone/test_it.png", "test_mine/test_renamed.png"):
        write_frames(np.ones((1, 1, 1), np.uint8), pytester.path / name)
    Image.new("RGB", (1, 1)).save(pytester.path / "test_mine/photograph.png")
    outcome = pytester.runpytest_inprocess(*options)
    lines = outcome.stdout.str().partition("no test used")[2].splitlines()
    files = [Path(line).relative_to(pytester.path) for line in lines if line.endswith(".png")]
    assert files == [Path(name) for name in listed]
    assert outcome.ret == ("--runxfail" in options)
