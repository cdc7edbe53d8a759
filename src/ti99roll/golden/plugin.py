"""The part that pytest loads.

It is loaded wherever ti99roll is installed, so it adds no option and imports nothing but pytest
until a test asks for the fixture. `--regen-all` and `--force-regen` belong to pytest-regressions.
"""

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ti99roll.golden.checker import GoldenFrames

_LOOK = "Stored a new golden frame. Look at it, then run again:"


class News:
    """What one test has written. It outlasts a rerun, which would match its own first try."""

    def __init__(self) -> None:
        self.stored: list[Path] = []
        self.refreshed: list[Path] = []  # by --regen-all
        self.told = 0  # how many of those stored this try has announced


@pytest.fixture
def golden_frame(request: "pytest.FixtureRequest", tmp_path: Path) -> "GoldenFrames":
    """Compares a Vdp, a Console or an array of colour indices with a stored PNG, exactly.

    Call it as golden_frame(screen), or with name="..." for each of several in one test. A list of
    frames is one animation.
    """
    from ti99roll.golden.checker import GoldenFrames

    news = vars(request.node).setdefault("golden_news", News())
    news.told = 0
    return GoldenFrames(request, tmp_path, news)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: "pytest.Item") -> Generator[None, Any, None]:
    """Fail a test that stored frames, however it ended. By then it has stored them all."""
    report = (yield).get_result()
    if not (news := getattr(item, "golden_news", None)) or report.when == "setup":
        return
    if report.when == "teardown":
        report.refreshed_golden_frames = [str(file) for file in news.refreshed]
    if untold := news.stored[news.told :]:
        news.told = len(news.stored)
        words = "\n".join([_LOOK, *map(str, untold)])
        report.longrepr = f"{report.longreprtext}\n\n{words}" if report.failed else words
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    reports = (report for kind in terminalreporter.stats.values() for report in kind)
    files = {file for each in reports for file in getattr(each, "refreshed_golden_frames", ())}
    if files:
        terminalreporter.section("golden frames that changed: look at each", yellow=True)
        terminalreporter.line("\n".join(sorted(files)))
