"""The public face of the machine, for scripts and tests."""

import os
import warnings
import weakref
from pathlib import Path
from typing import NamedTuple, TypeVar

from ti99roll.machine.cartridge import BuiltInCartridge, Cartridge
from ti99roll.machine.chips.keyboard import JOYSTICKS, Stick
from ti99roll.machine.chips.keymap import PcKey, parse_keys, read_typed
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.chips.sound import Pcm
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.input_reader import read_input_file
from ti99roll.machine.inputs import Click, PushStick, Type
from ti99roll.machine.knobs import TELEVISION_SETTINGS, Knobs
from ti99roll.machine.losses import LossWatch, LostCell
from ti99roll.machine.machine import Machine
from ti99roll.machine.mixer import Mixer
from ti99roll.machine.replay import start_replay
from ti99roll.machine.script import Player, Step, parse_steps, run_script
from ti99roll.machine.television.standards import Indices
from ti99roll.machine.television.television import Television
from ti99roll.system.values import check_kind, read_argument, read_choice, read_number

_MOST_FRAMES = 10**9
_PLUGGED_IN: dict[int, Machine] = {}  # by the id of the cartridge
_KEY_NAMES = 'names between spaces, such as "2 3 SPACE"'

_Screen = TypeVar("_Screen", Indices, Vdp)


class BasicScreen(NamedTuple):
    """What a failed golden frame should tell of the BASIC program that drew it."""

    error: str | None


