"""`ti99roll`: the game in its window."""

from argparse import Namespace

from ti99roll.commands.assembly import assemble
from ti99roll.machine.desktop.app import App
from ti99roll.machine.desktop.window import NoDisplayError
from ti99roll.system.terminal import UsageError


def main(options: Namespace) -> None:
    with assemble(options, has_window=True) as (machine, _):
        try:
            App(machine).run()
        except NoDisplayError as error:
            raise UsageError(
                f"{error}. Without a display, use `ti99roll run`,"
                " which plays the same game and writes text, JSON or pictures."
            ) from None
