"""`ti99roll`: the game in its window."""

from argparse import Namespace

from ti99roll.commands.assembly import assemble
from ti99roll.commands.window import open_window


def main(options: Namespace) -> None:
    if options.add_to_menu:
        from ti99roll.commands.menu_entry import add_to_menu  # keeps Pillow out of start-up

        add_to_menu()
        return
    with assemble(options, has_window=True) as (machine, cartridge):
        advice = "`ti99roll run`, which plays the same game and writes text, JSON or pictures"
        open_window(machine, options, advice, dice=cartridge)
