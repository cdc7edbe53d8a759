"""Provides `play`, the public function that runs any cartridge in a window."""

from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.console import check_parts
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.television import Television


def play(cartridge: Cartridge, television: Television | None = None) -> None:
    """Open the window on a cartridge, and return when it is closed.

    With no television, the tube is on. The television's keys all work: Ctrl+P, O, T, M and Q, F11
    and F12. No setting is read or saved. With no display, it raises `RuntimeError`.

    >>> from ti99roll import DiceGames, Television, play
    >>> play(DiceGames(game="poker"), Television(standard="pal", overscan=12))
    """
    check_parts(cartridge, television)
    from ti99roll.machine.desktop.app import App  # so that only a call loads pygame

    machine = Machine(cartridge, Knobs(television or Television(tube=True)), is_live=True)
    try:
        App(machine).run()
    finally:
        machine.switch_off()
