"""The pytest plugin, which offers the `golden_frame` fixture.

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


class _Written:
    """The files that one test has written. They are kept for a rerun, which must fail too."""

    def __init__(self) -> None:
        self.stored: list[Path] = []
        self.refreshed: list[Path] = []  # by --regen-all
        self.reported = 0  # how many of those stored this try has reported


@pytest.fixture
def golden_frame(request: "pytest.FixtureRequest", tmp_path: Path) -> "GoldenFrames":
    """Compares a Vdp, a Console or an array of colour indices with a stored PNG, exactly.

    Call it as golden_frame(screen), or with name="..." for each of several in one test. A list of
    frames is one animation.
    """
    from ti99roll.golden.checker import GoldenFrames

    written = vars(request.node).setdefault("golden_files", _Written())
    written.reported = 0
    return GoldenFrames(request, tmp_path, written.stored, written.refreshed)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: "pytest.Item") -> Generator[None, Any, None]:
    """Fail a test that stored frames, however it ended. By then it has stored them all."""
    report = (yield).get_result()
    if not (written := getattr(item, "golden_files", None)) or report.when == "setup":
        return
    if report.when == "teardown":
        report.refreshed_golden_frames = [str(file) for file in written.refreshed]
    if unreported := written.stored[written.reported :]:
        written.reported = len(written.stored)
        words = "\n".join([_LOOK, *map(str, unreported)])
        report.longrepr = f"{report.longreprtext}\n\n{words}" if report.failed else words
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    reports = (report for kind in terminalreporter.stats.values() for report in kind)
    files = {file for each in reports for file in getattr(each, "refreshed_golden_frames", ())}
    if files:
        terminalreporter.section("golden frames that changed: look at each", yellow=True)
        terminalreporter.line("\n".join(sorted(files)))
