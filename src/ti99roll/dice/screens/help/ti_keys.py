"""The TI's own keyboard, on which a PC key lights the keys that it presses."""

from functools import partial

from ti99roll.dice.screens.drawing.canvas import THIN, Canvas, Hotspot
from ti99roll.dice.screens.drawing.parts import draw_page
from ti99roll.dice.screens.help.key_caps import LEGENDS, draw_keyboard, key_name
from ti99roll.dice.screens.stack import Host, Screen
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


class TiKeys(Screen):
    help_topic = ""
    needs_bitmap = takes_every_key = True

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
        code = scan(self._lit)
        prompt = f"{{F9}} {'AGAIN' if code == Key.BACK else 'TWICE'} GOES BACK"
        draw_page(canvas, "THE TI'S KEYS", "", prompt)
        canvas.hotspots[0] = canvas.hotspots[0]._replace(action=self.host.close, is_home=True)
        for key, area in draw_keyboard(canvas, self._lit):
            canvas.hotspots.append(Hotspot(area, partial(self._touch, key), repeats=True))
        if self._lit:
            in_order = sorted(self._lit, key=lambda key: (key not in _MODIFIERS, key))
            canvas.centred(154, "+".join(map(key_name, in_order))[-28:])
            canvas.centred(167, "NO CODE ALONE" if code is None else _meaning(code), THIN)
        else:
            canvas.centred(154, "PRESS ANY KEY TO SEE IT HERE")
            canvas.centred(167, "ALT IS FCTN. F1 IS FCTN+1", THIN)


def _meaning(code: int) -> str:
    names: dict[int, str] = {**LEGENDS, **_ARROWS, Key.ENTER: "ENTER", Key.SPACE: "SPACE"}
    name = names.get(code, chr(code) if ord("!") <= code <= ord("~") else "")
    return f"{name} IS KEY CODE {code}" if name else f"KEY CODE {code}"
