"""The clipboard, typed into BASIC."""

import pygame
import pytest

from desk import Desk, down, stroke
from ti99roll import Basic
from ti99roll.basic.prompt import Prompt
from ti99roll.machine.desktop import keyboard, keys
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine

CTRL_V = stroke(pygame.K_v, pygame.KMOD_CTRL)


@pytest.fixture
def paste(monkeypatch):
    def paste(text, program=None, events=CTRL_V, frames=30):
        monkeypatch.setattr(keyboard, "clipboard_text", lambda: text)
        cartridge = Basic.parse(program) if program else Basic(Prompt(speed=100))
        machine = Machine(cartridge, Knobs(window=(64, 48)), is_live=True)
        return Desk(machine, cartridge).send(frames=9).send(*events, frames=frames)

    yield paste
    pygame.quit()


def screen(desk):
    return " ".join("".join(desk.machine.text()).split())


@pytest.mark.parametrize(
    "events",
    [CTRL_V, stroke(pygame.K_INSERT, pygame.KMOD_SHIFT), stroke(pygame.K_v, pygame.KMOD_LGUI)],
)
def test_each_key_pastes_with_small_letters_and_plain_signs(paste, monkeypatch, events):
    monkeypatch.setattr(keys, "_IS_MAC", True)
    assert screen(paste("print\t“Zoë”&“!”\r\n", events=events)).endswith('"!" Zoe! >')


def test_nothing_is_dropped_from_many_lines_or_long_ones(paste):
    lines = [f"{number} T=T+{number}" for number in range(1, 301)]
    long = "301 T=T" + "+1" * 150
    desk = paste("\n".join([*lines, long, "302 PRINT T", "RUN", ""]), frames=400)
    assert f" {sum(range(301)) + 150} " in screen(desk)


def test_a_program_gets_each_character_when_it_asks_though_ctrl_is_still_down(paste):
    program = """
        10 CALL KEY(0,K,S)
        20 IF S<>1 THEN 10
        30 A$=A$&CHR$(K)
        40 IF K<>46 THEN 10
        50 FOR I=1 TO 300
        60 NEXT I
        70 INPUT B$
        80 PRINT A$;B$
    """
    events = [down(pygame.K_LCTRL, pygame.KMOD_CTRL), down(pygame.K_v, pygame.KMOD_CTRL)]
    assert "AAB 1.ann" in screen(paste("AAB 1.ann\n", program, events, frames=300))


def test_break_stops_a_paste(paste):
    desk = paste("".join(f"{n} REM\n" for n in range(1, 99)), frames=5)
    assert "20 REM" not in screen(desk.send(*stroke(pygame.K_F4), frames=30))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("A\n" * 75_001, "150,000"), ("A\n" + "A" * 1001, "1,000"), ("A\x1b", "cannot be typed")],
    ids=["long", "wide", "control"],
)
def test_what_cannot_all_be_typed_is_refused_whole(paste, capsys, text, cause):
    assert screen(paste(text)).endswith("READY >")
    assert cause in capsys.readouterr().err
