"""The public face of the machine, for scripts and tests."""

import weakref
from collections.abc import Iterable
from functools import partial

from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.keymap import PcKey, parse_keys, read_typed
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.chips.sound import Pcm
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.losses import LossWatch, LostCell
from ti99roll.machine.machine import Machine
from ti99roll.machine.mixer import Mixer
from ti99roll.machine.script import Repeater, play_actions, play_keys, typing_of
from ti99roll.machine.television.standards import Indices
from ti99roll.machine.television.television import Television
from ti99roll.system.values import check_kind, read_argument, read_choice, read_number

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
        self._machine = _PLUGGED_IN[id(cartridge)] = _Bench(cartridge, Knobs(television))
        # So that a cartridge can save what it must, when the console is dropped or Python ends.
        weakref.finalize(self, _unplug, self._machine, id(cartridge))
        self._losses = LossWatch(self._machine)

    def press(self, keys: str) -> None:
        """Press keys, named as for `--keys`. Each waits until the cartridge is no longer busy."""
        play_keys(self._machine, _read_keys(keys))

    def type(self, text: str) -> None:
        """Type each character as it is, and a line feed as ENTER. Each waits as for `press`."""
        check_kind("text", text, str, "text")
        typed = read_argument("text", read_typed, text)
        play_actions(self._machine, typing_of(self._machine, typed))

    def hold(self, keys: str) -> None:
        """Put keys down until they are released. No frame passes, so follow it with `step`."""
        for key in _read_keys(keys):
            self._machine.hold(key)

    def release(self, keys: str | None = None) -> None:
        """Let go of these keys, or of all."""
        self._machine.release(self._machine.held if keys is None else _read_keys(keys))

    def push(self, switch: str) -> None:
        """The joystick's "left", "right", "up", "down" or "fire". It waits as `press` does."""
        stick = Stick(read_argument("switch", read_choice, switch, list(Stick)))
        play_actions(self._machine, [partial(self._machine.push_stick, stick)])

    def click(self, column: int, row: int) -> None:
        """Click in the middle of a cell, counted from 0. It waits as `press` does."""
        column = read_argument("column", read_number, column, 0, WIDTH // 8 - 1)
        row = read_argument("row", read_number, row, 0, HEIGHT // 8 - 1)
        play_actions(self._machine, [partial(self._machine.click_cell, column, row)])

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

    def samples(self) -> Pcm:
        """The sound and speech of the frames passed since the last call: int16 at 44,100 Hz."""
        return self._machine.mixer.take()

    def lost_dots(self) -> int:
        """How many dots this television hides that would have stood out from the backdrop."""
        return self._machine.lost_dots()

    def ever_lost(self) -> list[LostCell]:
        """Each cell of which this television has hidden dots in any frame, as in `--json`."""
        return self._losses.ever_lost()

    @property
    def vdp(self) -> Vdp:
        """The video chip, with the present screen in it."""
        return self._machine.vdp


class _Bench(Machine):
    """The machine, with what a window would add to each frame: keys that repeat, and a mixer."""

    def __init__(self, cartridge: Cartridge, knobs: Knobs) -> None:
        super().__init__(cartridge, knobs)
        self.mixer, self._repeater = Mixer(), Repeater()
        self.held: set[PcKey] = set()

    def hold(self, key: PcKey) -> None:
        if key not in self.held:
            self.held.add(key)
            self._repeater.stop()
            if self.press(key):
                self._repeater.start(partial(self.press, key), lambda: key in self.held)
            self.hold_keys(self.held, alpha_lock=False)

    def release(self, keys: Iterable[PcKey]) -> None:
        self.held = self.held.difference(keys)
        self.hold_keys(self.held, alpha_lock=False)

    def step(self) -> None:
        self._repeater.end_frame()
        super().step()
        self.mixer.record(self, 1 / self.tuning.standard.frame_rate)


def _read_keys(keys: str) -> list[PcKey]:
    check_kind("keys", keys, str, 'names between spaces, such as "2 3 SPACE"')
    return read_argument("keys", parse_keys, keys)


def check_parts(cartridge: object, television: object) -> None:
    check_kind("cartridge", cartridge, Cartridge, "an instance of a subclass of Cartridge")
    check_kind("television", television, Television | None, "a Television")
    if id(cartridge) in _PLUGGED_IN:
        raise ValueError("cartridge: it is in another console; make one for each")


def _unplug(machine: Machine, cartridge_id: int) -> None:
    del _PLUGGED_IN[cartridge_id]
    machine.switch_off()
