"""The frame loop's picture, sound and mouse, on SDL's dummy drivers."""

import ctypes
import sys
import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pygame.event import Event

from desk import Desk, down, recording_desk, stroke, up
from recorder import Recorder
from shake import shake
from ti99roll.commands.assembly import assemble
from ti99roll.commands.options import parse_options
from ti99roll.commands.run import describe
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.desktop import warm_up
from ti99roll.machine.desktop.native_window import fitted
from ti99roll.machine.desktop.pacing import Pacer
from ti99roll.machine.desktop.speaker import Speaker
from ti99roll.machine.jobs import Job, in_background
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.images import picture
from ti99roll.machine.television.television import Television

pytestmark = pytest.mark.usefixtures("quit_pygame")

DUMMY_SCREEN = (1024, 768)


@pytest.fixture
def quit_pygame():
    yield
    pygame.quit()


@pytest.fixture
def open_dice(data):
    with ExitStack() as stack:

        def start(*options, is_warm=True):
            parsed = parse_options([*options, "--data-dir", str(data)])
            desk = Desk(*stack.enter_context(assemble(parsed, has_window=True)))
            return desk.warm_up().send(frames=120) if is_warm else desk

        yield start


def state(desk):
    return describe(desk.machine, desk.cartridge)


def resize(desk, size, *events, frames=1):
    pygame.display.set_mode(size, pygame.RESIZABLE)
    return desk.send(Event(pygame.WINDOWSIZECHANGED), *events, frames=frames)


def test_at_the_table_only_pointer_keys_repeat(open_dice):
    desk = open_dice("--game", "roll-five", "--dice", "11346 13356")

    def hold(key, frames=150):
        return state(desk.send(down(key), frames=frames).send(up(key), frames=60))

    assert hold(pygame.K_SPACE)["rolls"] == 1  # a held key does not answer its own question
    rolled = hold(pygame.K_SPACE)
    assert (rolled["rolls"], rolled["pointer"]) == (2, "chance")
    assert hold(pygame.K_DOWN, frames=30)["pointer"] == "threes"
    assert list(hold(pygame.K_RETURN)["players"][0]["cards"][0]["boxes"]) == ["threes"]


def test_a_held_key_turns_a_knob_once(open_dice):
    desk = open_dice().send(*stroke(pygame.K_SPACE), *stroke(pygame.K_o), *stroke(pygame.K_t))
    desk.send(*stroke(pygame.K_DOWN))
    assert state(desk.send(down(pygame.K_RIGHT), frames=90))["overscan"] == 1


def test_a_name_is_what_was_typed(open_dice):
    desk = open_dice().send(*stroke(pygame.K_SPACE), frames=30)
    desk.send(*stroke(pygame.K_1), frames=30).send(*stroke(pygame.K_1), frames=30)
    desk.send(Event(pygame.TEXTINPUT, text="René-Łu"), *stroke(pygame.K_RETURN))
    assert state(desk)["players"][0]["name"] == "RENÉ-ŁU"


class TestPicture:
    @pytest.mark.parametrize("size", [(1001, 701), (100, 80), (1, 1)])
    def test_a_resized_window_shows_it_centred(self, open_dice, size):
        desk = resize(open_dice(), size).warm_up()
        tuning, expected = desk.machine.tuning, np.zeros((*size[::-1], 3), np.uint8)
        expected[tuning.fit(*size).slices] = picture(desk.machine.frame(), tuning, size)
        assert (desk.pixels == expected).all()

    def test_waiting_renders_and_presents_nothing_and_a_key_shows_in_one_frame(
        self, open_dice, monkeypatch
    ):
        desk, calls, render = open_dice("--game", "roll-five"), [], Vdp.render
        monkeypatch.setattr(Vdp, "render", lambda vdp: calls.append("render") or render(vdp))
        monkeypatch.setattr(pygame.display, "update", lambda area: calls.append("present"))
        before = desk.send(frames=100).pixels
        assert calls == []
        assert (desk.send(*stroke(pygame.K_1)).pixels != before).any()
        assert calls == ["render", "present"]

    def test_a_dense_screen_is_presented_whole(self, monkeypatch):
        desk, areas = recording_desk(), []
        monkeypatch.setattr(pygame.display, "get_window_size", lambda: (160, 120))
        monkeypatch.setattr(pygame.display, "update", lambda *area: areas.append(area))
        desk.send(Event(pygame.WINDOWEXPOSED))
        assert areas == [()]


