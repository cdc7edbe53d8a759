"""The stack of screens, and what they share: the services, sound, messages and the easel."""

from typing import TypeVar

from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.theme import BAD, GOLD
from ti99roll.dice.screens.easel import Easel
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
        self.easel = Easel(self)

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
