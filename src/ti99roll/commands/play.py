"""`ti99roll`: the game in its window."""

import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ti99roll.commands.assembly import assemble
from ti99roll.commands.terminal import UsageError
from ti99roll.desktop.app import App
from ti99roll.desktop.window import NoDisplayError, Window
from ti99roll.screens.jobs import Job


def main(options: Namespace) -> None:
    with open_app(options) as app:
        app.run()


@contextmanager
def open_app(options: Namespace) -> Iterator[App]:
    with assemble(options, _in_background, has_window=True) as (machine, first_game):
        try:
            window = Window(machine.preferences.settings.window, options.fullscreen)
        except NoDisplayError as error:
            raise UsageError(
                f"cannot open a window: {error}. Without a display, use `ti99roll run`,"
                " which plays the same game and writes text, JSON or pictures."
            ) from None
        if first_game:
            machine.cartridge.skip_menus(first_game)
        yield App(machine, window)


def _in_background(job: Job[Any]) -> None:
    # A daemon, so that closing the window never waits for the coach.
    threading.Thread(target=job.run, daemon=True).start()
