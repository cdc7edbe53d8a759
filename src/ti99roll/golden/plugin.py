"""The part that pytest loads.

It is loaded wherever ti99roll is installed, so it adds no option and imports nothing but pytest
until a test asks for the fixture. `--regen-all` belongs to pytest-regressions.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from ti99roll.golden.checker import GoldenFrames


@pytest.fixture
def golden_frame(request: "pytest.FixtureRequest", tmp_path: Path) -> "GoldenFrames":
    """Compares a Vdp, a Console or an array of colour indices with a stored PNG, exactly.

    Call it as golden_frame(screen), or with name="..." for each of several in one test.
    """
    from ti99roll.golden.checker import GoldenFrames

    test_name = request.node.nodeid.partition("::")[2]
    refreshes = request.config.getoption("regen_all", False)
    golden = GoldenFrames(request.path.with_suffix(""), test_name, tmp_path, refreshes)
    request.node.new_golden_frames = golden.new_files
    return golden


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Fail a test that stored new frames only after its end, so that one run stores them all."""
    if new_files := getattr(item, "new_golden_frames", None):
        names = "\n".join(map(str, new_files))
        pytest.fail(f"Stored a new golden frame. Look at it, then run again:\n{names}", False)
