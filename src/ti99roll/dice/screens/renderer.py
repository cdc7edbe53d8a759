"""Draws the top screen when its picture is wanted, in the edition that it should have."""

from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing.bitmap import CartridgeEdition
from ti99roll.dice.screens.drawing.canvas import Canvas, Edition, Hotspot, spot_under
from ti99roll.dice.screens.drawing.parts import MOST_MESSAGE_LINES, draw_message
from ti99roll.dice.screens.drawing.theme import APRON, THEMES, Theme
from ti99roll.dice.screens.question import draw_question
from ti99roll.dice.screens.stack import Host
from ti99roll.machine.chips.vdp import Vdp


def _edition(name: str, theme: Theme) -> Edition:
    if name == "cartridge":
        return CartridgeEdition(theme)
    from ti99roll.dice.screens.drawing.cells import BasicEdition  # keeps BASIC out of start-up

    return BasicEdition(theme)


class Renderer:
    """Keeps the latest drawing of the top screen, with any question or message over it."""

    edition: Edition  # that of the top screen, from the first `redraw` on

    def __init__(self, host: Host) -> None:
        self._host = host
        self._look: tuple[str, str] | None = None  # the edition's name, and the contrast
        self._canvas: Canvas | None = None

    def redraw(self) -> None:
        """Note that something has changed. The picture is drawn again when it is next wanted."""
        top, settings = self._host.top, self._host.settings
        name = (
            settings.edition
            if self._host.is_plain(top.rules) and not top.needs_bitmap
            else "cartridge"
        )
        if self._look != (name, settings.contrast):
            self._look, theme = (name, settings.contrast), THEMES[settings.contrast]
            self.edition = _edition(name, theme)
        self._canvas = None

    @property
    def hotspots(self) -> list[Hotspot]:
        return self._drawn().hotspots

    def show(self, vdp: Vdp) -> None:
        self._drawn()
        self.edition.show(vdp)

    @property
    def is_behind(self) -> bool:
        """Whether a 1983 edition is still putting its cells up. The screen waits for that."""
        return self.edition.is_slow and bool(self._drawn()) and self.edition.is_behind

    def catch_up(self, pace: float) -> None:
        if self.is_behind:
            self.edition.catch_up(pace)

    def _drawn(self) -> Canvas:
        if self._canvas is None:
            host = self._host
            self._canvas = canvas = self.edition.new_canvas()
            host.top.draw(canvas)
            if host.question:
                draw_question(canvas, host.question)
            hovered = spot_under(canvas.hotspots, host.mouse) if host.mouse else None
            if lines := host.notices.lines[-MOST_MESSAGE_LINES:]:
                draw_message(canvas, lines)
            elif hovered and hovered.tip and not host.question:
                draw_message(canvas, [hovered.tip], APRON)
            if spot := self._marked(canvas.hotspots, hovered):
                canvas.mark(spot.area)
        return self._canvas

    def _marked(self, hotspots: list[Hotspot], hovered: Hotspot | None) -> Hotspot | None:
        """Return what the joystick would fire or the mouse would click, if it needs a mark."""
        host = self._host
        if not host.top.shows_marks:
            return None
        if host.uses_joystick:
            return joystick.focused(hotspots, host.focus)
        has_pointer = hovered and hovered.on_arrival and host.top.follows_mouse
        return None if has_pointer else hovered
