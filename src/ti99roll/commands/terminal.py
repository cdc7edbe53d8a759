"""What the commands say on standard error, which leaves standard output to their results."""

import sys
from collections.abc import Callable

_BAR_WIDTH = 30


class UsageError(Exception):
    """The options cannot be carried out. The message names the cause."""


def warn(message: str) -> None:
    print(f"ti99roll: {message}", file=sys.stderr)


def progress_bar(label: str) -> Callable[[float], None]:
    """A bar that wipes itself away when full. It is drawn only on a terminal."""
    shown = ""

    def draw(share: float) -> None:
        nonlocal shown
        line = f"{label} [{'#' * int(share * _BAR_WIDTH):.<{_BAR_WIDTH}}] {share:4.0%}"
        if line != shown and sys.stderr.isatty():
            shown = line
            sys.stderr.write(f"\r{line if share < 1 else ' ' * len(line)}\r")
            sys.stderr.flush()

    return draw