class TestSize:
    def test_it_lasts(self, open_dice):
        resize(open_dice(), (700, 500)).close()
        assert open_dice().pixels.shape == (500, 700, 3)

    @pytest.mark.parametrize(
        ("size", "screen", "density", "expected"),
        [
            ((960, 720), (1366, 768), 1, (960, 720)),
            ((2880, 2000), (1920, 1080), 1, (1322, 918)),
            ((960, 720), (3840, 2160), 2, (960, 720)),
            ((960, 720), (1920, 1080), 1.5, (816, 612)),
            ((16384, 1), (1920, 1080), 1, (1632, 1)),
        ],
    )
    def test_it_fits_the_screen(self, size, screen, density, expected):
        assert fitted(size, screen, density) == expected

    def test_one_shrunk_to_fit_is_not_saved(self):
        desk = recording_desk((2880, 2000)).send(Event(pygame.WINDOWSIZECHANGED))
        assert pygame.display.get_window_size() == (870, 604)
        desk.close()
        assert desk.machine.knobs.window == (2880, 2000)

    def test_it_fits_a_dense_screen(self, monkeypatch):
        monkeypatch.setattr(pygame.display, "get_window_size", lambda: (480, 360))
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1200, 800)])
        # The dummy's pixels are points, so this is the size in points that SDL was asked for.
        assert recording_desk((960, 720)).pixels.shape == (340, 453, 3)

    @pytest.mark.parametrize("news_comes_first", [True, False])
    def test_a_maximised_one_is_not_saved(self, news_comes_first):
        desk = resize(recording_desk(), (400, 300), frames=60)
        if news_comes_first:
            resize(desk.send(Event(pygame.WINDOWMAXIMIZED), frames=5), (1024, 740))
        else:
            resize(desk, (1024, 740), frames=5).send(Event(pygame.WINDOWMAXIMIZED))
        desk.send(frames=60).close()
        assert desk.machine.knobs.window == (400, 300)

    def test_a_full_screen_of_the_desktops_own_is_not_saved(self):
        desk = resize(recording_desk(), DUMMY_SCREEN, frames=60)
        desk.close()
        assert desk.machine.knobs.window == (320, 240)

    def test_one_passed_through_on_leaving_full_screen_is_not_saved(self):
        desk = recording_desk().send(*stroke(pygame.K_F11), frames=60)
        assert desk.machine.knobs.fullscreen
        resize(desk, DUMMY_SCREEN)  # which SDL leaves to Windows, and so its dummy never does
        resize(desk.send(*stroke(pygame.K_F11), frames=3), (1024, 740), frames=60).close()
        assert desk.machine.knobs.window == (320, 240)


class TestMouse:
    def click(self, position, button=pygame.BUTTON_LEFT):
        return Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button)

    def test_the_left_button_clicks_a_cell_and_the_right_goes_back(self):
        clicks = [self.click((246, 162), button) for button in (1, 2, 3, 4)]
        assert recording_desk((960, 720)).notes(*clicks) == [(7, 3), "BACK"]

    def test_a_click_on_a_window_of_no_size_is_no_crash(self, monkeypatch):
        desk = recording_desk((960, 720))
        monkeypatch.setattr(pygame.display, "get_window_size", lambda: (0, 0))
        assert desk.notes(Event(pygame.WINDOWSIZECHANGED), self.click((246, 162))) == []
        desk.close()
        assert desk.machine.knobs.window == (960, 720)

    def test_clicks_land_right_on_a_dense_screen(self, monkeypatch):
        desk = recording_desk((960, 720))
        monkeypatch.setattr(pygame.display, "get_window_size", lambda: (480, 360))
        assert desk.notes(self.click((123, 81))) == [(7, 3)]

    def test_the_arrow_hides_only_at_rest_in_full_screen(self):
        desk = recording_desk()

        def is_seen_after(*events, frames=1):
            desk.send(*events, frames=frames)
            return pygame.mouse.get_visible()

        assert is_seen_after(frames=200)
        assert not is_seen_after(*stroke(pygame.K_F11), frames=200)
        assert is_seen_after(Event(pygame.MOUSEMOTION, pos=(9, 9)), frames=60)
        assert not is_seen_after(frames=200)
        assert is_seen_after(*stroke(pygame.K_F11))


