"""What a cartridge gets for the events that keyboards send, on each system and layout."""

import ctypes
import sys

import numpy as np
import pygame
import pytest
from pygame import KMOD_CAPS, KMOD_LALT, KMOD_LCTRL, KMOD_LSHIFT, KMOD_MODE, KMOD_NUM, KMOD_RALT
from pygame.event import Event

from desk import Desk, down, loaded_sdl, recording_desk, stroke, up
from ti99roll import Basic
from ti99roll.machine.desktop import keys, native_window
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.images import picture

ALT_GRS = [KMOD_RALT, KMOD_LCTRL | KMOD_RALT, KMOD_MODE]
LOST, GAINED = Event(pygame.WINDOWFOCUSLOST), Event(pygame.WINDOWFOCUSGAINED)


def text(characters):
    return Event(pygame.TEXTINPUT, text=characters)


def typed(characters, key, mod=0, scancode=0):
    return down(key, mod, scancode), text(characters), up(key)


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setattr(keys, "_IS_MAC", False)
    yield recording_desk()
    pygame.quit()


@pytest.fixture
def typing(desk):
    assert desk.notes(*stroke(pygame.K_F2)) == ["INS"]
    return desk


@pytest.mark.parametrize("mod", [0, KMOD_LSHIFT])
def test_french_digits_go_by_position(desk, mod):
    assert desk.notes(*stroke(ord("&"), mod, scancode=30)) == ["1"]


def test_letters_go_by_name_where_there_is_one(desk):
    caps_lock, dvorak = stroke(pygame.K_x, KMOD_CAPS), stroke(pygame.K_x, scancode=5)
    assert desk.notes(*caps_lock, *dvorak, *stroke(ord("ч"), scancode=27)) == ["X", "x", "x"]


@pytest.mark.parametrize(
    ("sign", "place"), [("/", 56), (",", 16), ("ß", 45), ("'", 45), ("+", 45), ("*", 45)]
)
def test_a_question_mark_is_aid_wherever_it_is(desk, sign, place):
    assert desk.notes(*stroke(ord(sign), KMOD_LSHIFT, place)) == ["AID"]


def test_an_american_keyboard_has_no_other_question_mark(desk):
    seven, comma = stroke(pygame.K_7, KMOD_LSHIFT, 36), stroke(pygame.K_COMMA, KMOD_LSHIFT, 54)
    assert desk.notes(*seven, *comma) == ["7", "<"]


@pytest.mark.parametrize(
    ("key", "mod", "place"),
    [("=", KMOD_LALT, 46), ("=", KMOD_RALT, 46), ("0", KMOD_LALT | KMOD_LSHIFT, 39)],
)
def test_alt_with_an_equals_sign_is_quit_wherever_it_is(desk, key, mod, place):
    assert desk.notes(*stroke(ord(key), mod, place)) == ["QUIT"]


@pytest.mark.parametrize("alt_gr", ALT_GRS)
def test_alt_gr_is_no_command_and_sticks_nothing(desk, alt_gr):
    desk.send(down(pygame.K_LCTRL, KMOD_LCTRL), down(pygame.K_RALT, alt_gr))
    assert desk.notes(*stroke(pygame.K_p, alt_gr), *stroke(pygame.K_8, alt_gr)) == []
    assert desk.machine.knobs.television.standard == "ntsc"
    assert desk.notes(up(pygame.K_RALT), *stroke(pygame.K_4)) == ["4"]


@pytest.mark.parametrize("alt", [KMOD_LALT, KMOD_RALT, KMOD_LCTRL | KMOD_RALT])
def test_either_alt_with_enter_is_full_screen_once(desk, alt):
    assert desk.notes(down(pygame.K_RETURN, alt), down(pygame.K_RETURN, alt), frames=120) == []
    assert desk.machine.knobs.fullscreen


def test_the_keypad_follows_num_lock(desk):
    events = *stroke(pygame.K_KP2, KMOD_NUM), *stroke(pygame.K_KP2), *stroke(pygame.K_KP_ENTER)
    assert desk.notes(*events) == ["2", "DOWN", "ENTER"]


