"""The cartridge port: all that the console asks of a cartridge, and all that it offers one."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ti99roll.machine.chips.font import screen_text
from ti99roll.machine.chips.keyboard import Key, Switches
from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.chips.sound import SoundPlayer
from ti99roll.machine.chips.speech import SpeechPlayer
from ti99roll.machine.chips.vdp import ClockedVdp, Vdp, picture_of
from ti99roll.machine.input_file import Setup
from ti99roll.machine.jobs import Launcher
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.notices import Notices
from ti99roll.machine.television.standards import Indices
from ti99roll.system.terminal import warn

# A cartridge may assign to a default, or override it with a property. Only one can be declared.
if TYPE_CHECKING:
    from builtins import property as default
else:
    from functools import cached_property as default

_KEY_OF_SWITCH = {
    "left": Key.LEFT,
    "right": Key.RIGHT,
    "up": Key.UP,
    "down": Key.DOWN,
    "fire": Key.ENTER,
}


@dataclass(frozen=True, kw_only=True)
class Hardware:
    """What any cartridge is plugged into."""

    vdp: Vdp
    sound: SoundPlayer
    font: Mapping[str, bytes]  # the console's characters, eight bytes each
    held_keys: Callable[[], frozenset[str]]  # such as "A", "SPACE" and "LEFT"
    joystick: Callable[[int], frozenset[str]]  # the closed switches of joystick 1 or 2
    say: Callable[[str], None]  # speaks words of the vocabulary, and cuts off the last
    random: Random  # a recording keeps its seed, which is always 0 within `start`


@dataclass(frozen=True, kw_only=True)
class PrivateHardware(Hardware):
    """What a `BuiltInCartridge` is plugged into. None of these is part of the public API."""

    speech: SpeechPlayer
    switches: Switches
    # Told a question and the disk's answer. It gives that back, or in a replay the one recorded.
    as_recorded: Callable[[str, Iterable[str]], tuple[str, ...]]
    knobs: Knobs
    notices: Notices
    is_live: bool  # frames pass in real time, so nothing may hold one up
    launch: Launcher  # runs slow work, off the frame loop if there is one
    switch_off: Callable[[], None]
    insert: Callable[["Cartridge"], None]  # another takes over, until it ejects itself
    eject: Callable[[], None]  # it does nothing to the first cartridge
    is_guest: bool  # it was inserted, and so has another to go back to
    notify: Callable[[str], None]  # shows a notice, and tells the cartridge of it
    copy_or_save: Callable[[str], bool]  # True if the clipboard took the text; or else a file does


class Cartridge:
    """A program for the console. Subclass it, and override only what you need.

    This one steps through the backdrop's colours, one for each key:

    >>> from ti99roll import Cartridge, Console
    >>> class Colours(Cartridge):
    ...     colour = 4
    ...     def press(self, code):
    ...         self.colour = (self.colour + 1) % 16
    ...     def draw(self, vdp):
    ...         vdp.write_register(7, self.colour)
    >>> console = Console(Colours())
    >>> console.press("SPACE SPACE")
    >>> int(console.frame()[0, 0])
    6
    """

    @default
    def title(self) -> str:
        """The window's title."""
        return type(self).__name__

    @default
    def busy(self) -> bool:
        """Whether something is under way that a script's next key should wait for."""
        return False

    @default
    def repeating_keys(self) -> Collection[int]:
        """The codes that come again and again while their key is held."""
        return (Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN)

    @default
    def takes_text(self) -> bool:
        """Whether a person is typing words, so that keys follow the PC's own layout."""
        return False

    @default
    def characters(self) -> Mapping[bytes, str]:
        """Patterns of your own that should read back as text, beside the console's font."""
        return MappingProxyType({})

    def start(self, hardware: Hardware) -> None:
        """The console is switched on, with VRAM and the registers all zero."""

    def stop(self) -> None:
        """The console is switched off."""

    def step(self) -> None:
        """One frame passes: a 60th of a second on NTSC, and a 50th on PAL."""

    def draw(self, vdp: Vdp) -> None:
        """Bring VRAM up to date, for the screen is about to be looked at.

        This may come any number of times in a frame, so it must change nothing else.
        """

    def press(self, code: int) -> None:
        """A key goes down. The code is that of CALL KEY in unit 5: ASCII, or 1 to 15 with FCTN."""

    def type_character(self, character: str) -> None:
        """While `takes_text` holds, a character is typed that the TI has no key for."""

    def click(self, column: int, row: int) -> None:
        """The mouse is clicked on one of the 32 x 24 cells."""

    def push(self, switch: str) -> None:
        """The joystick goes "left", "right", "up" or "down", or its button is pressed: "fire".

        Unless you override this, it presses the arrow keys and ENTER.
        """
        self.press(_KEY_OF_SWITCH[switch])

    def announce(self, words: str, must_be_read: bool = False) -> None:
        """The machine has news for the screen, such as "overscan 12%", or "" to withdraw it.

        Unless you override this, news that must be read goes to the terminal.
        """
        if must_be_read:
            warn(words)


