"""Reads and writes cassette recordings, on which a TI keeps each file as records of 64 bytes.

A file is a long leader of zeros, FF, and its number of records twice. Each record is then sent
twice, as eight zeros, FF, its bytes and their sum.
"""

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ti99roll.system.files import FileError, RefusedFileError
from ti99roll.system.tape_signal import (
    BITS_A_SECOND,
    TAPE_RATE,
    TURN_SHAPES,
    Bits,
    Signal,
    bits_of,
    sound_of,
)

if TYPE_CHECKING:
    import soundfile

RECORD, MOST_RECORDS = 64, 255
MOST_HOURS = 2

_LEADER, _BEFORE_A_RECORD, _MARK = bytes(768), bytes(8), b"\xff"
_COPY_BITS = 8 * (len(_BEFORE_A_RECORD) + 1 + RECORD + 1)  # from one copy of a record to the next
_BITS_AFTER_A_MARK = 8 * (RECORD + 1)
_END_OF_ZEROS = b"0" * 24 + b"1" * 8
_LEADER_BITS = 700  # more zeros than records can hold in a row
_MOST_DOUBTS = 4  # in a copy that is believed alone. With more, errors may cancel in its sum
_SAMPLE_RATES = range(6000, 400_001)
_UNKNOWN_LENGTH = 2**62  # libsndfile gives more frames than this if it cannot tell
_BLOCK_SECONDS = 2
# How WAV, AIFF, FLAC, Ogg and MP3 files start. The last FF FE would be UTF-16's mark.
_SOUND_FILE = re.compile(
    rb"(?s)(?:RIFF|RF64)....WAVE|FORM....AIF[FC]|fLaC[\0\x80]|OggS\0|ID3[\2-\4]"
    rb"|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"
)


class TapeFile(NamedTuple):
    """One file on a tape."""

    seconds: float  # into the recording, where its leader ends
    records: list[bytes | None]  # None is bad in both copies. With none at all, its start is lost


