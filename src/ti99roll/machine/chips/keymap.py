"""PC keys, and the TI keys that each one presses."""

import re
import reprlib
from typing import NamedTuple

from ti99roll.machine.chips.keyboard import (
    ALPHA_LOCK,
    BACKSPACE,
    CHORD_OF_CODE,
    CTRL,
    ENTER,
    FCTN,
    SHIFT,
    SPACE,
    Chord,
    Stick,
)

_NAMED_KEYS: dict[str, tuple[str, ...]] = {
    "SPACE": (SPACE,),
    "ENTER": (ENTER,),
    **{"UP": (FCTN, "E"), "LEFT": (FCTN, "S"), "RIGHT": (FCTN, "D"), "DOWN": (FCTN, "X")},
    **{"BACKSPACE": (FCTN, "S", BACKSPACE), "DELETE": (FCTN, "1"), "ESC": (FCTN, "9")},
    **{f"F{number}": (FCTN, str(number % 10)) for number in range(1, 11)},
    # These press no TI key. The first two belong to the window, and the rest are free to bind.
    **dict.fromkeys(("F11", "F12", "TAB", "HOME", "END", "PAGEUP", "PAGEDOWN", "INSERT"), ()),
    **dict.fromkeys(("PAUSE", "CAPSLOCK"), ()),  # which only BASIC obeys
}
# The keys that stand in for each joystick.
STICK_KEYS = {
    1: dict(zip(Stick, ("LEFT", "RIGHT", "UP", "DOWN", "Q"), strict=True)),
    2: dict(zip(Stick, "JKIMY", strict=True)),
}


class PcKey(NamedTuple):
    name: str  # one character, with letters as capitals, or one of the names above
    shift: bool = False
    ctrl: bool = False
    alt: bool = False

    @property
    def is_character(self) -> bool:
        return len(self.name) == 1 and not (self.ctrl or self.alt)


def parse_key(text: str) -> PcKey:
    """Read a name such as "x", "Enter" or "CTRL+P"."""
    *_, name = re.split(r"(?i)^(?:(?:SHIFT|CTRL|ALT|FCTN)\+)*(?=.)", text)
    held = text.removesuffix(name).upper()
    name = name.upper() if name.isascii() else name
    if len(name) != 1 and name not in _NAMED_KEYS:
        raise ValueError(
            f"{reprlib.repr(text)} is not a key. Use one character, SPACE, ENTER, ESC, BACKSPACE,"
            " UP, DOWN, LEFT, RIGHT or F1 to F12, after SHIFT+, CTRL+ or ALT+ if needed"
        )
    return PcKey(name, "SHIFT" in held, "CTRL" in held, "ALT" in held or "FCTN" in held)


def parse_keys(text: str) -> list[PcKey]:
    return [parse_key(name) for name in text.split()]


def read_typed(text: str) -> str:
    """Turn all line ends into line feeds, and refuse other control characters."""
    typed = re.sub(r"\r\n?", "\n", text)
    if control := re.search(r"[\x00-\x09\x0b-\x1f\x7f]", typed):
        raise ValueError(f"{control[0]!r} cannot be typed")
    return typed


def ti_chord(key: PcKey, alpha_lock: bool = False, types_question_mark: bool = False) -> Chord:
    """The switches that a key closes in the console's matrix."""
    if key in (PcKey("F4", alt=True), PcKey("SPACE", alt=True)):  # the desktop's own
        return frozenset()
    if key.name == "?" or key == PcKey("/", shift=True):
        key = PcKey("?" if types_question_mark else "F7")
    is_typed = len(key.name) == 1 and " " <= key.name <= "~"
    chord = CHORD_OF_CODE[ord(key.name.lower())] if is_typed else _NAMED_KEYS.get(key.name, ())
    # A French keyboard needs Shift for its digits, so Shift never changes one.
    shift = key.shift and not key.name.isdigit()
    modifiers = {SHIFT: shift, CTRL: key.ctrl, FCTN: key.alt, ALPHA_LOCK: alpha_lock}
    return frozenset({*chord, *(name for name, down in modifiers.items() if down)})
