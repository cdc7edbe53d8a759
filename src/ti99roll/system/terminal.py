"""What the commands say on standard error, which leaves standard output to their results."""

import contextlib
import re
import sys
from collections import deque
from collections.abc import Callable

_BAR_WIDTH = 30
# Control codes, marks that reverse the writing, line breaks, and bytes that were never text.
_UNSHOWN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)

unread: deque[str] = deque(maxlen=4)  # the last warnings, for an app that has no terminal


class UsageError(Exception):
    """The options cannot be carried out. The message names the cause."""


def harmless(text: str) -> str:
    """Spell out whatever would work the terminal instead of being shown on it."""
    return _UNSHOWN.sub(lambda found: ascii(found[0])[1:-1], text)


def warn(message: str) -> None:
    unread.append(harmless(message))
    _show(f"ti99roll: {harmless(message)}\n")


def _show(text: str) -> None:
    with contextlib.suppress(OSError):  # with nowhere to complain, the work still goes on
        if sys.stderr:
            sys.stderr.write(text)
            sys.stderr.flush()


def progress_bar(label: str) -> Callable[[float], None]:
    """A bar that wipes itself away when full. It is drawn only on a terminal."""
    shown = ""

    def draw(share: float) -> None:
        nonlocal shown
        line = f"{label} [{'#' * int(share * _BAR_WIDTH):.<{_BAR_WIDTH}}] {share:4.0%}"
        if line != shown and sys.stderr and sys.stderr.isatty():
            shown = line
            _show(f"\r{line if share < 1 else ' ' * len(line)}\r")

    return draw
