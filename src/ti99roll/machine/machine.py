"""The console inside its television, stepped a frame at a time. It never reads a clock.

The window, `ti99roll run`, `Console` and the tests all drive this one class.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random
from types import MappingProxyType

from ti99roll.machine.cartridge import BuiltInCartridge, Cartridge, Hardware, PrivateHardware, Slot
from ti99roll.machine.chips.font import FONT, screen_text
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.chips.sound import SoundPlayer, Tune
from ti99roll.machine.chips.speech import SpeechPlayer
from ti99roll.machine.chips.vdp import Vdp, picture_of
from ti99roll.machine.chips.vocabulary import coded
from ti99roll.machine.input_file import MOST_SEED, DiskAnswer
from ti99roll.machine.input_router import InputRouter
from ti99roll.machine.input_writer import InputWriter
from ti99roll.machine.inputs import (
    Click,
    Input,
    Paste,
    Point,
    Press,
    PressCode,
    PushStick,
    Reload,
    Repeater,
    read_pasted,
)
from ti99roll.machine.jobs import Launcher, at_once, in_background
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.notices import Notices, with_notice
from ti99roll.machine.set_keys import Screenshots, SetKeys
from ti99roll.machine.television.standards import (
    Indices,
    Tuning,
    count_lost_dots,
    frame_with_guides,
)
from ti99roll.machine.television.television import backdrop_of
from ti99roll.system.terminal import warn
from ti99roll.system.values import check_kind, read_argument


class Machine:
    """Takes keys, clicks and frames for a cartridge, and gives back its picture and sound."""

    def __init__(
        self,
        cartridge: Cartridge,
        knobs: Knobs,
        is_live: bool = False,
        launch: Launcher | None = None,
        bindings: Mapping[PcKey, PcKey] = MappingProxyType({}),
        screenshots: Path | None = None,
        is_repeatable: bool = False,
    ) -> None:
        """A machine that is to record or replay must be `is_repeatable`.

        It then waits for a slow cartridge, and keeps the desktop's news off the screen.
        """
        self.is_repeatable = is_repeatable
        self.knobs = knobs
        self.pixels = knobs.window  # the size of the picture now, for clicks and screenshots
        self.is_on = True
        self.copy_text: Callable[[str], bool] = lambda text: False  # until a window brings its own
        self._is_live = is_live and not is_repeatable
        self._slot = Slot(cartridge)
        self._screenshots = Screenshots(screenshots, self.notify)
        self._sound = SoundPlayer()
        self.speech = SpeechPlayer(keeps_words=not is_live)
        self.notices = Notices()
        self._last_frame: tuple[object, Indices] | None = None  # with all that it was made from
        # Each is called after a frame, with its seconds, and after a key, with 0.
        self.watchers: list[Callable[[float], None]] = []
        set_keys = SetKeys(
            knobs,
            is_repeatable=is_repeatable,
            caption=self._caption,
            hush=self._hush,
            switch_off=self.switch_off,
            save_screenshot=self._save_screenshot,
        )
        self._router = InputRouter(self._slot, set_keys, bindings, self._after_input)
        self._router.switches.is_by_hand = is_live
        self.launch = launch or (in_background if is_live else at_once)
        self.repeater = Repeater()
        self.is_fresh = True  # it has had no input and no frame
        self.is_replaying = False
        self.input_writer: InputWriter | None = None
        self.disk_answers: dict[str, deque[tuple[str, ...]]] = defaultdict(deque)  # of a replay
        # What a cartridge draws as it starts is always the same, for a replay's seed comes later.
        self._random = Random(0)
        self._start()
        self.reseed(Random().randint(0, MOST_SEED) if is_live else 0)

    # The cartridge port

    def insert(self, cartridge: Cartridge) -> None:
        """Set the cartridge aside with its VRAM, and start another."""
        self._slot.insert(cartridge)
        self._clear_notices_and_sound()
        self._start()

    def eject(self) -> None:
        """Go back to the cartridge that was set aside, if there is one."""
        if self._slot.has_guest:
            guest = self._slot.eject()
            self._clear_notices_and_sound()
            guest.stop()  # last, so that a notice which it leaves is seen

    def _clear_notices_and_sound(self) -> None:
        self.notices.clear()
        self.knobs.shows_guides = False
        self._hush()

    def _start(self) -> None:
        switches = self._router.switches
        hardware = Hardware(
            vdp=self._slot.vdp,
            sound=self._sound,
            font=MappingProxyType(FONT),
            held_keys=lambda: switches.held_names,
            joystick=self._router.joystick,
            say=self._say,
            random=self._random,
        )
        if self._built_in:
            hardware = PrivateHardware(
                **vars(hardware),
                speech=self.speech,
                switches=switches,
                as_recorded=self._as_recorded,
                knobs=self.knobs,
                notices=self.notices,
                is_live=self._is_live,
                launch=self.launch,
                switch_off=self.switch_off,
                insert=self.insert,
                eject=self.eject,
                is_guest=self._slot.has_guest,
                notify=self.notify,
                copy_or_save=self._copy_or_save,
            )
        self.cartridge.start(hardware)

    def reseed(self, seed: int) -> None:
        """Start `hardware.random` afresh."""
        self.seed = seed
        self._random.seed(seed)

    def _say(self, words: str) -> None:
        check_kind("words", words, str, "text")
        pieces = read_argument("words", coded, words.lower())
        self.speech.cut_off()
        self.speech.say(words, pieces)

    def _as_recorded(self, question: str, words: Iterable[str]) -> tuple[str, ...]:
        recorded = self.disk_answers[question]
        answer = DiskAnswer(question, recorded.popleft() if recorded else tuple(words))
        if self.input_writer:
            self.input_writer.add(answer)
        return answer.words

    @property
    def cartridge(self) -> Cartridge:
        return self._slot.cartridge

    @property
    def _built_in(self) -> BuiltInCartridge | None:
        return self._slot.built_in

    # News for the person

    def notify(self, words: str) -> None:
        """Give news that must be read."""
        if self.is_repeatable:
            warn(words)
            return
        self.notices.show_notice(words)
        self.cartridge.announce(words, must_be_read=True)

    def _copy_or_save(self, text: str) -> bool:
        """Put text on the clipboard. With none, save it beside the screenshots and say where."""
        if self.copy_text(text):
            return True
        self.notices.clear()
        self._screenshots.save_text(text)
        return False

    def _save_screenshot(self) -> None:
        if not self.is_repeatable:
            self.notices.clear()
            self.cartridge.announce("", must_be_read=False)
        self._screenshots.save_picture(self.frame(), self.tuning, self.pixels, self.launch)

    def _caption(self, words: str) -> None:
        """Give news that may be missed."""
        self.notices.show_caption(words)
        self.cartridge.announce(words, must_be_read=False)

    def _hush(self) -> None:
        self._sound.play(())
        self.speech.cut_off()

    # What goes in

    def take(self, given: Input) -> bool:
        """Act on an input, and tell whether holding its key down should repeat it.

        Every input comes through here, so that a recording misses none.
        """
        if not self.is_on:
            return False
        self.is_fresh = False
        if self.input_writer:
            self.input_writer.add(given)
        return self._router.deliver(given)

    def press(self, key: PcKey, alpha_lock: bool = False) -> bool:
        return self.take(Press(key, alpha_lock))

    def press_code(self, code: int) -> bool:
        return self.take(PressCode(int(code)))

    def push_stick(self, switch: Stick, number: int = 1) -> None:
        self.take(PushStick(number, switch))

    def paste(self, clipboard: str) -> None:
        """Have a clipboard's text typed, or else say why none of it is."""
        try:
            text = read_pasted(clipboard)
        except ValueError as error:
            self.notify(f"Nothing was pasted: {error}")
        else:
            self.take(Paste(text))

    def reload_if_saved(self) -> None:
        """Have the cartridge start again if an editor has saved its file. A window asks this."""
        if self._built_in and not self.is_replaying and (rows := self._built_in.saved_rows()):
            self.take(Reload(rows))

    def move_mouse(self, x: float, y: float) -> None:
        """Move the mouse to a pixel of the window."""
        if dot := self._dot_at(x, y):
            self.take(Point(*dot))

    def click(self, x: float, y: float) -> None:
        """Click on a pixel of the window."""
        if dot := self._dot_at(x, y):
            self.take(Click(*dot, may_be_double=True))

    def _dot_at(self, x: float, y: float) -> tuple[int, int] | None:
        dot = self.tuning.dot_at(x, y, self.pixels)
        return dot if dot and 0 <= dot[0] < WIDTH and 0 <= dot[1] < HEIGHT else None

    def is_television_key(self, key: PcKey) -> bool:
        return self._router.is_television_key(key)

    def step(self) -> None:
        self.repeater.end_frame()
        if self.is_on:
            self.is_fresh = False
            if self.input_writer:
                self.input_writer.begin_frame()
            self.notices.tick()
            self.cartridge.step()
            self._slot.vdp.end_frame()
            if not self._built_in:
                self._slot.vdp.catch_up()
            seconds = 1 / self.knobs.frame_rate
            self.speech.let_pass(seconds)
            self._screenshots.announce()
            for watch in self.watchers:
                watch(seconds)

    def _after_input(self) -> None:
        """Draw a cartridge that may read VRAM, so it finds the same whether or not anyone looks."""
        if not self._built_in:
            self.cartridge.draw(self._slot.vdp)
        for watch in self.watchers:
            watch(0)

    def switch_off(self) -> None:
        """Take no more input. The last picture can still be looked at."""
        if self.is_on:
            self.is_on = False
            if self.input_writer:
                self.input_writer.close()
            for cartridge in self._slot.all_cartridges:
                cartridge.stop()

    # What comes out

    @property
    def busy(self) -> bool:
        """Whether something is under way, so that the machine is not waiting for a person."""
        return self.is_on and self.cartridge.busy

    @property
    def is_at_rest(self) -> bool:
        """Whether frames may pass a few at a time, with nothing lost to the eye or the ear."""
        is_timing = self.notices.lines or self.speech.is_speaking
        return bool(self._built_in and self._built_in.is_at_rest) and not is_timing

    @property
    def takes_text(self) -> bool:
        return self.cartridge.takes_text

    @property
    def takes_signs(self) -> bool:
        return self._router.takes_signs

    @property
    def takes_pastes(self) -> bool:
        return bool(self._built_in and self._built_in.is_basic)

    @property
    def has_alpha_lock(self) -> bool:
        return bool(self._built_in and self._built_in.has_alpha_lock)

    @property
    def is_by_hand(self) -> bool:
        return self._router.switches.is_by_hand

    @property
    def title(self) -> str:
        return self.cartridge.title

    @property
    def tuning(self) -> Tuning:
        """How the set is tuned for `frame`. Under the guides, overscan is marked and not cut."""
        tuning = self.knobs.tuning
        return tuning._replace(overscan=0) if self.knobs.shows_guides else tuning

    @property
    def vdp(self) -> Vdp:
        """The video chip, brought up to date."""
        self.cartridge.draw(self._slot.vdp)
        return self._slot.vdp

    def frame(self) -> Indices:
        """Return what the television shows: the very same array for as long as nothing changes."""
        vdp, tuning, built_in = self.vdp, self.knobs.tuning, self._built_in
        set_shows_notices = self._is_live and built_in and not built_in.draws_notices
        notice = self.notices.notice_lines if set_shows_notices else ()
        caption = built_in.caption if built_in else ()
        sources = (vdp, self._slot.vdp.writes, tuning, self.knobs.shows_guides, notice, caption)
        if self._last_frame is None or self._last_frame[0] != sources:
            picture = with_notice(self._picture(vdp), caption, at_top=True)
            picture, backdrop = with_notice(picture, notice), backdrop_of(vdp)
            if self.knobs.shows_guides:
                frame = frame_with_guides(picture, backdrop, tuning)
            else:
                frame = tuning.frame(picture, backdrop)
            self._last_frame = sources, frame
        return self._last_frame[1]

    def frame_without_guides(self) -> Indices:
        vdp = self.vdp
        return self.knobs.tuning.frame(self._picture(vdp), backdrop_of(vdp))

    def _picture(self, vdp: Vdp) -> Indices:
        return self._built_in.picture(vdp) if self._built_in else picture_of(vdp)

    def text(self) -> list[str]:
        """Read the screen's 24 rows back from VRAM."""
        if self._built_in:
            return self._built_in.read_screen(self.vdp)
        return screen_text(self.vdp, self.cartridge.characters)

    def take_tune(self) -> Tune | None:
        """Return the sound that has begun since the last call, which cuts off the one before."""
        if (sounds := self._sound.take()) is None:
            return None
        return Tune(sounds, self.knobs.frame_rate, self.knobs.loudness)

    def lost_dots(self) -> int:
        vdp = self.vdp
        picture = self._picture(vdp)
        return count_lost_dots(picture, backdrop_of(vdp), self.knobs.tuning)

    @property
    def cell_lines(self) -> list[int]:
        return self._built_in.cell_lines if self._built_in else []

    def source_of(self, line: int) -> str:
        return self._built_in.source_of(line) if self._built_in else ""
