"""The stack of screens, and what they share: the services, sound and messages."""

from typing import TypeVar

from ti99roll.dice.screens import joystick, sounds
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.theme import BAD, GOLD, THEMES
from ti99roll.dice.screens.messages import Messages
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.services import Services
from ti99roll.machine.chips.sound import SoundList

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
        self._canvas: Canvas | None = None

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
        self.top.reveal()

    def play(self, sound: SoundList) -> None:
        self.services.hardware.sound.play(sound)

    def say(self, words: str) -> None:
        self.messages.show_caption(words, GOLD)

    def refuse(self, reason: str) -> None:
        self.play(sounds.HONK)
        self.messages.show_caption(reason, BAD)

    def canvas(self) -> Canvas:
        """The picture, which is the very same object until `redraw` is called."""
        if self._canvas is None:
            canvas = Canvas(THEMES[self.services.preferences.settings.contrast])
            self.top.draw(canvas)
            self.messages.draw(canvas)
            if self.uses_joystick and self.top.shows_joystick:
                joystick.draw_focus(canvas, self.focus)
            self._canvas = canvas
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