class TestSound:
    def loudest(self):
        sound = pygame.mixer.Channel(0).get_sound()
        return np.abs(pygame.sndarray.array(sound)).max() if sound else 0

    def test_the_window_plays_it(self):
        recording_desk().send(*stroke(pygame.K_a))
        assert self.loudest() > 500

    def test_mute_cuts_it_off_and_keeps_it_off(self):
        desk, mute = recording_desk(), stroke(pygame.K_m, pygame.KMOD_LCTRL)
        desk.send(*stroke(pygame.K_a)).send(*mute)
        assert self.loudest() == 0
        desk.send(*stroke(pygame.K_a))
        assert self.loudest() == 0
        desk.send(*mute).send(*stroke(pygame.K_a))
        assert self.loudest() > 500

    def test_with_no_audio_device_it_plays_silently(self, monkeypatch):
        monkeypatch.setenv("SDL_AUDIODRIVER", "nonesuch")
        assert recording_desk().notes(*stroke(pygame.K_a)) == ["a"]
        assert pygame.mixer.get_init() is None

    @pytest.mark.parametrize("devices", [0, 1])
    def test_on_windows_sdl_is_not_left_to_wait_for_a_device(self, monkeypatch, devices):
        attempts = []

        def open_mixer(*settings):
            attempts.append(settings)
            raise pygame.error

        windows = SimpleNamespace(winmm=SimpleNamespace(waveOutGetNumDevs=lambda: devices))
        with monkeypatch.context() as patch:
            patch.setattr(pygame.mixer, "init", open_mixer)
            patch.setattr(ctypes, "windll", windows, raising=False)
            patch.setattr(sys, "platform", "win32")
            patch.delenv("SDL_AUDIODRIVER")
            Speaker()
        assert len(attempts) == devices


class TestPacing:
    now = 0.0

    def frame_times(self, costs, rate=59.92):
        def oversleep(seconds):
            self.now += seconds + 0.001

        pacer, times = Pacer(lambda: self.now, oversleep), []
        for cost in costs:
            self.now += cost
            pacer.wait(rate)
            times.append(self.now)
        return times

    def test_late_waking_does_not_add_up(self):
        assert self.frame_times([0.004] * 5992)[-1] == pytest.approx(100, abs=0.002)

    def test_no_burst_follows_a_stall(self):
        assert np.diff(self.frame_times([0, 0, 2, 0, 0, 0])).min() > 0.016


def test_a_quick_shake(data, cache, monkeypatch):
    monkeypatch.setattr("shake.live_blocks", int)  # counting would empty the other tests' caches
    unseen = {"Table", "Results", "Help", "Seating", "Question"}
    for seed in range(2, 10):  # random keys do not always finish a game
        unseen -= set(shake(2000, seed, data, cache)[0])
        if not unseen:
            break
    assert unseen == set()


def shows(desk, tuning):
    expected = np.asarray(picture(desk.machine.frame(), tuning, desk.pixels.shape[1::-1]))
    return (desk.pixels[tuning.fit(*desk.pixels.shape[1::-1]).slices] == expected).all()


def test_play_goes_on_while_the_tube_warms_up(open_dice, monkeypatch):
    desk = open_dice("--game", "roll-five")
    assert shows(desk, desk.machine.tuning)
    may_finish, warmed, sizes = threading.Event(), warm_up._warmed, []

    def slowly(tuning, window, *more):
        sizes.append(window)
        may_finish.wait(30)
        return warmed(tuning, window, *more)

    monkeypatch.setattr(warm_up, "_warmed", slowly)
    before = desk.pixels
    assert (desk.send(*stroke(pygame.K_o, pygame.KMOD_LCTRL)).pixels == before).all()
    desk.send(*stroke(pygame.K_3), frames=5)
    for width in (700, 710, 720):
        assert shows(resize(desk, (width, 500)), desk.machine.tuning._replace(tube=False))
    assert state(desk)["held"] == [3]
    may_finish.set()
    for _ in range(600):
        if shows(desk.send(), desk.machine.tuning):
            break
        time.sleep(0.01)
    assert shows(desk, desk.machine.tuning)
    assert sizes == [before.shape[1::-1], (720, 500)]