BASIC_SCREENS: dict[int, BasicScreen] = {}  # by the id of each frame or Vdp that is still in use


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
        self._machine = _PLUGGED_IN[id(cartridge)] = _MachineWithMixer(cartridge, Knobs(television))
        self._player, self._was_given_set = Player(self._machine), television is not None
        # So that a cartridge can save what it must, when the console is dropped or Python ends.
        weakref.finalize(self, _unplug, self._machine, id(cartridge))
        self._losses = LossWatch(self._machine)

    def press(self, keys: str) -> None:
        """Press keys, named as for `--keys`. Each waits until the cartridge is no longer busy."""
        check_kind("keys", keys, str, _KEY_NAMES)
        self._play(*read_argument("keys", parse_steps, keys))

    def type(self, text: str) -> None:
        """Type each character as it is, and a line feed as ENTER. Each waits as for `press`."""
        check_kind("text", text, str, "text")
        typed = read_argument("text", read_typed, text)
        self._play(*map(Type, typed))

    def hold(self, keys: str) -> None:
        """Put keys down until they are released. No frame passes, so follow it with `step`."""
        for key in _read_keys(keys):
            self._player.hold(key)

    def release(self, keys: str | None = None) -> None:
        """Let go of these keys, or of all."""
        self._player.release(self._player.held if keys is None else _read_keys(keys))

    def push(self, switch: str, joystick: int = 1) -> None:
        """A joystick's "left", "right", "up", "down" or "fire". It waits as `press` does."""
        stick = Stick(read_argument("switch", read_choice, switch, list(Stick)))
        number = read_argument("joystick", read_number, joystick, min(JOYSTICKS), max(JOYSTICKS))
        self._play(PushStick(number, stick))

    def click(self, column: int, row: int) -> None:
        """Click in the middle of a cell, counted from 0. It waits as `press` does."""
        column = read_argument("column", read_number, column, 0, WIDTH // 8 - 1)
        row = read_argument("row", read_number, row, 0, HEIGHT // 8 - 1)
        self._play(Click(column * 8 + 4, row * 8 + 4))

    def _play(self, *steps: Step) -> None:
        run_script(self._machine, self._player.play(steps))

    def replay(self, path: str | os.PathLike[str], television: Television | None = None) -> None:
        """Play a recording to its end, with its seed, speed and, unless given one, television.

        The console must be new. If the program has changed since, there is a warning.
        """
        check_kind("path", path, str | os.PathLike, "the name of a file")
        check_kind("television", television, Television | None, "a Television")
        if not self._machine.is_fresh:
            raise ValueError("a replay starts from switching on, so it needs a new Console")
        given = {name: getattr(television, name) for name in TELEVISION_SETTINGS if television}
        recording, complaints = read_input_file(Path(path)), list[str]()
        own_set = self._machine.knobs.television
        before = own_set.standard, own_set.overscan
        script = start_replay(self._machine, recording, given, complaints.append)
        if (
            self._was_given_set
            and not television
            and before != (own_set.standard, own_set.overscan)
        ):
            complaints.append("the recording's television is used; to use yours, give it to replay")
        for complaint in complaints:
            warnings.warn(complaint, stacklevel=2)
        run_script(self._machine, script)

    @property
    def state(self) -> str:
        """Whether the cartridge is "waiting" or "running". BASIC may be "ended" or "error" too."""
        if isinstance(cartridge := self._machine.cartridge, BuiltInCartridge):
            return cartridge.state
        return "running" if self._machine.busy else "waiting"

    @property
    def error(self) -> str | None:
        """The message with which a BASIC program has stopped, such as `* BAD VALUE IN 20`."""
        cartridge = self._machine.cartridge
        return cartridge.error if isinstance(cartridge, BuiltInCartridge) else None

    def step(self, frames: int = 1) -> None:
        """Let frames pass."""
        for _ in range(read_argument("frames", read_number, frames, 0, _MOST_FRAMES)):
            self._machine.step()

    def frame(self) -> Indices:
        """What the television shows, as a new array with one colour index a dot."""
        return self._with_basic_error(self._machine.frame().copy())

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
        """Each cell of which this television has hidden dots in any frame, as in `--json`.

        If no frame has had overscan, nothing was checked, and there is a warning.
        """
        cells = self._losses.ever_lost()
        if self._losses.last_still is None:
            warnings.warn(
                "no frame has had overscan, so nothing could be lost;"
                ' give Television("pal", overscan=12) to the Console, or to replay',
                stacklevel=2,
            )
        return cells

    @property
    def vdp(self) -> Vdp:
        """The video chip, with the present screen in it."""
        return self._with_basic_error(self._machine.vdp)

    def _with_basic_error(self, screen: _Screen) -> _Screen:
        """Note BASIC's error beside a screen, so that a golden frame that fails can show it."""
        cartridge = self._machine.cartridge
        if isinstance(cartridge, BuiltInCartridge) and cartridge.is_basic:
            if id(screen) not in BASIC_SCREENS:
                weakref.finalize(screen, BASIC_SCREENS.pop, id(screen))
            BASIC_SCREENS[id(screen)] = BasicScreen(cartridge.error)
        return screen


class _MachineWithMixer(Machine):
    """Mixes the sound of each frame, for `Console.samples`."""

    def __init__(self, cartridge: Cartridge, knobs: Knobs) -> None:
        super().__init__(cartridge, knobs)
        self.mixer = Mixer()

    def step(self) -> None:
        super().step()
        self.mixer.record(self, 1 / self.tuning.standard.frame_rate)


def frame_without_guides(console: Console) -> Indices:
    """Return the frame that is to be kept as a golden one."""
    return console._machine.frame_without_guides()


def _read_keys(keys: str) -> list[PcKey]:
    check_kind("keys", keys, str, _KEY_NAMES)
    return read_argument("keys", parse_keys, keys)


def check_parts(cartridge: object, television: object) -> None:
    """Check the two arguments that `Console` and `play` share."""
    check_kind("cartridge", cartridge, Cartridge, "an instance of a subclass of Cartridge")
    check_kind("television", television, Television | None, "a Television")
    if id(cartridge) in _PLUGGED_IN:
        raise ValueError("cartridge: it is in another console; make one for each")


def _unplug(machine: Machine, cartridge_id: int) -> None:
    del _PLUGGED_IN[cartridge_id]
    machine.switch_off()
