"""The manual's examples run as written, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from ti99roll import Console

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", ["commands.md", "coach.md", "champion.md", "screen-files.md", "report.md"]
)
def test_commands(cli, page):
    outcomes = [cli(*shlex.split(line)[1:]) for line in blocks(page, "sh").splitlines()]
    assert {(outcome.status, outcome.err) for outcome in outcomes} == {(0, "")}


def test_the_sample_export_and_settings(cli):
    Path("game.json").write_text(blocks("files.md", "json"))
    Path("settings.toml").write_text(blocks("files.md", "toml"))
    outcome = cli("run", "--load", "game.json", "--data-dir", ".", "--keys", "CTRL+Z", "--json")
    assert (outcome.json["standard"], outcome.json["pointer"], outcome.err) == ("pal", "chance", "")


def test_the_golden_frame_example(pytester):
    pytester.makepyfile(blocks("golden-frames.md", "python"))
    pytester.runpytest_inprocess().assert_outcomes(failed=2)
    pytester.runpytest_inprocess().assert_outcomes(passed=2)


def test_the_readmes_path_from_play_to_a_test(cli, pytester):
    shutil.copytree(ROOT / "assets", "assets")
    record, replay, test = [line.split() for line in blocks("../README.md", "sh").splitlines()[-3:]]
    assert cli(*record[1:], "--keys", "1 X", "--speed", 50, "--json").status == 0
    assert cli(*replay[1:]).status == 0
    assert "is lost on a British set" in Path("british.html").read_text(encoding="utf-8")
    assert Path("play.mp4").stat().st_size > 0
    Path(test[1]).write_text(blocks("../README.md", "python"))
    assert "Stored a new golden frame" in str(pytester.runpytest_inprocess(test[1]).stdout)
    pytester.runpytest_inprocess(test[1]).assert_outcomes(passed=2)


@pytest.mark.parametrize("page", ["basic.md", "basic-in-python.md"])
def test_the_basic_examples(pytester, page):
    pytester.makepyfile(blocks(page, "python"))
    assert "Stored a new golden frame" in str(pytester.runpytest_inprocess().stdout)
    pytester.runpytest_inprocess().assert_outcomes(passed=1)


def test_the_basic_commands(cli):
    Path("GAME.BAS").write_text("10 INPUT N$")
    _, *lines = blocks("basic.md", "sh").splitlines()  # the first opens a window
    assert {cli(*shlex.split(line)[1:]).status for line in lines} == {0}


def test_the_examples_of_disks(cli, tmp_path):
    example = {}
    exec(blocks("disks.md", "python"), example)
    example["test_it_remembers"](tmp_path / "disk")
    Path("GAME.BAS").write_text(example["GAME"])
    shutil.make_archive("games", "zip", base_dir="GAME.BAS")
    for line in blocks("disks.md", "sh").splitlines():
        assert cli(*shlex.split(line)[1:]).json["screen"][22].strip() == "PLAY 1"


def test_the_cassette_commands(cli):
    shutil.copytree(ROOT / "assets", "assets")
    outcomes = [cli(*line.split()[1:]) for line in blocks("cassettes.md", "sh").splitlines()]
    assert {(outcome.status, outcome.err) for outcome in outcomes} == {(0, "")}


def test_the_example_of_lost_cells():
    example = {}
    exec(blocks("report.md", "python"), example)
    assert len(example["console"].ever_lost()) == 1


def star_chase():
    example = {"__name__": "example"}
    exec(blocks("cartridges.md", "python"), example)
    console = Console(game := example["StarChase"]())
    assert "PRESS ENTER" in console.text()[12]
    console.press("ENTER")
    return console, game


def test_the_cartridge_example_is_lost_by_doing_nothing_and_says_so():
    console, _ = star_chase()
    console.step(3600)
    assert "RED WINS" in console.text()[9]
    console.samples()
    console.step(60)
    assert console.samples()[22_050:].any()  # when no beep is left, but the voice goes on


def test_the_cartridge_example_is_won_by_flying_at_the_star():
    console, game = star_chase()
    blue = game.saucers[0]
    for _ in range(360):
        way = game.star - blue.place - 10 * blue.speed
        leans = {"LEFT": -way.real, "RIGHT": way.real, "UP": -way.imag, "DOWN": way.imag}
        console.release()
        console.hold(" ".join(["SPACE", *(key for key in leans if leans[key] > 6)]))
        console.step(10)
    assert "BLUE WINS" in console.text()[9]


def test_the_recording_examples(cli, pytester):
    Path("GAME.BAS").write_text('10 INPUT N$\n20 PRINT "HELLO ";N$')
    Path("play.txt").write_text(blocks("recordings.md", "text"))
    _, *lines = blocks("recordings.md", "sh").splitlines()  # the first opens a window
    outcomes = [cli(*shlex.split(line)[1:]) for line in lines]
    assert outcomes[0].status == 0
    assert "HELLO ANN" in "".join(outcomes[1].json["screen"])
    pytester.makepyfile(blocks("recordings.md", "python"))
    assert "Stored a new golden frame" in str(pytester.runpytest_inprocess().stdout)
    pytester.runpytest_inprocess().assert_outcomes(passed=1)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings]
