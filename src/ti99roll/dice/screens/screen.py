"""What every screen has in common: keys, a picture, and an animation."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from ti99roll.dice.screens.drawing.canvas import Canvas

if TYPE_CHECKING:
    from ti99roll.dice.screens.edition_1983.page import Page
    from ti99roll.dice.screens.host import Host

# An animation: it changes its screen, then yields the number of frames to wait.
Script = Iterator[int]


class Screen(ABC):
    help_topic = "menus"  # empty where AID has nothing to show
    takes_text = False  # letters are being typed, so no key binding applies
    shows_joystick = True  # with markers around the hotspot that it would fire
    takes_every_key = False  # even AID and CTRL + E
    repeating_keys: Collection[int] = ()

    def __init__(self, host: "Host") -> None:
        self.host = host
        self._script: Script | None = None
        self._wait = 0.0

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @property
    def is_in_cells(self) -> bool:
        """Whether it belongs to a 1983 edition just now, and so is drawn by `draw_cells`."""
        return False

    def draw_cells(self, page: "Page") -> None:
        raise NotImplementedError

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

    def nudge(self, step: int) -> None:
        """The joystick went left or right, with no hotspot to go to."""
        self.host.focus = None

    @property
    def busy(self) -> bool:
        """Whether something will happen without a person."""
        return self.is_animating

    @property
    def is_animating(self) -> bool:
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
