"""The pytest plugin, which offers the `golden_frame` fixture.

It is loaded wherever ti99roll is installed, so it adds no option and imports nothing but pytest
until a test asks for the fixture. `--regen-all` and `--force-regen` belong to pytest-regressions.
"""

from collections.abc import Collection, Generator
from typing import TYPE_CHECKING, Any

import pytest

from ti99roll.golden.usage import FrameLog, is_whole_run, unused_frames

if TYPE_CHECKING:
    from ti99roll.golden.checker import GoldenFrames

_STAGES = ("setup", "call", "teardown")
_LOOK = "Stored a new golden frame. Look at it, then run again:"


@pytest.fixture
def golden_frame(request: "pytest.FixtureRequest") -> "GoldenFrames":
    """Compares a Vdp, a Console or an array of colour indices with a stored PNG, exactly.

    Call it as golden_frame(screen), or with name="..." for each of several in one test. A list of
    frames is one animation.
    """
    from ti99roll.golden.checker import GoldenFrames

    log = vars(request.node).setdefault("golden_log", FrameLog())
    log.reported = 0
    return GoldenFrames(request, log)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: "pytest.Item") -> Generator[None, Any, None]:
    """Fail a test that stored frames, however it ended. By then it has stored them all."""
    report, log = (yield).get_result(), getattr(item, "golden_log", None)
    if not report.passed and (log or "golden_frame" in getattr(item, "fixturenames", ())):
        from ti99roll.golden.files import name_pattern

        report.golden_unfinished = name_pattern(item)
    if not log or report.when == "setup":
        return
    if report.when == "teardown":
        report.golden_used = [str(file) for file in log.used]
        report.golden_refreshed = [str(file) for file in log.refreshed]
    if unreported := log.stored[log.reported :]:
        log.reported = len(log.stored)
        words = log.cause + "\n".join([_LOOK, *map(str, unreported)])
        report.longrepr = f"{report.longreprtext}\n\n{words}" if report.failed else words
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)


def pytest_terminal_summary(
    terminalreporter: "pytest.TerminalReporter", exitstatus: int, config: "pytest.Config"
) -> None:
    everything = (report for kind in terminalreporter.stats.values() for report in kind)
    reports = [report for report in everything if getattr(report, "when", "") in _STAGES]
    changed = {file for report in reports for file in getattr(report, "golden_refreshed", ())}
    _list_files(terminalreporter, "golden frames that changed: look at each", changed)
    has_finished = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
    if has_finished and is_whole_run(config, reports):
        unused = unused_frames(config, reports)
        _list_files(terminalreporter, "golden frames that no test used", unused)


def _list_files(terminal: "pytest.TerminalReporter", title: str, files: Collection[object]) -> None:
    if files:
        terminal.section(title, yellow=True)
        terminal.line("\n".join(sorted(map(str, files))))
