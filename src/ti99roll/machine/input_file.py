"""The format of the file of `--record`: what it holds, and the words for each of its lines.

It has the set-up of a run, and then each input after its frame's number.
"""

import contextlib
import json
import re
import reprlib
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ti99roll.machine.chips.keyboard import CHORD_OF_CODE, JOYSTICKS, Stick
from ti99roll.machine.chips.keymap import PcKey, parse_key, read_typed
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.inputs import (
    ByHand,
    Click,
    Delay,
    HoldKeys,
    HoldStick,
    Input,
    Paste,
    Point,
    Press,
    PressCode,
    PushStick,
    Reload,
    Type,
    read_pasted,
)
from ti99roll.machine.knobs import TELEVISION_SETTINGS
from ti99roll.system.values import read_choice, read_number, read_speed, read_switch, wrong_value

MOST_FRAMES = 1_000_000  # over four hours
MOST_SEED = 10**12 - 1
MOST_MEGABYTES = 8
_FRAMES_A_PAUSE = 30  # what a pause counts for, towards the limit
MARK, VERSION = "ti99roll recording, version", 1
_CAPS_LOCK, _NOTHING = "CAPS", "nothing"
_MODIFIERS = ("SHIFT", "CTRL", "ALT")

Setup = dict[str, Any]  # by the names in `SETUP_READERS`
# The question whose answer is the program as it was first opened. A reload has written over that.
OPENED = "opened"


class DiskAnswer(NamedTuple):
    """What the disk told a cartridge. By the time of a replay it may hold something else."""

    question: str
    words: tuple[str, ...]


Entry = Input | DiskAnswer | Delay


class InputFile(NamedTuple):
    """A recording that has been read."""

    path: Path
    setup: Setup
    entries: list[tuple[int, Entry]]  # each after the number of frames that came before it
    frames: int
    is_cut_short: bool


def checksum(text: str) -> str:
    """Return a few characters by which a change to a program will be noticed."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def is_too_long(frames: int, pauses: int) -> bool:
    return frames + pauses * _FRAMES_A_PAUSE > MOST_FRAMES


# Writing


def spell_setting(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return json.dumps(value) if name == "program" else str(value).removesuffix(".0")


def spell_entry(entry: Entry) -> Iterator[str]:
    """Put an entry in words, as one line or, for a paste, one for each of its own."""
    match entry:
        case Press(key, alpha_lock):
            yield f"press {_spell_keys(frozenset([key]), alpha_lock)}"
        case HoldKeys(keys, alpha_lock):
            yield f"hold {_spell_keys(keys, alpha_lock) or _NOTHING}"
        case PressCode(code):
            yield f"code {code}"
        case Type(character):
            yield f"type {json.dumps(character)}"
        case Paste(text):
            yield from (f"paste {json.dumps(line)}" for line in text.splitlines(keepends=True))
        case PushStick(number, switch):
            yield f"push {number} {switch}"
        case HoldStick(number, switches):
            yield f"joystick {number} {' '.join(sorted(switches)) or _NOTHING}"
        case Click(x, y):
            yield f"click {x} {y}"
        case Reload(rows):
            yield f"reload {json.dumps(rows)}"
        case ByHand(is_person):
            yield f"by {'hand' if is_person else 'script'}"
        case DiskAnswer(question, words):
            yield f"disk {question} {json.dumps(words)}"
        case Delay.PAUSE:
            yield "pause"
        case Point():
            pass  # only the dice games see the mouse move, and their recording is an export


def _spell_keys(keys: frozenset[PcKey], alpha_lock: bool) -> str:
    names = sorted(map(_spell_key, keys))
    return " ".join([*names, _CAPS_LOCK] if alpha_lock else names)


def _spell_key(key: PcKey) -> str:
    """Name a key as `--keys` does. Modifiers may stand alone, and what cannot be seen is U+00A0."""
    name, *held = key
    if key.name == " ":
        name = "SPACE"
    elif not key.name.isprintable():
        name = f"U+{ord(key.name):04X}"
    modifiers = [word for word, is_down in zip(_MODIFIERS, held, strict=True) if is_down]
    return "+".join([*modifiers, str(name)] if name else modifiers)


# Reading


def split_word(line: str) -> tuple[str, str]:
    """Return a line's first word, and the rest of it."""
    first, rest, *_ = *line.split(maxsplit=1), "", ""
    return first, rest


def read_entry(line: str) -> Entry:
    verb, rest = split_word(line)
    match [verb, *rest.split()]:
        case ["press", name] | ["press", name, "CAPS"]:
            return Press(_read_key(name), rest.endswith(_CAPS_LOCK))
        case ["hold", *names] if names:
            keys = (name for name in names if name not in (_CAPS_LOCK, _NOTHING))
            return HoldKeys(frozenset(map(_read_key, keys)), _CAPS_LOCK in names)
        case ["code", code] if read_number(code, 0, 255) in CHORD_OF_CODE:
            return PressCode(int(code))
        case ["type", *_] if len(character := read_typed(_read_text(rest))) == 1:
            return Type(character)
        case ["paste", *_]:
            return Paste(read_pasted(_read_text(rest)))
        case ["push", number, switch]:
            return PushStick(_read_joystick(number), _read_switch(switch))
        case ["joystick", number, *names] if names:
            switches = (_read_switch(name) for name in names if name != _NOTHING)
            return HoldStick(_read_joystick(number), frozenset(switches))
        case ["click", x, y]:
            return Click(read_number(x, 0, WIDTH - 1), read_number(y, 0, HEIGHT - 1))
        case ["by", "hand" | "script" as player]:
            return ByHand(player == "hand")
        case ["reload", *_]:
            return Reload(_read_texts(rest))
        case ["pause"]:
            return Delay.PAUSE
        case ["disk", question, *_]:
            return DiskAnswer(question, _read_texts(split_word(rest)[1]))
    raise ValueError(f"{reprlib.repr(line)} is not an input")


def _read_key(word: str) -> PcKey:
    if set(held := word.split("+")) <= set(_MODIFIERS):
        return PcKey("", *(modifier in held for modifier in _MODIFIERS))
    return parse_key(re.sub(r"U\+([0-9A-F]{4,6})$", lambda code: chr(int(code[1], 16)), word))


def _read_joystick(word: str) -> int:
    return read_number(word, min(JOYSTICKS), max(JOYSTICKS))


def _read_switch(word: str) -> Stick:
    return Stick(read_choice(word, list(Stick)))


def _read_text(quoted: str) -> str:
    with contextlib.suppress(ValueError):
        if quoted.startswith('"'):
            return str(json.loads(quoted))
    raise wrong_value(quoted, "text between double quotes")


def _read_texts(listed: str) -> tuple[str, ...]:
    with contextlib.suppress(ValueError, RecursionError):
        if listed.startswith("[") and all(isinstance(x, str) for x in json.loads(listed)):
            return tuple(json.loads(listed))
    raise wrong_value(listed, "a list of texts between double quotes")


SETUP_READERS: dict[str, Callable[[str], object]] = {
    "program": _read_text,
    "checksum": str.lower,
    "seed": partial(read_number, lowest=0, highest=MOST_SEED),
    "speed": read_speed,
    "dialect": partial(read_choice, choices=("auto", "basic", "extended")),
    **{name: setting.read for name, setting in TELEVISION_SETTINGS.items()},
    "mute": read_switch,
}
