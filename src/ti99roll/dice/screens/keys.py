"""The keys that many screens share. On the console E and X bear the arrows."""

from ti99roll.machine.chips.keyboard import Key

POINTER_STEPS: dict[int, int] = {Key.UP: -1, ord("E"): -1, Key.DOWN: 1, ord("X"): 1}
SIDEWAYS_STEPS: dict[int, int] = {Key.LEFT: -1, Key.RIGHT: 1}
EDITION_KEY = 133  # CTRL + E
LAPTOP_KEYS: dict[int, int] = {ord("H"): Key.PROCD, ord("U"): Key.REDO}  # for F6 and F8

_NAMED: dict[str, int] = {
    **{"ENTER": Key.ENTER, "SPACE": Key.SPACE, "ALT+=": Key.QUIT, "CTRL+E": EDITION_KEY},
    **{"F3": Key.ERASE, "F6": Key.PROCD, "F7": Key.AID, "F8": Key.REDO, "F9": Key.BACK},
    **{"←": Key.LEFT, "→": Key.RIGHT, "↑": Key.UP, "↓": Key.DOWN},
}


def code_of_key(name: str) -> int | None:
    """By the name that a screen gives it. One such as 1-5 stands for no single key."""
    return _NAMED.get(name, ord(name) if len(name) == 1 else None)
