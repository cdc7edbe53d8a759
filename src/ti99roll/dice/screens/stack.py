"""The stack of screens: what a `Screen` is, and the `Host` through which they work together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, TypeVar

from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.question import Question
from ti99roll.dice.session.coaches import Coaches
from ti99roll.dice.session.dealer import Dealer
from ti99roll.dice.settings import Settings
from ti99roll.dice.storage.feat_book import FeatBook
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.sound import SoundList

# An animation, as a generator that yields the number of frames to wait.
Script = Iterator[int]
# A background task, as a generator that is stepped in every frame, whatever screen is on top.
# It yields False to wait for the next frame, or True when it has changed the picture.
Errand = Iterator[bool]

# How many screens are on the stack at the title, and at the selection list.
TITLE_DEPTH, LIST_DEPTH = 1, 2
_TIP_OF_1983_ARROW = 5  # the dot that it reaches, when it stands in column 0


class Services(NamedTuple):
    """The parts of the cartridge that any screen may use."""

    hardware: PrivateHardware
    library: Library
    records: RecordBook
    feats: FeatBook
    settings: Settings
    dealer: Dealer
    coaches: Coaches
    open_basic: Callable[[], None]
    open_today: Callable[[], None]


class Animation:
    """Runs one `Script` at a time, at the speed that the settings ask for."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._script: Script | None = None
        self._wait = 0.0

    @property
    def is_running(self) -> bool:
        return self._script is not None

    def start(self, script: Script) -> None:
        self._script, self._wait = script, 0
        self._advance()

    def stop(self) -> None:
        self._script = None

    def finish(self, until: Callable[[], bool] = lambda: False) -> None:
        """Run to the end with no waiting, or only until something has come about."""
        while self._script is not None and not until():
            self._wait = 0
            self._advance()

    def tick(self) -> bool:
        """Let one frame pass, and tell whether the picture changed."""
        if self._script is None:
            return False
        self._wait -= 1
        if self._wait > 0:
            return False
        self._advance()
        return True

    def _advance(self) -> None:
        while self._script is not None and self._wait <= 0:
            frames = next(self._script, None)
            if frames is None:
                self._script = None
            else:
                self._wait += frames * self._settings.pace


class Screen(ABC):
    """One page of the cartridge. Only the top one is drawn, gets the keys and sees time pass."""

    rules: Rules | None = None  # of the game that it is part of
    needs_bitmap = False  # in every edition
    help_topic = "menus"  # empty where AID has nothing to show
    takes_text = False  # letters are being typed, so no key binding applies
    takes_every_key = False  # even AID and CTRL + E
    has_laptop_keys = False  # H is hint and U is undo, for those whose function keys need Fn
    shows_marks = True  # around the hotspot that the joystick or the mouse is on
    follows_mouse = False  # its pointer goes to whatever the mouse is over
    is_silent = False
    repeating_keys: Collection[int] = ()

    def __init__(self, host: "Host") -> None:
        self.host = host
        self.animation = Animation(host.settings)

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, code: int) -> None:
        """Act on a TI key code. Letters come as capitals."""

    def type_character(self, character: str) -> None:  # noqa: B027 - few screens take text
        """Act on a character that the TI has no key for."""

    def reveal(self) -> None:  # noqa: B027 - most screens have nothing to do
        """Prepare to be seen. It is called whenever this screen comes to the top."""

    def objects_to_quit(self) -> bool:
        """Answer QUIT. A screen with something to lose asks first, and returns True."""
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


class Overlay(Screen):
    """A page for a quick look. Any key that it has no use for goes on to the screen beneath."""

    def __init__(self, host: "Host") -> None:
        super().__init__(host)
        self.has_laptop_keys = host.top.has_laptop_keys

    def close_on(self, code: int, opening_key: int) -> None:
        """Close the page, and pass the key on unless it only meant to go back."""
        self.host.close()
        if code not in (opening_key, Key.ENTER, Key.SPACE, Key.BACK):
            self.host.top.press(code)

    def objects_to_quit(self) -> bool:
        self.host.close()  # so that the table can be seen, if it asks a question
        return False


_Kind = TypeVar("_Kind", bound=Screen)


def has_editions(rules: Rules | None) -> bool:
    return rules is None or rules.id == RollFive.id


class Host:
    """Holds the stack of screens, and handles their sounds, messages and questions."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.settings = services.settings
        self.screens: list[Screen] = []
        self.errands: list[Errand] = []
        self.notices, self.knobs = services.hardware.notices, services.hardware.knobs
        self.question: Question | None = None  # that stands over the top screen
        self.focus: tuple[int, int] | None = None  # the joystick's dot, once it has left home
        self.uses_joystick = False  # it was the last thing touched
        self.mouse: tuple[int, int] | None = None  # its dot, if it has moved since the last key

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
        self.screens, self.focus, self.question = screens, None, None
        self.notices.clear_caption()
        if len(screens) <= LIST_DEPTH:  # any game has been left
            self.services.hardware.speech.cut_off()
        self.top.reveal()

    def run_errands(self) -> bool:
        """Take each errand as far as it can go for now, and tell whether the picture changed."""
        has_changed = False
        for errand in list(self.errands):
            while is_change := next(errand, None):
                has_changed = True
            if is_change is None:
                self.errands.remove(errand)
        return has_changed

    def ask(self, question: Question) -> None:
        self.question = question
        if question.buttons:
            self.focus = None
        else:
            self.play(sounds.HONK)

    def answer(self, is_yes: bool) -> None:
        """Take the question away, if there is one, and after a yes do what it asked about."""
        if self.awaits_answer:
            self.focus = None
        question, self.question = self.question, None
        self.notices.clear_caption()
        if question and is_yes:
            self.play(sounds.BEEP)
            question.on_yes()

    @property
    def awaits_answer(self) -> bool:
        """Whether the top screen stands still for a question."""
        return bool(self.question and self.question.buttons)

    @property
    def is_cautious(self) -> bool:
        """Whether to ask before a likely slip. A script is never asked, as it cannot see."""
        return self.services.hardware.is_live and self.settings.caution

    def is_plain(self, rules: Rules | None) -> bool:
        """Whether a game's screens have the look of 1983. Only Roll Five and the menus can."""
        return self.settings.edition != "cartridge" and has_editions(rules)

    @property
    def loses_1983_arrow(self) -> bool:
        """Whether the television cuts off the pointer of a 1983 edition's table."""
        hidden_dots = self.knobs.tuning.visible.left
        return self.settings.edition != "cartridge" and hidden_dots >= _TIP_OF_1983_ARROW

    def cycle_tutor(self, name: str) -> None:
        """Give a person the next stricter tutor, and say which it is."""
        self.knobs.change(Settings.tutors, self.settings.with_next_tutor(name))
        limit = self.settings.tutors_limit(name)
        self.say(f"tutor: warns when a move loses more than {limit}" if limit else "tutor: off")

    def play(self, sound: SoundList) -> None:
        if not self.top.is_silent:
            self.services.hardware.sound.start(sound)

    def say(self, words: str) -> None:
        self.notices.show_caption(words)

    def refuse(self, reason: str) -> None:
        """Honk, and say why a key did nothing."""
        self.play(sounds.HONK)
        self.say(reason)
