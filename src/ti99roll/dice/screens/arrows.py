"""The keys that move a pointer, and which way. On the console E and X bear the arrows."""

from ti99roll.machine.chips.keyboard import Key

POINTER_STEPS: dict[int, int] = {Key.UP: -1, ord("E"): -1, Key.DOWN: 1, ord("X"): 1}
SIDEWAYS_STEPS: dict[int, int] = {Key.LEFT: -1, Key.RIGHT: 1}
