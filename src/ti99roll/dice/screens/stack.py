"""The stack of screens: what each screen does, and the host through which they work together."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import TypeVar

from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.animation import Animation
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.editions.edition import Edition
from ti99roll.dice.screens.messages import Messages
from ti99roll.dice.screens.services import Services
from ti99roll.machine.chips.sound import SoundList

# How many screens are on the stack at the title, and at the selection list.
TITLE_DEPTH, LIST_DEPTH = 1, 2


class Screen(ABC):
    rules: Rules | None = None  # of the game that it is part of
    needs_bitmap = False  # in every edition
    help_topic = "menus"  # empty where AID has nothing to show
    takes_text = False  # letters are being typed, so no key binding applies
    takes_every_key = False  # even AID and CTRL + E
    has_laptop_keys = False  # H is hint and U is undo, for those whose function keys need Fn
    shows_joystick = True  # with markers around the hotspot that it would fire
    follows_mouse = False  # its pointer goes to whatever the mouse is over
    repeating_keys: Collection[int] = ()

    def __init__(self, host: "Host") -> None:
        self.host = host
        self.animation = Animation(host.services.preferences.settings)

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, code: int) -> None:
        """Act on a TI key code. Letters come as capitals."""

    def type_character(self, character: str) -> None:  # noqa: B027 - few screens take text
        """Act on a character that the TI has no key for."""

    def reveal(self) -> None:  # noqa: B027 - most screens have nothing to do
        """Called whenever this screen comes to the top."""

    def objects_to_quit(self) -> bool:
        """QUIT has been pressed. A screen with something to lose asks first, and returns True."""
        return False

    @property
    def busy(self) -> bool:
        """Whether something will happen without a person."""
        return self.animation.is_running

    def tick(self) -> bool:
        """Let one frame pass, and tell whether the picture changed."""
        return self.animation.tick()

    def interrupt(self, code: int | None) -> bool:
        """End the animation ahead of a key or a click, and tell whether that uses it up."""
        self.animation.finish()
        return False


_Kind = TypeVar("_Kind", bound=Screen)


class Host:
    edition: Edition  # that of the top screen, which the display chooses

    def __init__(self, services: Services) -> None:
        self.services = services
        self.screens: list[Screen] = []
        self.messages = Messages()
        self.focus: tuple[int, int] | None = None  # the joystick's dot, once it has left home
        self.uses_joystick = False  # it was the last thing touched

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
        self.messages.show_caption(words)

    def refuse(self, reason: str) -> None:
        self.play(sounds.HONK)
        self.say(reason)
