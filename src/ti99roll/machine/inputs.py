"""Everything that can be done to the machine, as plain values that `Machine.take` acts on.

All of them pass that one method, so a run can be written down and played again.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from anyascii import anyascii

from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.keymap import PcKey, read_typed

_MOST_PASTED, _LONGEST_PASTED_LINE = 150_000, 1000  # characters, as in a listing
_FRAMES_TO_FIRST_REPEAT, _FRAMES_BETWEEN_REPEATS = 24, 5


class Press(NamedTuple):
    """A PC key is struck."""

    key: PcKey
    alpha_lock: bool = False


class PressCode(NamedTuple):
    """A TI key is struck without the PC's keyboard, as by a pad's button."""

    code: int


class Type(NamedTuple):
    """A character is typed on the TI's own keys, whatever a PC's are bound to."""

    character: str


class Paste(NamedTuple):
    """Text from `read_pasted` is to be typed as fast as the cartridge asks for it."""

    text: str


class HoldKeys(NamedTuple):
    """These keys are down from now on, and no others."""

    keys: frozenset[PcKey] = frozenset()
    alpha_lock: bool = False


class PushStick(NamedTuple):
    """A switch of joystick 1 or 2 closes."""

    number: int
    switch: Stick


class HoldStick(NamedTuple):
    """These switches of a joystick are closed from now on, and no others."""

    number: int
    switches: frozenset[Stick] = frozenset()


class Point(NamedTuple):
    """The mouse moves to a dot."""

    x: int
    y: int


class Click(NamedTuple):
    """The mouse is clicked on a dot."""

    x: int
    y: int
    may_be_double: bool = False


class Reload(NamedTuple):
    """An editor has saved the cartridge's file, which now holds these rows."""

    rows: tuple[str, ...]


class ByHand(NamedTuple):
    """From now on a person strikes the keys, or else a script does."""

    is_person: bool


_KeyInput = Press | PressCode | Type | Paste | HoldKeys
Input = _KeyInput | PushStick | HoldStick | Point | Click | Reload | ByHand


class Delay(Enum):
    """The time that a script lets pass between its inputs."""

    FRAME = auto()
    PAUSE = auto()  # a GIF or a WAV lingers, while the machine stands still


_WINDOW_KEYS = (
    PcKey("Q", ctrl=True),
    PcKey("G", ctrl=True),
    PcKey("F11"),
    PcKey("ENTER", alt=True),
    PcKey("F12"),
)


def is_for_window(given: object) -> bool:
    """Tell whether an input works only the window: its guides, size, screenshots or closing."""
    return isinstance(given, Press) and given.key._replace(shift=False) in _WINDOW_KEYS


def read_pasted(text: str) -> str:
    """Turn a clipboard's text into the characters that the TI has, or refuse all of it."""
    if len(text) > _MOST_PASTED:
        raise ValueError(f"it has over {_MOST_PASTED:,} characters")
    typed = read_typed(anyascii(text).replace("\t", " "))
    if re.search(f"(?m)^.{{{_LONGEST_PASTED_LINE + 1}}}", typed):
        raise ValueError(f"it has a line of over {_LONGEST_PASTED_LINE:,} characters")
    return typed


class Repeater:
    """Repeats the action of one held key or switch at a time."""

    def __init__(self) -> None:
        self._repeat: tuple[Callable[[], object], Callable[[], bool]] | None = None
        self._frames = 0

    def start(self, action: Callable[[], object], is_held: Callable[[], bool]) -> None:
        self._repeat = action, is_held
        self._frames = _FRAMES_TO_FIRST_REPEAT

    def stop(self) -> None:
        self._repeat = None

    def end_frame(self) -> None:
        if not self._repeat:
            return
        action, is_held = self._repeat
        self._frames -= 1
        if not is_held():
            self.stop()
        elif not self._frames:
            self._frames = _FRAMES_BETWEEN_REPEATS
            action()