def test_each_stroke_within_one_frame_counts_once(desk):
    assert desk.notes(*stroke(pygame.K_UP), *stroke(pygame.K_UP), frames=99) == ["UP", "UP"]


def test_only_pointer_keys_repeat(desk):
    assert desk.notes(down(pygame.K_SPACE), down(pygame.K_SPACE), frames=120) == [" "]
    assert desk.notes(down(pygame.K_DOWN), frames=30) == ["DOWN"] * 3
    assert desk.notes(up(pygame.K_DOWN), frames=60) == []


def test_a_modifier_alone_is_no_key(desk):
    for key in (pygame.K_LALT, pygame.K_RCTRL, pygame.K_LSHIFT, pygame.K_CAPSLOCK, pygame.K_LGUI):
        assert desk.notes(*stroke(key)) == []


def test_ctrl_q_ends_the_loop_in_full_screen_too(desk):
    desk.send(*stroke(pygame.K_F11))
    pygame.event.post(down(pygame.K_q, KMOD_LCTRL))
    assert not desk.app.run_frame()


class TestFocus:
    def test_losing_it_releases_every_key(self, desk):
        held = down(pygame.K_DOWN), down(pygame.K_LALT, KMOD_LALT)
        assert desk.notes(*held, LOST, frames=99) == ["DOWN"]
        assert desk.notes(GAINED, *stroke(pygame.K_4), *stroke(pygame.K_DOWN)) == ["4", "DOWN"]

    @pytest.mark.parametrize("enter", [pygame.K_RETURN, pygame.K_KP_ENTER])
    @pytest.mark.parametrize("frames_held", [1, 120])
    def test_alt_enter_is_never_enter_even_if_it_bounces(self, desk, enter, frames_held):
        desk.send(down(enter, KMOD_LALT), up(pygame.K_LALT)).send(up(enter), LOST, frames=9)
        assert desk.send(GAINED, down(enter), frames=frames_held).notes(up(enter)) == []
        assert desk.machine.knobs.fullscreen
        assert desk.notes(*stroke(enter)) == ["ENTER"]

    @pytest.mark.parametrize(("key", "mod"), [(pygame.K_F11, 0), (pygame.K_RETURN, KMOD_LALT)])
    @pytest.mark.parametrize(("frames_held", "is_fresh"), [(6, True), (90, False)])
    def test_after_a_bounce_only_a_fresh_press_toggles(self, desk, key, mod, frames_held, is_fresh):
        desk.send(down(key, mod)).send(up(key), LOST, GAINED, frames=9)
        desk.send(down(key, mod), frames=frames_held).send(up(key))
        assert desk.machine.knobs.fullscreen != is_fresh


class TestTyping:
    def test_text_input_is_on_only_meanwhile(self, desk):
        is_on = loaded_sdl().SDL_IsTextInputActive
        assert not is_on()
        desk.send(*stroke(pygame.K_F2))
        assert is_on()
        desk.send(*stroke(pygame.K_F2))
        assert not is_on()

    def test_characters_come_once_and_by_the_layout(self, typing):
        french = *typed("-", ord("-"), scancode=35), *typed("é", ord("é"), scancode=31)
        american = *typed("&", pygame.K_7, KMOD_LSHIFT, 36), *typed("A", pygame.K_a, KMOD_LSHIFT)
        assert typing.notes(*french, *american, *typed(" ", pygame.K_SPACE)) == list("-é&A ")

    @pytest.mark.parametrize("alt_gr", ALT_GRS)
    def test_alt_gr_types_its_character(self, typing, alt_gr):
        events = *typed("ś", pygame.K_s, alt_gr), *typed(" ", pygame.K_SPACE, alt_gr)
        assert typing.notes(*events) == ["ś", " "]

    def test_so_does_either_option_key_of_a_mac(self, typing, monkeypatch):
        monkeypatch.setattr(keys, "_IS_MAC", True)
        dead_accent = stroke(pygame.K_e, KMOD_LALT)
        assert typing.notes(*dead_accent, *typed("é", pygame.K_e)) == ["é"]

    def test_commands_still_work_and_type_nothing(self, typing):
        events = *typed("s", pygame.K_s, KMOD_LALT), *stroke(pygame.K_BACKSPACE)
        assert typing.notes(*events, *typed("?", pygame.K_SLASH)) == ["LEFT", "LEFT", "AID"]

    def test_a_dead_key_may_bring_two_characters(self, typing):
        assert typing.notes(down(pygame.K_t), text("^"), text("t")) == ["^", "t"]

    def test_a_held_key_types_once(self, typing):
        assert typing.send(down(pygame.K_a), text("a"), frames=30).notes(text("a")) == ["a"]

    def test_the_key_that_began_it_types_nothing_while_held(self, desk):
        assert desk.send(down(pygame.K_F2), frames=30).notes(text("1")) == ["INS"]

    def test_keys_in_the_frame_that_begins_or_ends_it_count_once(self, desk):
        assert desk.notes(*stroke(pygame.K_F2), *stroke(pygame.K_a)) == ["INS", "a"]
        assert desk.notes(*stroke(pygame.K_F2), *typed("a", pygame.K_a)) == ["INS", "a"]

    def test_an_input_method_keeps_its_keys(self, typing):
        composing = Event(pygame.TEXTEDITING, text="あ", start=0, length=0)
        assert typing.notes(composing, *typed("あん", pygame.K_RETURN)) == ["あ", "ん"]
        assert typing.notes(*stroke(pygame.K_RETURN)) == ["ENTER"]


