import pytest

from ti99roll.machine.chips.keyboard import (
    ALPHA_LOCK,
    CHORD_OF_CODE,
    CTRL,
    ENTER,
    FCTN,
    SHIFT,
    SPACE,
    scan,
)
from ti99roll.machine.chips.keymap import parse_key, ti_chord

KEYS = "1234567890=QWERTYUIOP/ASDFGHJKL;ZXCVBNM,."
CODES = {
    None: list(b"1234567890=qwertyuiop/asdfghjkl;zxcvbnm,."),
    SHIFT: list(b"!@#$%^&*()+QWERTYUIOP-ASDFGHJKL:ZXCVBNM<>"),
    FCTN: [
        *(3, 4, 7, 2, 14, 12, 1, 6, 15, 188, 5, 197, 126, 11, 91, 93, 198, 95, 63, 39, 34, 186),
        *(124, 8, 9, 123, 125, 191, 192, 193, 194, 189, 92, 10, 96, 127, 190, 196, 195, 184, 185),
    ],
    CTRL: [
        *(177, 178, 179, 180, 181, 182, 183, 158, 159, 176, 157, 145, 151, 133, 146, 148, 153, 149),
        *(137, 143, 144, 187, 129, 147, 132, 134, 135, 136, 138, 139, 140, 156, 154, 152, 131, 150),
        *(130, 142, 141, 128, 155),
    ],
}


@pytest.mark.parametrize("modifier", CODES)
def test_every_code_of_unit_5(modifier):
    held = {modifier} - {None}
    assert [scan({key, *held}) for key in KEYS] == CODES[modifier]
    assert [scan({SPACE, *held}), scan({ENTER, *held}), scan(held)] == [32, 13, None]


def test_alpha_lock_changes_only_letters():
    assert bytes(scan({key, ALPHA_LOCK}) for key in KEYS) == KEYS.encode()


def test_priority_among_keys_and_modifiers():
    assert [scan(set("EX")), scan(set("15")), scan({ENTER, SPACE})] == [ord("e"), ord("1"), 13]
    assert [scan({"E", CTRL, FCTN}), scan({"E", FCTN, SHIFT})] == [133, 11]


def test_every_printable_character_can_be_typed():
    assert [scan(CHORD_OF_CODE[code]) for code in range(32, 127)] == list(range(32, 127))


@pytest.mark.parametrize(
    ("name", "code"),
    {
        **{"up": 11, "Down": 10, "LEFT": 8, "RIGHT": 9, "BACKSPACE": 8, "ESC": 15, "alt+e": 11},
        **{"F1": 3, "F5": 14, "F6": 12, "F7": 1, "?": 1, "F8": 6, "F9": 15, "FCTN+=": 5},
        **{"SHIFT+1": 49, "shift+x": 88, "+": 43, "SHIFT++": 43, "CTRL+SHIFT+A": 129},
        **{"é": None, "ALT+F4": None, "TAB": None},
    }.items(),
)
def test_pc_keys(name, code):
    assert scan(ti_chord(parse_key(name))) == code
