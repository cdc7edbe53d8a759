"""Provides `play`, the public function that runs any cartridge in a window."""

import os
from pathlib import Path

from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.console import check_parts
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.replay import start_recording
from ti99roll.machine.television.television import Television
from ti99roll.system.values import check_kind


def play(
    cartridge: Cartridge,
    television: Television | None = None,
    record: str | os.PathLike[str] | None = None,
) -> None:
    """Open the window on a cartridge, and return when it is closed.

    With no television, the tube is on. The television's keys all work: Ctrl+P, O, T, M and Q, F11
    and F12. No setting is read or saved. With no display, it raises `RuntimeError`.

    `record` names a file in which to keep all that is done, for `Console.replay`.

    >>> from ti99roll import DiceGames, Television, play
    >>> play(DiceGames(game="poker"), Television(standard="pal", overscan=12))
    """
    check_parts(cartridge, television)
    check_kind("record", record, str | os.PathLike | None, "the name of a file")
    from ti99roll.machine.desktop.app import App  # so that only a call loads pygame

    knobs = Knobs(television or Television(tube=True))
    machine = Machine(cartridge, knobs, is_live=True, is_repeatable=record is not None)
    try:
        if record is not None:
            start_recording(machine, Path(record))
        App(machine).run()
    finally:
        machine.switch_off()