class TestAnInputMethodInABasicGame:
    @pytest.fixture
    def open_game(self, monkeypatch):
        def start(input_method):
            monkeypatch.setenv("XMODIFIERS", input_method)
            game = Basic.parse("10 CALL KEY(0,K,S)\n20 GOTO 10")
            return Desk(Machine(game, Knobs(window=(320, 240))), game).send(frames=60)

        yield start
        pygame.quit()

    @pytest.mark.skipif(sys.platform == "win32", reason="Windows tells of one by its layout")
    def test_one_that_is_set_up_sees_keys_only_with_shift(self, open_game):
        desk, is_on = open_game("@im=ibus"), loaded_sdl().SDL_IsTextInputActive
        assert not is_on()
        desk.send(down(pygame.K_LSHIFT, KMOD_LSHIFT))
        assert is_on()
        desk.send(up(pygame.K_LSHIFT))
        assert not is_on()

    def test_one_that_begins_to_compose_is_switched_off(self, open_game):
        desk, is_on = open_game(""), loaded_sdl().SDL_IsTextInputActive
        assert is_on()
        desk.send(Event(pygame.TEXTEDITING, text="あ", start=0, length=0))
        assert not is_on()


class TestOnAMac:
    @pytest.fixture
    def mac(self, monkeypatch):
        monkeypatch.setattr(keys, "_IS_MAC", True)
        monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
        monkeypatch.setattr(native_window, "open_native_window", native_window.RendererWindow)
        yield recording_desk()
        pygame.quit()

    def test_command_keys(self, mac):
        command = pygame.KMOD_LGUI
        assert mac.notes(*stroke(pygame.K_z, command), *stroke(pygame.K_a, command)) == ["REDO"]
        assert mac.send(*stroke(pygame.K_f, command | pygame.KMOD_LCTRL)).machine.knobs.fullscreen
        pygame.event.post(down(pygame.K_q, command))
        assert not mac.app.run_frame()

    def test_its_window_asks_sdl_for_every_pixel(self, mac):
        sdl, allow_high_dpi = loaded_sdl(), 0x2000
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        window = sdl.SDL_GetWindowFromID(mac.app._window.placement.native.sdl_window.id)
        assert sdl.SDL_GetWindowFlags(ctypes.c_void_p(window)) & allow_high_dpi

    def test_its_window_shows_what_any_other_does(self, mac):
        mac.app._window.placement.native.sdl_window.size = (400, 300)
        mac.send(*stroke(pygame.K_p, pygame.KMOD_LCTRL), frames=3)
        expected = np.asarray(picture(mac.machine.frame(), mac.machine.tuning, (400, 300)))
        shown = mac.app.read_back()
        assert np.array_equal(shown[mac.machine.tuning.fit(400, 300).slices], expected)
