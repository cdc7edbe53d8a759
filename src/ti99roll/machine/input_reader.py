"""Reads the file of `--record` for a replay, and refuses one that is damaged."""

import re
from functools import cache
from pathlib import Path

from ti99roll.machine.input_file import (
    MARK,
    MOST_FRAMES,
    MOST_MEGABYTES,
    SETUP_READERS,
    VERSION,
    Entry,
    InputFile,
    Setup,
    is_too_long,
    read_entry,
    split_word,
)
from ti99roll.system.files import FileError, decode_text, read_bytes
from ti99roll.system.values import read_choice, wrong_value


def read_input_file(path: Path) -> InputFile:
    """Read a recording. One that cannot be played raises `FileError`, which names the line."""
    try:
        text = decode_text(read_bytes(path, MOST_MEGABYTES))
    except UnicodeDecodeError:
        raise FileError(f"{path} is not a recording: it is not UTF-8 text") from None
    rows = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), start=1)
    lines = ((number, line) for number, line in rows if line and not line.startswith("#"))
    _check_version(path, next(lines, (0, ""))[1])
    setup: Setup = {}
    entries: list[tuple[int, Entry]] = []
    frame, pauses, has_ended = 0, 0, False
    read_once = cache(read_entry)  # since most lines differ only in their frame
    for number, line in lines:
        first, rest = split_word(line)
        try:
            if has_ended:
                raise ValueError("it stands after the end")
            if not (entries or first[0].isdigit()):
                name = read_choice(first, SETUP_READERS)
                setup[name] = SETUP_READERS[name](rest)
                continue
            frame = _read_frame(first, frame)
            pauses += rest == "pause"
            if is_too_long(frame, pauses):
                raise ValueError(f"with its pauses, it lasts over {MOST_FRAMES:,} frames")
            if not (has_ended := rest == "end"):
                entries.append((frame, read_once(rest)))
        except ValueError as error:
            is_last = text.endswith(line) and not next(lines, None)
            is_torn_off = entries and is_last and not has_ended and rest != "end"
            if not is_torn_off:
                raise FileError(f"{path} is damaged in line {number}: {error}") from None
            frame = entries[-1][0]
    if not (entries or has_ended):
        raise FileError(f"{path} is cut short before its first frame")
    return InputFile(path, setup, entries, frame, is_cut_short=not has_ended)


def _check_version(path: Path, first_line: str) -> None:
    if not (found := re.fullmatch(f"{MARK} ([0-9]{{1,9}})", " ".join(first_line.split()))):
        raise FileError(f"{path} is not a recording: it does not begin with {MARK} {VERSION}")
    if int(found[1]) != VERSION:
        raise FileError(f"{path} is of version {found[1]}, and needs a newer ti99roll")


def _read_frame(word: str, last: int) -> int:
    if not (word.isdecimal() and len(word) < 10 and int(word) <= MOST_FRAMES):
        raise wrong_value(word, f"the number of a frame, from 0 to {MOST_FRAMES:,}")
    if int(word) < last:
        raise ValueError(f"frame {word} stands after frame {last}")
    return int(word)
