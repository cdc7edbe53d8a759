"""Draws the top screen when its picture is wanted. Here alone is an edition chosen."""

from ti99roll.dice.rules.variants import RollFive
from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot
from ti99roll.dice.screens.drawing.parts import draw_message
from ti99roll.dice.screens.drawing.theme import THEMES
from ti99roll.dice.screens.editions.cartridge.edition import CartridgeEdition
from ti99roll.dice.screens.editions.edition import Edition
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.vdp import Vdp


def has_editions(screen: Screen) -> bool:
    """Roll Five has, and so have the menus that lead to it."""
    return screen.rules is None or screen.rules.id == RollFive.id


class Display:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._look: tuple[str, str] | None = None  # the edition's name, and the contrast
        self._canvas: Canvas | None = None

    def redraw(self) -> None:
        """Something has changed. The picture is drawn again when it is next wanted."""
        top, settings = self._host.top, self._host.services.preferences.settings
        name = settings.edition if has_editions(top) and not top.needs_bitmap else "cartridge"
        if self._look != (name, settings.contrast):
            self._look = name, settings.contrast
            self._host.edition = self._new_edition(*self._look)
        self._canvas = None

    def _new_edition(self, name: str, contrast: str) -> Edition:
        if name == "cartridge":
            return CartridgeEdition(THEMES[contrast])
        from ti99roll.dice.screens.editions.basic.edition import BasicEdition  # not at start-up

        knobs = self._host.services.hardware.knobs
        return BasicEdition(THEMES[contrast], knobs, is_british=name == "1983-uk")

    @property
    def hotspots(self) -> list[Hotspot]:
        return self._drawn().hotspots

    def show(self, vdp: Vdp) -> None:
        self._drawn()
        self._host.edition.show(vdp)

    @property
    def is_behind(self) -> bool:
        """A slow edition's screens wait for it."""
        edition = self._host.edition
        return edition.is_slow and bool(self._drawn()) and edition.is_behind

    def catch_up(self, pace: float) -> None:
        if self.is_behind:
            self._host.edition.catch_up(pace)

    def _drawn(self) -> Canvas:
        if self._canvas is None:
            host = self._host
            self._canvas = canvas = host.edition.new_canvas()
            host.top.draw(canvas)
            if lines := host.messages.lines:
                draw_message(canvas, lines)
            is_shown = host.uses_joystick and host.top.shows_joystick
            if is_shown and (spot := joystick.focused(canvas.hotspots, host.focus)):
                canvas.mark(spot.area)
        return self._canvas
