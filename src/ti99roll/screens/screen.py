"""What every screen has in common, and the host through which it reaches the others."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ti99roll.console.colours import Colour
from ti99roll.console.sound import SoundList
from ti99roll.rules.variants import Rules
from ti99roll.screens import sounds
from ti99roll.screens.drawing.canvas import SAFE_WIDTH, Canvas
from ti99roll.screens.drawing.font import transliterate
from ti99roll.screens.jobs import Job
from ti99roll.screens.services import Services

if TYPE_CHECKING:
    from ti99roll.coach.advice import Coach

# An animation: it changes its screen, then yields the number of frames to wait.
Script = Iterator[int]

TITLE_DEPTH, LIST_DEPTH = 1, 2
_CAPTION_FRAMES = 150

_Kind = TypeVar("_Kind", bound="Screen")


class Caption(NamedTuple):
    lines: list[str]
    ink: Colour
    frames: int

    def aged(self) -> "Caption | None":
        return self._replace(frames=self.frames - 1) if self.frames else None


class Screen(ABC):
    help_topic = "menus"  # empty where AID has nothing to show
    takes_text = False  # letters are being typed, so no key binding applies
    repeating_keys: Collection[int] = ()

    def __init__(self, host: "Host") -> None:
        self.host = host
        self._script: Script | None = None
        self._wait = 0.0

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, code: int) -> None:
        """Act on a TI key code. Letters come as capitals."""

    def reveal(self) -> None:  # noqa: B027 - most screens have nothing to do
        """Called whenever this screen comes to the top."""

    def objects_to_quit(self) -> bool:
        """QUIT has been pressed. A screen with something to lose asks first, and returns True."""
        return False

    def nudge(self, step: int) -> None:
        """The joystick went left or right, with no hotspot to go to."""
        self.host.focus = None

    @property
    def busy(self) -> bool:
        """Whether something will happen without a person."""
        return self._script is not None

    def tick(self) -> bool:
        """Let one frame pass, and tell whether the picture changed."""
        if self._script is None:
            return False
        self._wait -= 1
        if self._wait > 0:
            return False
        self._advance()
        return True

    def interrupt(self, code: int | None) -> bool:
        """End the animation ahead of a key or a click, and tell whether that uses it up."""
        self.finish_animation()
        return False

    def finish_animation(self) -> None:
        while self._script is not None:
            self._wait = 0
            self._advance()

    def animate(self, script: Script) -> None:
        self._script, self._wait = script, 0
        self._advance()

    def stop_animation(self) -> None:
        self._script = None

    def _advance(self) -> None:
        while self._script is not None and self._wait <= 0:
            frames = next(self._script, None)
            if frames is None:
                self._script = None
            else:
                self._wait += frames * self.host.services.preferences.pace


class Host:
    """The stack of screens, and what they share: sound, captions and coaches."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.screens: list[Screen] = []
        self.sound: SoundList | None = None  # waiting for the speaker
        self.caption: Caption | None = None  # gone with the next key
        self.notice: Caption | None = None  # stays until it has been read
        self.focus: tuple[int, int] | None = None  # the joystick's cell, once it has left home
        self._coaches: dict[Rules, Job[Coach]] = {}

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
        self.screens, self.focus, self.caption = screens, None, None
        self.top.reveal()

    def play(self, sound: SoundList) -> None:
        self.sound = sound

    def say(self, words: str, ink: Colour = Colour.LIGHT_YELLOW) -> None:
        self.caption = Caption(_wrapped(words.upper()), ink, _CAPTION_FRAMES)

    def refuse(self, reason: str) -> None:
        self.play(sounds.HONK)
        self.say(reason, Colour.LIGHT_RED)

    def notify(self, words: str) -> None:
        """Show something that must be read, for a time that suits its length."""
        lines = ((self.notice.lines if self.notice else []) + _wrapped(words))[-12:]
        self.notice = Caption(lines, Colour.LIGHT_YELLOW, 120 + 70 * len(lines))

    def coach(self, rules: Rules) -> "Job[Coach]":
        """The game's coach, sent for on first need."""
        from ti99roll.coach.advice import Coach  # see Title.press

        if rules not in self._coaches:
            self._coaches[rules] = Job(partial(Coach, rules, self.services.cache))
            self.services.launch(self._coaches[rules])
        return self._coaches[rules]


def _wrapped(words: str) -> list[str]:
    return textwrap.wrap(transliterate(words), SAFE_WIDTH)
