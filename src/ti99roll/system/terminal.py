"""Warnings and progress bars. They go to standard error, and leave standard output to results."""

import contextlib
import re
import sys
import threading
from collections import deque
from collections.abc import Callable

_BAR = "{l_bar}{bar}| {remaining}"
_STATUS_WIDTH = 32
# Control codes, marks that reverse the writing, line breaks, and bytes that were never text.
_CONTROLS = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)

unread: deque[str] = deque(maxlen=4)  # the last warnings, for an app that has no terminal


class UsageError(Exception):
    """The options cannot be carried out. The message names the cause."""


def escape_controls(text: str) -> str:
    """Spell out the characters that a terminal would obey, such as ESC as `\\x1b`."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def warn(message: str) -> None:
    """Print a message on standard error, and keep it in `unread`."""
    unread.append(escape_controls(message))
    with contextlib.suppress(OSError):  # with nowhere to complain, the work still goes on
        if sys.stderr:
            print(f"ti99roll: {escape_controls(message)}", file=sys.stderr, flush=True)


def shows_progress() -> bool:
    """Tell whether standard error is a terminal, where alone progress is shown."""
    return bool(sys.stderr and sys.stderr.isatty())


def show_status(words: str) -> None:
    """Tell how far work of an unknown length has got, over the last such words. "" wipes them."""
    print(f"\r{words:{_STATUS_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def progress_bar(label: str) -> Callable[[float], None]:
    """Return a function that shows a share of work done, from 0 to 1, as a bar on a terminal.

    The bar appears when it is first given less than 1, and is wiped away at 1.
    """
    if not shows_progress():
        return lambda share: None
    from tqdm import tqdm  # it would add 13 ms to every launch

    tqdm.set_lock(threading.RLock())  # its own is a multiprocessing lock, which we do not need
    bar = None

    def show(share: float) -> None:
        nonlocal bar
        if share < 1:
            if bar is None:
                bar = tqdm(desc=label, total=1, initial=share, leave=False, bar_format=_BAR)
            bar.update(share - bar.n)
        elif bar is not None:
            bar.close()
            bar = None

    return show
