"""Keeps track of the stored frames that tests use, and finds those that no test used.

A test may run in another process, so what it did travels on its report.
"""

from __future__ import annotations  # a project may have a pytest that lacks these types

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pytest

# With any of these options, pytest leaves some tests out.
_SELECTING = ("keyword", "markexpr", "deselect", "lf", "stepwise", "ignore", "ignore_glob")


@dataclass
class FrameLog:
    """The files that one test has touched. They are kept for a rerun, which must fail too."""

    used: list[Path] = field(default_factory=list)
    stored: list[Path] = field(default_factory=list)
    refreshed: list[Path] = field(default_factory=list)  # by --regen-all
    reported: int = 0  # how many of those stored this try has reported
    cause: str = ""  # a line on the BASIC error that a stored frame shows


def is_whole_run(config: pytest.Config, reports: Sequence[pytest.TestReport]) -> bool:
    """Tell whether every test of the files that were named has had its turn."""
    if any(config.getoption(name, None) for name in (*_SELECTING, "setuponly")):
        return False
    failures = sum(report.failed for report in reports)
    has_given_up = 0 < (config.getoption("maxfail") or 0) <= failures
    return not (has_given_up or any("::" in argument for argument in config.args))


def unused_frames(config: pytest.Config, reports: Sequence[pytest.TestReport]) -> list[Path]:
    """List the frames that no test used, but not those that a test may have stopped short of."""
    used = {Path(file) for report in reports for file in getattr(report, "golden_used", ())}
    unfinished = {getattr(report, "golden_unfinished", "") for report in reports} - {""}
    if not used:
        return []
    from ti99roll.golden.files import is_stored_frame  # so that other projects never load numpy

    modules = {(config.rootpath / report.fspath).resolve() for report in reports}
    folders = {module.with_suffix("") for module in modules}
    # Any test might use the other folders, so they count only where all the tests have run.
    others = {
        folder
        for parent in {module.parent for module in modules}
        for folder in parent.glob("test_*")
        if not folder.with_name(f"{folder.name}.py").exists()  # its module has gone
    }
    if not unfinished:
        others |= {file.parent for file in used}
    searched = [(config.invocation_params.dir / argument).resolve() for argument in config.args]
    folders |= {folder for folder in others if any(map(folder.is_relative_to, searched))}
    return sorted(
        file
        for folder in folders
        for file in folder.glob("*.png")
        if file not in used
        and not any(re.fullmatch(pattern, str(file)) for pattern in unfinished)
        and is_stored_frame(file)
    )
