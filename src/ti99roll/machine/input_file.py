"""The file of `--record`: how a run was set up, and then each input after its frame's number."""

import contextlib
import io
import json
import re
import reprlib
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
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
    Type,
    is_for_window,
    read_pasted,
)
from ti99roll.machine.knobs import TELEVISION_SETTINGS
from ti99roll.system.files import FileError, decode_text, read_bytes
from ti99roll.system.terminal import warn
from ti99roll.system.values import read_choice, read_number, read_speed, read_switch, wrong_value

MOST_FRAMES = 1_000_000  # over four hours
MOST_SEED = 10**12 - 1
_MOST_MEGABYTES = 8
_FRAMES_A_PAUSE = 30  # that it counts for, towards the limit
_MARK, _VERSION = "ti99roll recording, version", 1
_CAPS_LOCK, _NOTHING = "CAPS", "nothing"
_KEYBOARD = 0  # among the devices that can be held, beside the joysticks' numbers
_MODIFIERS = ("SHIFT", "CTRL", "ALT")

Setup = dict[str, Any]  # by the names in `_SETUP_READERS`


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


def _is_too_long(frames: int, pauses: int) -> bool:
    return frames + pauses * _FRAMES_A_PAUSE > MOST_FRAMES


# Writing


class InputWriter:
    """Writes a recording as the run goes on.

    The last line is always `end`, and each frame's one write goes over it. So a kill leaves a
    whole file. An earlier recording stays until the first frame, in case no window opens.
    """

    def __init__(self, path: Path, setup: Mapping[str, object]) -> None:
        self._path, self._file, self._frame = path, _open_to_record(path), 0
        self._pauses = 0
        self._size, self._end = 0, b""  # of all before the last line; and that line
        self._held: dict[int, Entry] = {number: HoldStick(number) for number in JOYSTICKS}
        self._held[_KEYBOARD] = HoldKeys()
        settings = (f"{name} {_spell_setting(name, value)}" for name, value in setup.items())
        self._unwritten = [f"{_MARK} {_VERSION}", *settings, ""]

    def add(self, entry: Entry) -> None:
        if isinstance(entry, HoldKeys | HoldStick):
            device = entry.number if isinstance(entry, HoldStick) else _KEYBOARD
            if self._held[device] == entry:
                return
            self._held[device] = entry
        self._pauses += entry is Delay.PAUSE
        if not (is_for_window(entry) or self._file.closed):
            self._unwritten += (f"{self._frame} {line}" for line in _spell(entry))

    def begin_frame(self) -> None:
        """Count a frame before it runs, so that a replay goes as far as a crash in it."""
        self._frame += 1
        self._write()

    def close(self) -> None:
        if self._frame or not self._file.tell():  # it has read no earlier recording
            self._write()
        self._file.close()

    def _write(self) -> None:
        if self._file.closed:
            return
        lines = "".join(f"{line}\n" for line in self._unwritten).encode()
        end, self._unwritten = f"{self._frame} end\n".encode(), []
        is_too_large = self._size + len(lines + end) > _MOST_MEGABYTES * 10**6
        if is_too_large or _is_too_long(self._frame, self._pauses):
            self._give_up(f"the limit is {MOST_FRAMES:,} frames or {_MOST_MEGABYTES} MB")
            return
        try:
            self._put_last(lines + end)
        except OSError as error:
            with contextlib.suppress(OSError):
                self._put_last(self._end)
                self._file.truncate()
            self._give_up(str(error.strerror))
        self._size, self._end = self._size + len(lines), end

    def _put_last(self, data: bytes) -> None:
        self._file.seek(self._size)
        if not self._size:
            self._file.truncate()
        while data:
            data = data[self._file.write(data) :]

    def _give_up(self, reason: str) -> None:
        """Leave the recording as it is, and let the person play on."""
        warn(f"{self._path} ends here, and the rest is not recorded: {reason}")
        self._file.close()


