"""The TI's own keyboard, on which a PC key lights the keys that it presses."""

from functools import partial

from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot
from ti99roll.dice.screens.drawing.keyboard import LEGENDS, draw_keyboard, key_name
from ti99roll.dice.screens.drawing.parts import draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import (
    ALPHA_LOCK,
    CTRL,
    FCTN,
    SHIFT,
    Chord,
    Key,
    scan,
    scanned_key,
)

_MODIFIERS = (CTRL, FCTN, SHIFT, ALPHA_LOCK)
_ARROWS: dict[int, str] = {Key.UP: "UP", Key.LEFT: "LEFT", Key.RIGHT: "RIGHT", Key.DOWN: "DOWN"}


class TiKeyboard(Screen):
    help_topic = ""
    takes_every_key = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._switches = host.services.hardware.switches
        self._held = self._switches.held
        self._lit: Chord = frozenset()

    def press(self, code: int) -> None:
        if code == Key.BACK and scan(self._lit) == code:
            self.host.close()
        self._lit = self._switches.struck

    def tick(self) -> bool:
        """A modifier sends no code, so it is watched for."""
        before, self._held = self._held, self._switches.held
        if not self._held - before - {ALPHA_LOCK} or scanned_key(self._held):
            return False
        self._lit = self._held
        return True

    def _touch(self, key: str) -> None:
        """A modifier that is clicked stays down for the next key."""
        waiting = frozenset() if scanned_key(self._lit) else self._lit
        self._lit = waiting ^ {key}

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "THE TI'S KEYS")
        for key, cells in draw_keyboard(canvas, self._lit):
            canvas.hotspots.append(Hotspot(cells, partial(self._touch, key), repeats=True))
        code = scan(self._lit)
        if self._lit:
            in_order = sorted(self._lit, key=lambda key: (key not in _MODIFIERS, key))
            canvas.centred(19, "+".join(map(key_name, in_order))[-28:], WHITE)
            canvas.centred(21, "NO CODE ALONE" if code is None else _meaning(code), GOLD)
        else:
            canvas.centred(19, "PRESS ANY KEY TO SEE IT HERE", WHITE, thin=True)
            canvas.centred(21, "ALT IS FCTN. F1 IS FCTN+1", canvas.theme.dim, thin=True)
        draw_prompt(canvas, "{F9} AGAIN GOES BACK" if code == Key.BACK else "{F9} TWICE GOES BACK")
        canvas.hotspots[-1] = canvas.hotspots[-1]._replace(action=self.host.close, is_home=True)


def _meaning(code: int) -> str:
    names: dict[int, str] = {**LEGENDS, **_ARROWS, Key.ENTER: "ENTER", Key.SPACE: "SPACE"}
    name = names.get(code, chr(code) if ord("!") <= code <= ord("~") else "")
    return f"{name}  CODE {code}".strip()
