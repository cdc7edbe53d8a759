"""Roll Five on a TI-99/4A, and the console and television that show it.

The names in `__all__` are public. All else in the package is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ti99roll.basic.cartridge import Basic
    from ti99roll.dice.games import DiceGames
    from ti99roll.machine.cartridge import Cartridge
    from ti99roll.machine.chips.colours import PALETTE
    from ti99roll.machine.chips.vdp import Vdp
    from ti99roll.machine.console import Console
    from ti99roll.machine.play import play
    from ti99roll.machine.television.television import Television
    from ti99roll.viewer.screen_file import load_screen

__all__ = [
    "PALETTE",
    "Basic",
    "Cartridge",
    "Console",
    "DiceGames",
    "Television",
    "Vdp",
    "load_screen",
    "play",
]

# Each name is imported on first use, because pytest loads this package into every run of every
# project beside which it is installed.
_HOMES = {
    "PALETTE": "machine.chips.colours",
    "Basic": "basic.cartridge",
    "Cartridge": "machine.cartridge",
    "Console": "machine.console",
    "DiceGames": "dice.games",
    "Television": "machine.television.television",
    "Vdp": "machine.chips.vdp",
    "load_screen": "viewer.screen_file",
    "play": "machine.play",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