def _open_to_record(path: Path) -> io.FileIO:
    """Open a new file or an earlier recording, and refuse to write over anything else."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"cannot record in {path}: it is a folder, pipe or device")
        path.open("ab").close()
        file = path.open("r+b", buffering=0)
        start = decode_text(file.read(1000), "replace")
    except OSError as error:
        raise FileError(f"cannot record in {path}: {error.strerror}") from None
    if start and _MARK not in start:
        file.close()
        raise FileError(f"cannot record in {path}: it holds something that is no recording")
    return file


def _spell_setting(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return json.dumps(value) if name == "program" else str(value).removesuffix(".0")


def _spell(entry: Entry) -> Iterator[str]:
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


def read_input_file(path: Path) -> InputFile:
    """Read a recording. One that cannot be played raises `FileError`, which names the line."""
    try:
        text = decode_text(read_bytes(path, _MOST_MEGABYTES))
    except UnicodeDecodeError:
        raise FileError(f"{path} is not a recording: it is not UTF-8 text") from None
    rows = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), start=1)
    lines = ((number, line) for number, line in rows if line and not line.startswith("#"))
    _check_version(path, next(lines, (0, ""))[1])
    setup: Setup = {}
    entries: list[tuple[int, Entry]] = []
    frame, pauses, has_ended, read_entry = 0, 0, False, cache(_read_entry)
    for number, line in lines:
        first, rest = _split(line)
        try:
            if has_ended:
                raise ValueError("it stands after the end")
            if not (entries or first[0].isdigit()):
                name = read_choice(first, _SETUP_READERS)
                setup[name] = _SETUP_READERS[name](rest)
                continue
            frame = _read_frame(first, frame)
            pauses += rest == "pause"
            if _is_too_long(frame, pauses):
                raise ValueError(f"with its pauses, it lasts over {MOST_FRAMES:,} frames")
            if not (has_ended := rest == "end"):
                entries.append((frame, read_entry(rest)))
        except ValueError as error:
            is_last = text.endswith(line) and not next(lines, None)
            if not (entries and is_last) or has_ended or rest == "end":  # or it was torn off
                raise FileError(f"{path} is damaged in line {number}: {error}") from None
            frame = entries[-1][0]
    if not (entries or has_ended):
        raise FileError(f"{path} is cut short before its first frame")
    return InputFile(path, setup, entries, frame, is_cut_short=not has_ended)


def _check_version(path: Path, first_line: str) -> None:
    if not (found := re.fullmatch(f"{_MARK} ([0-9]{{1,9}})", " ".join(first_line.split()))):
        raise FileError(f"{path} is not a recording: it does not begin with {_MARK} {_VERSION}")
    if int(found[1]) != _VERSION:
        raise FileError(f"{path} is of version {found[1]}, and needs a newer ti99roll")


def _split(line: str) -> tuple[str, str]:
    """Return a line's first word, and the rest of it."""
    first, rest, *_ = *line.split(maxsplit=1), "", ""
    return first, rest


def _read_frame(word: str, last: int) -> int:
    if not (word.isdecimal() and len(word) < 10 and int(word) <= MOST_FRAMES):
        raise wrong_value(word, f"the number of a frame, from 0 to {MOST_FRAMES:,}")
    if int(word) < last:
        raise ValueError(f"frame {word} stands after frame {last}")
    return int(word)


def _read_entry(line: str) -> Entry:
    verb, rest = _split(line)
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
        case ["pause"]:
            return Delay.PAUSE
        case ["disk", question, *_]:
            return DiskAnswer(question, _read_texts(_split(rest)[1]))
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


_SETUP_READERS: dict[str, Callable[[str], object]] = {
    "program": _read_text,
    "checksum": str.lower,
    "seed": partial(read_number, lowest=0, highest=MOST_SEED),
    "speed": read_speed,
    "dialect": partial(read_choice, choices=("auto", "basic", "extended")),
    **{name: setting.read for name, setting in TELEVISION_SETTINGS.items()},
    "mute": read_switch,
}