class TestSwitchingOn:
    @pytest.fixture
    def may_finish(self, monkeypatch):
        """The tube's tables are not made until it is set."""
        event, warmed = threading.Event(), warm_up._warmed
        monkeypatch.setattr(warm_up, "_warmed", lambda *what: event.wait(30) and warmed(*what))
        yield event
        event.set()

    @pytest.fixture
    def presented(self, monkeypatch):
        """Every eighth pixel of each picture."""
        pictures = []

        def update(*area):
            pictures.append(pygame.surfarray.array3d(pygame.display.get_surface())[::8, ::8])

        monkeypatch.setattr(pygame.display, "update", update)
        return pictures

    def still_desk(self, tube=True):
        cartridge, knobs = Recorder(), Knobs(Television(tube=tube), window=(640, 480))
        return Desk(Machine(cartridge, knobs, is_live=True), cartridge)

    def test_the_picture_rises_gently_from_the_dark_and_then_rests(self, presented):
        desk = self.still_desk().warm_up()
        assert shows(desk, desk.machine.tuning)
        steps = np.diff(np.array(presented, int), axis=0)
        assert not presented[0].any()
        assert 0 <= steps.min() < steps.max() < 25
        assert 25 < len(presented) < 40
        presented.clear()
        desk.send(frames=60)
        assert presented == []

    def test_the_tables_are_a_job_for_the_machines_launcher(self):
        jobs, cartridge = [], Recorder()
        knobs = Knobs(Television(tube=True), window=(320, 240))
        desk = Desk(Machine(cartridge, knobs, launch=jobs.append), cartridge).send(frames=5)
        [job] = jobs
        assert not desk.pixels.any()
        job.run()
        assert shows(desk.warm_up(), desk.machine.tuning)

    def test_keys_act_in_the_dark(self, may_finish, open_dice):
        desk = open_dice("--game", "roll-five", is_warm=False)
        assert state(desk.send(*stroke(pygame.K_3)))["held"] == [3]
        assert not desk.send(frames=60).pixels.any()
        may_finish.set()
        assert shows(desk.warm_up(), desk.machine.tuning)

    def test_a_resize_in_the_dark_shows_no_plain_picture(self, may_finish):
        desk = resize(self.still_desk().send(), (700, 500), frames=10)
        assert not desk.pixels.any()
        may_finish.set()
        assert shows(desk.warm_up(), desk.machine.tuning)

    def test_it_can_be_resized_as_it_rises(self):
        desk = self.still_desk()
        while not desk.send().pixels.any():
            time.sleep(0.001)
        assert shows(resize(desk, (700, 500)).warm_up(), desk.machine.tuning)

    def test_turning_the_tube_off_in_the_dark_waits_for_no_tables(self, may_finish):
        desk = self.still_desk().send().send(*stroke(pygame.K_t, pygame.KMOD_LCTRL), frames=40)
        assert shows(desk, desk.machine.tuning._replace(tube=False))

    def test_with_no_tube_the_picture_is_there_at_once_and_a_later_one_does_not_dim_it(
        self, presented
    ):
        desk = self.still_desk(tube=False)
        assert shows(desk, desk.machine.tuning)
        desk.send(*stroke(pygame.K_t, pygame.KMOD_LCTRL)).warm_up()
        assert shows(desk, desk.machine.tuning)
        assert min(picture.mean() for picture in presented) > 0.8 * presented[0].mean()


def test_a_job_stands_still_during_a_frame():
    desk, shares, is_done = recording_desk(), [], threading.Event()

    def work(progress):
        while not is_done.is_set():
            progress(job.progress + 1)

    def linger(seconds):
        for _ in range(2):
            time.sleep(0.05)
            shares.append(job.progress)

    job = Job("Working", work)
    in_background(job)
    desk.machine.watchers.append(linger)
    desk.send()
    time.sleep(0.05)
    is_done.set()
    desk.close()
    assert shares[0] == shares[1] < job.progress


def test_a_name_is_saved_in_the_frame_after_its_game_opens(open_dice, data):
    desk = open_dice()
    for key in (pygame.K_SPACE, pygame.K_1, pygame.K_1):
        desk.send(*stroke(key), frames=5)
    desk.send(Event(pygame.TEXTINPUT, text="Z"), frames=5).send(*stroke(pygame.K_RETURN), frames=2)
    assert 'players = ["Z"]' in (data / "settings.toml").read_text()
