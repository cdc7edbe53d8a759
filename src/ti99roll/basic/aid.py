"""The page of commands and keys that AID, which is F7, shows at the prompt."""

from ti99roll.basic.effects.clock import Asking
from ti99roll.basic.effects.effects import Effects
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import asset_text

_SETS_OF_CAPITALS, _SETS = range(1, 9), range(1, 13)


def show_aid(effects: Effects) -> Asking[int]:
    """Show the page until a key is struck. Then put the screen back, and return that key."""
    display = effects.display
    codes, lines = bytes(display.codes), list(display.lines)
    display.clear()
    display.backdrop = Colour.BLACK
    for number in _SETS:
        ink = Colour.DARK_YELLOW if number in _SETS_OF_CAPITALS else Colour.WHITE
        display.color(number, ink + 1, Colour.TRANSPARENT + 1)
    for row, text in enumerate(asset_text("aid.txt").splitlines(), start=1):
        display.write(row, 0, text)
    try:
        while (code := effects.keys.take_typed()) is None:
            yield effects.clock.time_of_a_look()
    finally:
        display.codes[:], display.lines[:] = codes, lines
        effects.reset_screen(Colour.CYAN)
    return code