class BuiltInCartridge(Cartridge):
    """One of our own cartridges, which asks more of the machine and offers it more.

    It never reads the video chip, so it is drawn only when somebody looks at the screen.
    """

    draws_notices = False  # if it does not, the set lays them over its picture
    is_basic = False  # it takes pastes, and counts its rows, columns and colours from 1

    def start(self, hardware: Hardware) -> None:
        assert isinstance(hardware, PrivateHardware)
        self.start_with(hardware)

    def start_with(self, hardware: PrivateHardware) -> None:
        """The console is switched on, and hands over all of its parts."""

    @property
    def is_at_rest(self) -> bool:
        """Whether it only waits, so that a window may doze and then step it many times at once."""
        return False

    @property
    def takes_signs(self) -> bool:
        """Whether a key that types a sign always means that sign. Otherwise `?` is AID."""
        return False

    @property
    def key_meanings(self) -> Mapping[PcKey, PcKey]:
        """PC keys that stand for others in this cartridge."""
        return {}

    @property
    def has_alpha_lock(self) -> bool:
        """Whether it keeps ALPHA LOCK itself, so that Caps Lock is a key to it and not a state."""
        return False

    def press_spare(self, name: str) -> None:
        """A PC key is struck that presses none of the TI's, such as "PAUSE"."""

    @property
    def caption(self) -> tuple[str, ...]:
        """Lines for the set to lay over the top of the picture."""
        return ()

    def saved_rows(self) -> tuple[str, ...] | None:
        """Return what the cartridge's file holds, if an editor has just saved it."""
        return None

    def reload(self, rows: tuple[str, ...]) -> None:
        """Start again with what `saved_rows` gave."""

    def paste(self, text: str) -> None:
        """Some text is to be typed. It has only printable ASCII and line feeds."""

    @property
    def state(self) -> str:
        """What `Console.state` says."""
        return "running" if self.busy else "waiting"

    @property
    def error(self) -> str | None:
        """The message with which a program has stopped."""
        return None

    def setup(self) -> Setup:
        """Return what a recording must hold of this cartridge, for a replay to be the same."""
        raise ValueError("the dice games are not recorded in this way: export the game instead")

    def set_up(self, setup: Setup) -> None:
        """Take on a recording's set-up. No frame has passed yet."""

    @property
    def cell_lines(self) -> list[int]:
        """For each of the 768 cells, the BASIC line that filled it, or 0. Empty with no listing."""
        return []

    def source_of(self, line: int) -> str:
        """Return the text of one of those lines, without its number."""
        return ""

    def read_screen(self, vdp: Vdp) -> list[str]:
        """Return the screen's 24 rows as text."""
        return screen_text(vdp, self.characters)

    def picture(self, vdp: Vdp) -> Indices:
        """Return the 256 x 192 picture, which is usually what the chip draws."""
        return picture_of(vdp)


class Slot:
    """Holds the cartridge in play with its video chip, and any that were set aside for it."""

    def __init__(self, cartridge: Cartridge) -> None:
        self._set_aside: list[tuple[Cartridge, ClockedVdp]] = []
        self.cartridge, self.vdp = cartridge, ClockedVdp(cartridge.draw)

    def insert(self, guest: Cartridge) -> None:
        self._set_aside.append((self.cartridge, self.vdp))
        self.cartridge, self.vdp = guest, ClockedVdp(guest.draw)

    def eject(self) -> Cartridge:
        """Go back to the last cartridge that was set aside, and return the guest."""
        guest = self.cartridge
        self.cartridge, self.vdp = self._set_aside.pop()
        return guest

    @property
    def has_guest(self) -> bool:
        return bool(self._set_aside)

    @property
    def built_in(self) -> BuiltInCartridge | None:
        """The cartridge, if it is one of our own."""
        return self.cartridge if isinstance(self.cartridge, BuiltInCartridge) else None

    @property
    def all_cartridges(self) -> list[Cartridge]:
        return [self.cartridge, *(cartridge for cartridge, _ in self._set_aside)]


def source_file_text(program: Any) -> str:
    """Return the text of the file in which a class or function stands, or "" if it has none."""
    try:
        return "".join(inspect.findsource(program)[0])
    except (OSError, TypeError):
        return ""
