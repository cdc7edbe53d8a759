"""The top screen's picture on its way to the video chip: a bitmap, or a page of cells."""

from typing import TYPE_CHECKING

from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing import vram
from ti99roll.dice.screens.drawing.canvas import Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.parts import draw_messages
from ti99roll.dice.screens.drawing.theme import THEMES, Theme
from ti99roll.machine.chips.vdp import Vdp

if TYPE_CHECKING:  # the 1983 editions are kept out of start-up
    from ti99roll.dice.screens.edition_1983.page import Page
    from ti99roll.dice.screens.edition_1983.typist import Typist
    from ti99roll.dice.screens.host import Host


class Easel:
    def __init__(self, host: "Host") -> None:
        self._host = host
        self._canvas: Canvas | None = None
        self._page: Page | None = None
        self._typist: Typist | None = None  # while the top screen is in cells
        self._in_vram: Canvas | None = None

    def redraw(self) -> None:
        """Something has changed. The picture is drawn again when it is next wanted."""
        self._canvas = self._page = None
        if not self._host.top.is_in_cells:
            self._typist = None
        elif not self._typist:
            from ti99roll.dice.screens.edition_1983.typist import Typist

            self._typist = Typist(self._theme.ground_of_cells)

    @property
    def hotspots(self) -> list[Hotspot]:
        return (self._drawn_page() if self._typist else self._drawn_canvas()).hotspots

    def show(self, vdp: Vdp) -> None:
        if self._typist:
            self._in_vram = None
            self._typist.display.show(vdp)
        elif (canvas := self._drawn_canvas()) is not self._in_vram:
            self._in_vram = canvas
            vram.show(canvas, vdp)

    @property
    def is_typing(self) -> bool:
        """Cells come a few at a time, and their screen waits for them."""
        return self._typist is not None and self._typist.is_behind(self._drawn_page())

    def type_cells(self, pace: float) -> None:
        if self._typist:
            self._typist.type(self._drawn_page(), pace)

    def _drawn_canvas(self) -> Canvas:
        if self._canvas is None:
            canvas = Canvas(self._theme)
            self._host.top.draw(canvas)
            draw_messages(canvas, self._host.messages.lines)
            if cells := self._joystick_cells(canvas.hotspots):
                joystick.draw_markers(canvas, cells)
            self._canvas = canvas
        return self._canvas

    def _drawn_page(self) -> "Page":
        if self._page is None:
            from ti99roll.dice.screens.edition_1983.page import Page

            page = Page()
            self._host.top.draw_cells(page)
            page.messages([line for line, _ in self._host.messages.lines])
            if cells := self._joystick_cells(page.hotspots):
                page.mark(cells)
            self._page = page
        return self._page

    def _joystick_cells(self, hotspots: list[Hotspot]) -> Cells | None:
        host = self._host
        is_shown = host.uses_joystick and host.top.shows_joystick
        spot = joystick.focused(hotspots, host.focus) if is_shown else None
        return spot.cells if spot else None

    @property
    def _theme(self) -> Theme:
        return THEMES[self._host.services.preferences.settings.contrast]
