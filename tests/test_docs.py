"""The manual's examples run as written, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from ti99roll import Console
from ti99roll.machine.desktop import app
from ti99roll.machine.script import parse_steps, play_keys, run_script

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
# A block that follows "`NAME`:" is a file that the reader is to save under that name.
BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# These set up an environment or take minutes. `.ci/run` and the tests of the tools cover them.
NOT_RUN = re.compile(r"python3 tools/\w+\.py +#|python3 tools/check\.py tests/|\.venv/bin/")


class Visit:
    """Stands in for a window, in which somebody presses a few keys and then closes it."""

    def __init__(self, machine, script=(), open_file=None):
        self.machine, self.script = machine, script

    def run(self):
        run_script(self.machine, self.script)
        play_keys(self.machine, parse_steps("1 X ENTER"))


class Reader:
    """Goes down a page, saving its files and running its commands and its Python."""

    def __init__(self, cli, pytester):
        self.cli, self.pytester = cli, pytester
        self.printed = []

    def follow(self, page):
        names = {}
        for file, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
            if file:
                Path(file).write_text(text, encoding="utf-8")
            elif language == "python":
                exec(text, names)
            elif language == "sh":
                for line in text.splitlines():
                    self.type(line)
            elif language == "console":
                command, shown = text.removeprefix("$ ").split("\n", 1)
                assert self.cli(*shlex.split(command)[1:]).out.startswith(
                    shown.removesuffix("...\n")
                )
            else:
                assert language == "text", "an example of a file needs its name"

    def type(self, line):
        match shlex.split(line):
            case ["ti99roll", *words]:
                outcome = self.cli(*words)
                complaints = [row for row in outcome.err.splitlines() if "is a replay" not in row]
                assert (outcome.status, complaints) == (0, []), line
                self.printed.append(outcome.out)
            case ["pytest", file] | ["python3", "tools/check.py", file]:
                first, second = (self.pytester.runpytest_inprocess(file) for _ in range(2))
                assert "Stored a new golden frame" in str(first.stdout)
                second.assert_outcomes(passed=first.parseoutcomes()["failed"])
            case ["python", file]:
                runpy.run_path(file, run_name="__main__")
            case _:
                assert NOT_RUN.match(line)


@pytest.fixture
def reader(cli, pytester, monkeypatch):
    """Works in an empty folder, which has the one file of a clone that the examples name."""
    Path("assets").mkdir()
    shutil.copy(ROOT / "assets" / "ROLLFIVE.BAS", "assets")
    monkeypatch.setattr(app, "App", Visit)
    return Reader(cli, pytester)


def text_of(file):
    return Path(file).read_text(encoding="utf-8")


def saved_as(file, page):
    blocks = BLOCK.findall(text_of(ROOT / "docs" / page))
    return next(text for name, _, text in blocks if name == file)


CHECKED_FURTHER = ("README.md", "basic.md", "files.md", "recordings.md")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.name not in CHECKED_FURTHER and "```" in text_of(page)],
    ids=lambda page: page.name,
)
def test_the_examples_run(reader, page):
    reader.follow(page)


def test_the_readme_leads_from_play_to_a_report_a_test_and_a_video(reader):
    reader.follow(ROOT / "README.md")
    assert "is lost on a British set" in text_of("british.html")
    assert Path("play.mp4").stat().st_size > 0


def test_the_basic_examples_greet_and_save_roll_five(reader):
    reader.follow(ROOT / "docs" / "basic.md")
    assert "HELLO ANN" in "".join(reader.printed)
    saved, shipped = (
        text_of(file).replace(" ", "") for file in ("ROLLFIVE.BAS", "assets/ROLLFIVE.BAS")
    )
    assert saved == shipped


def test_the_sample_export_and_settings(reader, cli):
    reader.follow(ROOT / "docs" / "files.md")
    outcome = cli("run", "--load", "game.json", "--data-dir", ".", "--keys", "CTRL+Z", "--json")
    assert (outcome.json["standard"], outcome.json["pointer"], outcome.err) == ("pal", "chance", "")


def test_the_recording_examples(reader, cli):
    reader.follow(ROOT / "docs" / "recordings.md")
    assert "Look at line 10" in text_of("british.html")
    outcome = cli("basic", "HELLO.BAS", "--replay", "play.txt", "--json")  # the sample recording
    assert "HELLO ANN" in "".join(outcome.json["screen"])
    assert outcome.err == ""


def star_chase():
    example = {"__name__": "example"}
    exec(saved_as("star_chase.py", "python.md"), example)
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings]
