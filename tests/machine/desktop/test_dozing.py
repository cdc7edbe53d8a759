"""The whole frame loop on a clock of the test's own, as it dozes and wakes."""

import gc
from contextlib import ExitStack

import pygame
import pytest
from pygame.event import Event

from desk import Desk, down, loaded_sdl, recording_desk, stroke, up
from ti99roll.commands.assembly import assemble
from ti99roll.commands.options import parse_options
from ti99roll.commands.run import describe
from ti99roll.dice.cartridge import host_of
from ti99roll.machine.chips.vocabulary import coded
from ti99roll.machine.desktop.app import App
from ti99roll.machine.desktop.pacing import MOST_FRAMES_DOZED, Pacer, wait_for_event
from ti99roll.machine.inputs import Delay

TABLE = ("--game", "roll-five", "--dice", "11346 13356")


class Evening:
    """Runs a desk's loop for so many frames' time, and does each deed at its frame."""

    def __init__(self, desk, frames, deeds=None):
        self.now, self._rate = 0.0, desk.machine.tuning.standard.frame_rate
        self._deeds = sorted({**(deeds or {}), frames: post(Event(pygame.QUIT))}.items())
        self.steps = 0
        self.seen = {}  # the screen's text, by each frame that the loop has woken for
        self._machine, self._frame = desk.machine, None
        desk.machine.watchers.append(self._count)
        desk.app.run(Pacer(lambda: self.now / self._rate, self._sleep, self._sleep_lightly))

    def _count(self, seconds):
        self.steps += seconds > 0

    def _sleep(self, seconds):
        self.seen[round(self.now)] = self._text()
        self.now += seconds * self._rate
        while self._deeds and self._deeds[0][0] <= round(self.now):
            self._deeds.pop(0)[1]()

    def _sleep_lightly(self, seconds):
        if pygame.event.peek((pygame.QUIT, pygame.KEYDOWN, pygame.KEYUP)):
            return
        self.now += seconds * self._rate
        if self._deeds[0][0] <= round(self.now):
            self.now, deed = self._deeds.pop(0)
            deed()

    def _text(self):
        frame = self._machine.frame()
        if frame is not self._frame:
            self._frame, self._words = frame, "\n".join(self._machine.text())
        return self._words

    def woke_for_each(self, first, end):
        return set(range(first, end)) <= set(self.seen)

    def frames_with(self, words):
        return [frame for frame, text in self.seen.items() if words in text]


def post(*events):
    return lambda: [pygame.event.post(event) for event in events]


@pytest.fixture
def open_dice(data):
    with ExitStack() as stack:
        stack.callback(pygame.quit)

        def start(*options):
            parsed = parse_options([*options, "--data-dir", str(data)])
            machine, cartridge = stack.enter_context(assemble(parsed, True, lambda job: job.run()))
            machine.knobs.television.tube = False
            return Desk(machine, cartridge).send(frames=300)

        yield start


def test_a_waiting_table_seldom_wakes_and_misses_no_frame(open_dice):
    evening = Evening(open_dice(*TABLE), 3000)
    assert len(evening.seen) < 3000 / MOST_FRAMES_DOZED
    assert evening.steps == 3000


@pytest.mark.parametrize("frame", [100, 103, 111])
def test_a_key_shows_in_the_frame_in_which_it_comes(open_dice, frame):
    desk = open_dice(*TABLE)
    evening = Evening(desk, 200, {frame: post(*stroke(pygame.K_3))})
    assert frame - 1 not in evening.seen
    assert min(at for at, text in evening.seen.items() if text != evening.seen[0]) == frame
    assert describe(desk.machine, desk.cartridge)["held"] == [3]


def test_no_frame_of_a_roll_is_skipped(open_dice):
    evening = Evening(
        open_dice(*TABLE), 400, {107: post(*stroke(pygame.K_3), *stroke(pygame.K_SPACE))}
    )
    assert evening.woke_for_each(107, 200)
    assert not evening.woke_for_each(350, 400)


def test_a_notice_that_comes_in_a_doze_lasts_its_time(open_dice):
    desk = open_dice(*TABLE)
    evening = Evening(desk, 600, {107: lambda: desk.machine.notify("TEA IS READY")})
    assert evening.frames_with("TEA IS READY") == list(range(107, 107 + 190))


def test_the_demonstration_begins_on_time_and_runs_at_the_full_rate(open_dice):
    desk = open_dice()
    evening = Evening(desk, 1700)
    due = 1798 - 300  # half a minute, less the frames that it has had
    begins = min(evening.seen.keys() - evening.frames_with("TOM KROHN"))
    assert due - 1 <= begins <= due + MOST_FRAMES_DOZED
    assert evening.woke_for_each(begins, 1700)
    assert len(evening.frames_with("TOM KROHN")) < 200
    assert not desk.machine.is_at_rest  # or a pause in it could be dozed through


def test_a_held_key_repeats_as_often_as_ever(open_dice):
    desk, strokes = open_dice(*TABLE), []
    desk.machine.watchers.append(strokes.append)
    evening = Evening(desk, 400, {107: post(down(pygame.K_DOWN)), 307: post(up(pygame.K_DOWN))})
    assert evening.woke_for_each(107, 307)
    assert strokes.count(0) == 1 + len(range(24, 201, 5))


def test_speech_is_fed_in_every_frame(open_dice):
    desk = open_dice(*TABLE)
    desk.machine.speech.say("", coded("one two three four five six " * 3))
    frames = int(desk.machine.speech.seconds_left * 59.92)
    assert frames > 200
    assert Evening(desk, frames + 5).woke_for_each(0, frames)


def test_an_errand_is_looked_in_on_in_every_frame(open_dice):
    desk = open_dice(*TABLE)
    host_of(desk.cartridge).errands.append(iter([False] * 200))
    assert Evening(desk, 300).woke_for_each(0, 200)


def test_a_script_is_played_at_the_full_rate(open_dice):
    desk = open_dice(*TABLE)
    desk.app = App(desk.machine, [Delay.FRAME] * 200)
    evening = Evening(desk, 400)
    assert evening.woke_for_each(0, 200)
    assert not evening.woke_for_each(300, 400)


def test_it_stays_awake_for_a_pad(open_dice):
    desk = open_dice(*TABLE)
    loaded_sdl().SDL_JoystickAttachVirtual(0, 2, 4, 0)
    assert Evening(desk, 300).woke_for_each(0, 300)


def test_it_stays_awake_in_basic(open_dice):
    desk = open_dice().send(*stroke(pygame.K_SPACE), *stroke(pygame.K_b))
    assert Evening(desk, 300).woke_for_each(0, 300)


def test_it_stays_awake_for_a_cartridge_of_ones_own():
    assert Evening(recording_desk(), 300).woke_for_each(0, 300)


def test_a_night_with_the_lid_shut_counts_as_one_doze():
    times = [0.0]
    pacer = Pacer(lambda: times[-1], sleep_lightly=lambda seconds: times.append(30_000))
    assert pacer.doze(60) == MOST_FRAMES_DOZED
    assert pacer.doze(60) == 0


def test_the_event_that_ends_a_doze_is_not_lost():
    desk = recording_desk()
    post(*stroke(pygame.K_a))()
    wait_for_event(60)
    assert desk.notes() == ["a"]
    desk.close()


def test_what_start_up_loaded_is_kept_from_the_collector_only_while_the_window_is_open():
    desk = recording_desk()
    assert gc.get_freeze_count() > 0
    desk.close()
    assert gc.get_freeze_count() == 0
