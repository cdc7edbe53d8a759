"""The stack of screens, and what they share: the services, sound and messages."""

from typing import TYPE_CHECKING, TypeVar

from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens import joystick, sounds
from ti99roll.dice.screens.drawing.canvas import Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.parts import draw_messages
from ti99roll.dice.screens.drawing.theme import BAD, GOLD, THEMES, Theme
from ti99roll.dice.screens.messages import Messages
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.services import Services
from ti99roll.machine.chips.sound import SoundList

if TYPE_CHECKING:
    from ti99roll.dice.screens.edition_1983.page import Page
    from ti99roll.dice.screens.edition_1983.typist import Typist

# How many screens are on the stack at the title, and at the selection list.
TITLE_DEPTH, LIST_DEPTH = 1, 2

_Kind = TypeVar("_Kind", bound=Screen)


class Host:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.screens: list[Screen] = []
        self.messages = Messages()
        self.focus: tuple[int, int] | None = None  # the joystick's cell, once it has left home
        self.uses_joystick = False  # it was the last thing touched
        self.typist: Typist | None = None  # while the top screen is in cells
        self._picture: Canvas | Page | None = None

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def find(self, kind: type[_Kind]) -> _Kind | None:
        return next((screen for screen in self.screens if isinstance(screen, kind)), None)

    def open(self, screen: Screen, depth: int | None = None) -> None:
        """Put a screen on top, or on the lowest `depth` screens."""
        self._restack([*self.screens[:depth], screen])

    def close(self, depth: int = -1) -> None:
        """Go back one screen, or until `depth` are left."""
        self._restack(self.screens[:depth])

    def _restack(self, screens: list[Screen]) -> None:
        self.screens, self.focus = screens, None
        self.messages.clear_caption()
        if len(screens) <= LIST_DEPTH:  # any game has been left
            self.services.hardware.speech.cut_off()
        self.top.reveal()

    def play(self, sound: SoundList) -> None:
        self.services.hardware.sound.play(sound)

    def say(self, words: str) -> None:
        self.messages.show_caption(words, GOLD)

    def refuse(self, reason: str) -> None:
        self.play(sounds.HONK)
        self.messages.show_caption(reason, BAD)

    def is_in_1983(self, rules: Rules) -> bool:
        return rules.id == RollFive.id and self.services.preferences.settings.edition != "cartridge"

    def picture(self) -> "Canvas | Page":
        """The very same object until `redraw` is called."""
        if self._picture is None:
            self._picture = self._page() if self.top.is_in_cells else self._canvas()
        return self._picture

    def _canvas(self) -> Canvas:
        canvas = Canvas(self._theme)
        self.top.draw(canvas)
        draw_messages(canvas, self.messages.lines)
        if cells := self._joystick_cells(canvas.hotspots):
            joystick.draw_markers(canvas, cells)
        return canvas

    def _page(self) -> "Page":
        from ti99roll.dice.screens.edition_1983.page import Page  # kept out of start-up

        page = Page()
        self.top.draw_cells(page)
        page.messages([line for line, _ in self.messages.lines])
        if cells := self._joystick_cells(page.hotspots):
            page.mark(cells)
        return page

    def _joystick_cells(self, hotspots: list[Hotspot]) -> Cells | None:
        is_shown = self.uses_joystick and self.top.shows_joystick
        spot = joystick.focused(hotspots, self.focus) if is_shown else None
        return spot.cells if spot else None

    @property
    def _theme(self) -> Theme:
        return THEMES[self.services.preferences.settings.contrast]

    def redraw(self) -> None:
        self._picture = None
        if not self.top.is_in_cells:
            self.typist = None
        elif not self.typist:
            from ti99roll.dice.screens.edition_1983.typist import Typist  # kept out of start-up

            self.typist = Typist(self._theme.ground_of_cells)

    # A page of cells comes a few at a time, and its screen waits for them.

    @property
    def is_typing(self) -> bool:
        if not self.typist:
            return False
        page = self.picture()
        return not isinstance(page, Canvas) and self.typist.is_behind(page)

    def type_cells(self, pace: float) -> None:
        if self.typist and not isinstance(page := self.picture(), Canvas):
            self.typist.type(page, pace)
