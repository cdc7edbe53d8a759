"""The public face of the machine, for scripts and tests."""

import weakref

from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.chips.keymap import parse_keys
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import play_keys
from ti99roll.machine.television.standards import Indices
from ti99roll.machine.television.television import Television
from ti99roll.system.values import check_kind, read_argument, read_number

_MOST_FRAMES = 10**9
_PLUGGED_IN: dict[int, Machine] = {}  # by the id of the cartridge


class Console:
    """A TI-99/4A, switched on with a cartridge in it. It has no window, and never waits.

    >>> from ti99roll import Console, DiceGames, Television
    >>> console = Console(DiceGames(game="roll-five", dice="65512"), Television("pal"))
    >>> console.press("2 3 SPACE")
    >>> console.step(60)
    >>> console.text()[0][2:11]
    'SAVED 2 3'
    >>> console.frame().shape
    (294, 284)
    """

    def __init__(self, cartridge: Cartridge, television: Television | None = None) -> None:
        check_parts(cartridge, television)
        self._machine = _PLUGGED_IN[id(cartridge)] = Machine(cartridge, Knobs(television))
        # So that a cartridge can save what it must, when the console is dropped or Python ends.
        weakref.finalize(self, _unplug, self._machine, id(cartridge))

    def press(self, keys: str) -> None:
        """Press keys, named as for `--keys`. Each waits until the cartridge is no longer busy."""
        check_kind("keys", keys, str, 'names between spaces, such as "2 3 SPACE"')
        play_keys(self._machine, read_argument("keys", parse_keys, keys))

    def step(self, frames: int = 1) -> None:
        """Let frames pass."""
        for _ in range(read_argument("frames", read_number, frames, 0, _MOST_FRAMES)):
            self._machine.step()

    def frame(self) -> Indices:
        """What the television shows, as a new array with one colour index a dot."""
        return self._machine.frame().copy()

    def text(self) -> list[str]:
        """The screen's 24 rows. A cell that is neither empty nor a character reads as #."""
        return self._machine.text()

    @property
    def vdp(self) -> Vdp:
        """The video chip, with the present screen in it."""
        return self._machine.vdp


def check_parts(cartridge: object, television: object) -> None:
    check_kind("cartridge", cartridge, Cartridge, "an instance of a subclass of Cartridge")
    check_kind("television", television, Television | None, "a Television")
    if id(cartridge) in _PLUGGED_IN:
        raise ValueError("cartridge: it is in another console; make one for each")


def _unplug(machine: Machine, cartridge_id: int) -> None:
    del _PLUGGED_IN[cartridge_id]
    machine.switch_off()