def is_recording(path: Path) -> bool:
    """Whether a file holds sound. One that cannot be read does not."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(_SOUND_FILE.match(file.read(12)))
    except OSError:
        return False


def records_of(data: bytes) -> list[bytes]:
    return [data[at : at + RECORD].ljust(RECORD, b"\0") for at in range(0, len(data), RECORD)]


def as_sent(records: list[bytes]) -> bytes:
    """All the bytes that the console puts on the tape for a file."""
    copies = (_BEFORE_A_RECORD + _MARK + record + bytes([sum(record) % 256]) for record in records)
    return _LEADER + _MARK + bytes([len(records)] * 2) + b"".join(copy * 2 for copy in copies)


def write_tape(records: list[bytes]) -> bytes:
    """A WAV file of these records, with half a second of silence on either side."""
    import soundfile  # slow to import, and seldom needed

    samples = np.pad(sound_of(as_sent(records)), TAPE_RATE // 2)
    soundfile.write(file := io.BytesIO(), samples, TAPE_RATE, format="WAV")
    return file.getvalue()


def read_tape(path: Path) -> list[TapeFile]:
    """Find the files in a recording. Each record comes from a channel in which it is good."""
    import soundfile  # slow to import, and seldom needed

    found: list[TapeFile] = []
    try:
        for shape in TURN_SHAPES:
            for channel in range(2):
                # A descriptor, since soundfile would go by a name's ending. It closes its own copy.
                with path.open("rb") as file, soundfile.SoundFile(os.dup(file.fileno())) as sound:
                    _check_form(path, sound.samplerate, sound.channels, sound.frames)
                    if channel < sound.channels:
                        bits = bits_of(_blocks(sound, channel), sound.samplerate, shape)
                        found = _merged([*found, *_files(_marks(bits))])
            if found and all(file.records and all(file.records) for file in found):
                break
    except soundfile.LibsndfileError as error:
        raise FileError(f"{path} cannot be read as sound: {error.error_string}") from None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    return found


def _check_form(path: Path, sample_rate: int, channels: int, frames: int) -> None:
    if sample_rate not in _SAMPLE_RATES:
        raise FileError(f"{path} has {sample_rate} samples a second. Record it at {TAPE_RATE}")
    if channels > 2:
        raise FileError(f"{path} has {channels} channels. Save it in mono or stereo")
    if _UNKNOWN_LENGTH > frames > MOST_HOURS * 3600 * sample_rate:
        raise RefusedFileError(f"{path} is too long: it plays for over {MOST_HOURS} hours")


def _blocks(sound: "soundfile.SoundFile", channel: int) -> Iterator[Signal]:
    """Read one channel in blocks. A header may lie about the length, so the limit holds here."""
    for _ in range(MOST_HOURS * 3600 // _BLOCK_SECONDS):
        block = sound.read(_BLOCK_SECONDS * sound.samplerate, always_2d=True)
        if not len(block):
            return
        yield block[:, channel]


class _Mark(NamedTuple):
    """An FF after some zeros, which may be the start of a file or of a record."""

    place: int  # in bits, from the start of the recording
    seconds: float
    zeros: int
    data: bytes  # as much as a record and its sum
    doubts: int  # among the bits of that


def _marks(heard: Iterable[Bits]) -> Iterator[_Mark]:
    digits, doubts, dropped, start = b"", b"", 0, 0
    for more in heard:
        digits, doubts = digits + more.digits, doubts + more.doubts
        end = max(len(digits) - _BITS_AFTER_A_MARK, 0)
        while (found := digits.find(_END_OF_ZEROS, start, end)) >= 0:
            start = found + len(_END_OF_ZEROS)
            after = slice(start, start + _BITS_AFTER_A_MARK)
            yield _Mark(
                place=dropped + start,
                seconds=more.seconds - (len(digits) - start) / BITS_A_SECOND,
                zeros=start - 9 - digits.rfind(b"1", 0, found),
                data=int(digits[after], 2).to_bytes(RECORD + 1),
                doubts=doubts[after].count(1),
            )
        unwanted = max(end - 2 * _LEADER_BITS, 0)
        digits, doubts = digits[unwanted:], doubts[unwanted:]
        dropped, start = dropped + unwanted, max(start - unwanted, 0)


@dataclass
class _Reading:
    """A file that is being read. Copies have no numbers, so only their spacing tells them apart."""

    seconds: float
    count: int  # of its records
    place: int  # of the last good copy
    copy: int = -1  # the number of that, from 0
    copies: dict[int, list[_Mark]] = field(default_factory=dict)  # the good ones, by record

    def copy_at(self, place: int) -> int:
        return self.copy + round((place - self.place) / _COPY_BITS)

    def add(self, mark: _Mark) -> None:
        if (copy := self.copy_at(mark.place)) > self.copy:
            self.place, self.copy = mark.place, copy
            self.copies.setdefault(copy // 2, []).append(mark)

    def finish(self) -> TapeFile:
        copies = (self.copies.get(record, []) for record in range(self.count))
        return TapeFile(self.seconds, list(map(_believed, copies)))


def _files(marks: Iterable[_Mark]) -> Iterator[TapeFile]:
    reading = None
    for mark in marks:
        count, again, *rest = mark.data
        is_within = reading is not None and reading.copy_at(mark.place) < 2 * reading.count
        is_start = count == again > 0 and rest[:8].count(0) >= 6
        if is_start and (mark.zeros >= _LEADER_BITS or not is_within):
            yield from [reading.finish()] if reading else []
            # The first copy's mark comes 11 bytes after this one.
            reading = _Reading(mark.seconds, count, mark.place + 8 * 11 - _COPY_BITS)
        elif sum(mark.data[:RECORD]) % 256 == mark.data[RECORD]:
            if reading and is_within:
                reading.add(mark)
            elif not reading or reading.count or mark.zeros >= _LEADER_BITS:
                yield from [reading.finish()] if reading else []
                reading = _Reading(mark.seconds, 0, mark.place)
    if reading:
        yield reading.finish()


def _believed(copies: list[_Mark]) -> bytes | None:
    """Choose a record from its good copies: two that agree, or one that was heard clearly."""
    votes = Counter(copy.data for copy in copies)
    sound = {copy.data for copy in copies if copy.doubts <= _MOST_DOUBTS or votes[copy.data] > 1}
    return sound.pop()[:RECORD] if len(sound) == 1 else None


def _merged(files: list[TapeFile]) -> list[TapeFile]:
    """Join what several readings gave of each file."""
    merged: list[TapeFile] = []
    for file in sorted(files, key=lambda file: file.seconds):
        last = merged[-1] if merged else None
        if not last or (file.seconds > _end_of(last) and (file.records or last.records)):
            merged.append(file)
        elif abs(file.seconds - last.seconds) < 1 and len(file.records) == len(last.records):
            pairs = zip(last.records, file.records, strict=True)
            merged[-1] = last._replace(records=[one or other for one, other in pairs])
        elif file.records:
            merged.append(file)
    return merged


def _end_of(file: TapeFile) -> float:
    return file.seconds + 1 + 2 * len(file.records) * _COPY_BITS / BITS_A_SECOND
