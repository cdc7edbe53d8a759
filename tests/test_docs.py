"""The manual's examples run as written, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["commands.md", "coach.md"])
def test_commands(cli, page):
    outcomes = [cli(*shlex.split(line)[1:]) for line in blocks(page, "sh").splitlines()]
    assert {(outcome.status, outcome.err) for outcome in outcomes} == {(0, "")}


def test_the_sample_export_and_settings(cli):
    Path("game.json").write_text(blocks("commands.md", "json"))
    Path("settings.toml").write_text(blocks("commands.md", "toml"))
    outcome = cli("run", "--load", "game.json", "--data-dir", ".", "--keys", "CTRL+Z", "--json")
    assert (outcome.json["standard"], outcome.json["pointer"], outcome.err) == ("pal", "chance", "")


def test_the_golden_frame_example():
    example = {}
    exec(blocks("golden-frames.md", "python"), example)
    with pytest.raises(AssertionError, match="look at"):
        example["test_diamond"]()
    example["test_diamond"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings]
