"""The TMS5200 speech chip: pulses or noise through a filter of ten stages, fed with coded bytes.

Every sample equals that of MAME's model of the chip, from reset.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, cycle, islice

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.sound import Pcm
from ti99roll.machine.chips.speech_frames import (
    CHIRP,
    ENERGIES,
    PERIODS,
    REFLECTIONS,
    SILENT,
    STOP,
    UNVOICED_KS,
    Frame,
    read_frames,
)

SPEECH_RATE = 8000
FRAME_SAMPLES = 200
STEP_SHIFTS = (3, 3, 3, 2, 2, 1, 1, 0)  # a step closes 1/8, 1/4, 1/2 or all of the gap to a frame
STEP_SAMPLES = FRAME_SAMPLES // len(STEP_SHIFTS)
NOISE_LEVEL = 64
LOUDEST = 2047  # the speaker pin clips here

_ENERGY, _PERIOD, _FIRST_K = 0, 1, 2  # places among the chip's twelve values
_FIRST_VOICED_K = _FIRST_K + UNVOICED_KS
_KS_AT_RESET: tuple[int, ...] = (0, 0, 0, 0, 15, 15, 15, 7, 7, 7)
_NOISE_PERIOD = 2**13 - 1
_PULSE = CHIRP + (0,) * max(PERIODS)
_CHARGE_KEPT = 0.96  # from one sample to the next, which cuts below about 50 Hz
_PCM_SCALE = 200  # for the pin's 8 bits, with room for the swing that the capacitor adds
_FRAMES_A_PIECE = 8  # a fifth of a second: quick to make, yet it outlasts a slow video frame

_Input = tuple[int, list[int]]  # for one sample: the source's level, and the twelve values


def filtered(frames: Iterable[Frame]) -> Iterator[int]:
    """Yield the samples that leave the lattice filter. It feeds back, so numpy is no help."""
    wrapped = _in_15_bits()
    b1 = b2 = b3 = b4 = b5 = b6 = b7 = b8 = b9 = b10 = 0
    for level, (_, _, k1, k2, k3, k4, k5, k6, k7, k8, k9, k10) in _inputs(frames):
        u = wrapped[level - (k10 * b10 >> 9)]
        u = wrapped[u - (k9 * b9 >> 9)]
        b10 = wrapped[b9 + (k9 * u >> 9)]
        u = wrapped[u - (k8 * b8 >> 9)]
        b9 = wrapped[b8 + (k8 * u >> 9)]
        u = wrapped[u - (k7 * b7 >> 9)]
        b8 = wrapped[b7 + (k7 * u >> 9)]
        u = wrapped[u - (k6 * b6 >> 9)]
        b7 = wrapped[b6 + (k6 * u >> 9)]
        u = wrapped[u - (k5 * b5 >> 9)]
        b6 = wrapped[b5 + (k5 * u >> 9)]
        u = wrapped[u - (k4 * b4 >> 9)]
        b5 = wrapped[b4 + (k4 * u >> 9)]
        u = wrapped[u - (k3 * b3 >> 9)]
        b4 = wrapped[b3 + (k3 * u >> 9)]
        u = wrapped[u - (k2 * b2 >> 9)]
        b3 = wrapped[b2 + (k2 * u >> 9)]
        u = wrapped[u - (k1 * b1 >> 9)]
        b2 = wrapped[b1 + (k1 * u >> 9)]
        b1 = u
        yield u


def _inputs(frames: Iterable[Frame]) -> Iterator[_Input]:
    """Yield the filter's input for each sample, as the chip glides from frame to frame."""
    values, noise, pulse_place = [0] * (_FIRST_K + len(REFLECTIONS)), cycle(_noise()), 0
    was_silent = was_unvoiced = True
    for frame in _completed(frames):
        is_silent, is_unvoiced = frame.energy == SILENT, not frame.pitch
        # Sounds that are too unlike to glide between wait for the last step, and then jump.
        jumps = was_unvoiced != is_unvoiced or (was_unvoiced if is_silent else was_silent)
        targets = [ENERGIES[frame.energy], PERIODS[frame.pitch]]
        targets += [table[index] for table, index in zip(REFLECTIONS, frame.ks, strict=True)]
        is_hiss = is_unvoiced and frame.energy not in (SILENT, STOP)
        for shift in STEP_SHIFTS[:-1] if frame.energy == STOP else STEP_SHIFTS:
            is_last_step = shift == 0
            if is_last_step:
                was_silent, was_unvoiced = is_silent, is_unvoiced
            for sample in range(STEP_SAMPLES):
                energy = values[_ENERGY]  # it is heard a sample late
                place, is_due = divmod(sample, 2)  # one value moves at every other sample
                if is_due and is_hiss and place >= _FIRST_VOICED_K:
                    values[place] = 0
                elif is_due and (is_last_step or not jumps):
                    values[place] += targets[place] - values[place] >> shift
                if jumps and is_last_step and sample < 2:
                    pulse_place = 0
                hiss = next(noise)
                yield energy * (hiss if was_unvoiced else _PULSE[pulse_place]) >> 3, values
                pulse_place = pulse_place + 1 if pulse_place + 1 < values[_PERIOD] else 0


def _completed(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Yield the frames and a stop. A value that one leaves out is taken from the one before."""
    pitch, ks = 0, _KS_AT_RESET
    for frame in chain(frames, [Frame(STOP)]):
        if frame.energy not in (SILENT, STOP):
            pitch, ks = frame.pitch, frame.ks + ks[len(frame.ks) :]
        yield Frame(frame.energy, pitch, ks)


@cache
def _in_15_bits() -> list[int]:
    """A table that wraps a 16-bit number into 15 signed bits, more quickly than arithmetic."""
    return [*range(2**14), *range(-(2**14), 0)]


@cache
def _noise() -> list[int]:
    """One cycle of the 13-bit shift register, which shifts 20 times a sample."""
    register, levels = 0x1FFF, []
    for _ in range(_NOISE_PERIOD):
        levels.append(-NOISE_LEVEL if register & 1 else NOISE_LEVEL)
        register = (register << 1 | (register & 0b1_0000_0000_1101).bit_count() & 1) & 0x1FFF
    # It has run for one step by the time that the first frame is read.
    return [levels[20 * (STEP_SAMPLES + n) % _NOISE_PERIOD] for n in range(_NOISE_PERIOD)]


def at_the_pin(samples: list[int]) -> NDArray[np.int8]:
    """Clip the filter's samples and cut them to the eight bits of the speaker pin."""
    pin: NDArray[np.int8] = (np.clip(samples, -LOUDEST - 1, LOUDEST) >> 4).astype(np.int8)
    return pin


def speak(coded: bytes) -> Iterator[Pcm]:
    """Turn coded bytes into sound, one frame at a time, and one more in which it fades.

    The samples pass through a capacitor, since the chip's pulses lie all on one side of zero.
    """
    samples, charge = filtered(read_frames(coded)), 0.0
    decay = _CHARGE_KEPT ** np.arange(1, FRAME_SAMPLES + 1)
    while frame := list(islice(samples, FRAME_SAMPLES)):
        pin = np.pad(at_the_pin(frame), (0, FRAME_SAMPLES - len(frame)))
        charges = decay * (charge + (1 - _CHARGE_KEPT) * np.cumsum(pin / decay))
        charge, swing = charges[-1], (pin - charges) * _PCM_SCALE
        if len(frame) < FRAME_SAMPLES:
            swing *= np.linspace(1, 0, FRAME_SAMPLES)
        yield swing.clip(-32768, 32767).astype(np.int16)


class SpeechPlayer:
    """Queues what a cartridge says, and makes its samples only when a listener asks for them."""

    def __init__(self, keeps_words: bool) -> None:
        self.spoken: list[str] = []
        self._keeps_words = keeps_words  # not in a window, which may stay open for days
        self._waiting: deque[Iterator[Pcm]] = deque()
        self.seconds_left = 0.0
        self._last_sample = 0
        self._has_cut_off = False

    # For the cartridge

    def say(self, words: str, coded: Iterable[bytes]) -> None:
        """Say a phrase after whatever is being said. `words` is its text, for `spoken`."""
        if self._keeps_words:
            self.spoken.append(words)
        for data in coded:
            self._waiting.append(speak(data))
            self.seconds_left += _seconds_of(data)

    def say_rest(self, coded: Sequence[bytes], seconds: float) -> None:
        """Say only the last so many seconds of a phrase, as after a pause."""
        skipped = sum(map(_seconds_of, coded)) - seconds
        for data in coded:
            if skipped < _seconds_of(data):
                frames = max(int(skipped * SPEECH_RATE / FRAME_SAMPLES), 0)
                self._waiting.append(islice(speak(data), frames, None))
            skipped -= _seconds_of(data)
        self.seconds_left += seconds

    def cut_off(self) -> None:
        self._waiting.clear()
        self.seconds_left, self._last_sample, self._has_cut_off = 0, 0, True

    @property
    def is_speaking(self) -> bool:
        """Whether speech goes on, by the console's own time, even if nobody is listening."""
        return self.seconds_left > 0

    # For the machine, and whatever listens to it

    def let_pass(self, seconds: float) -> None:
        self.seconds_left = max(self.seconds_left - seconds, 0)

    def take_cut_off(self) -> bool:
        """Tell whether speech was cut off since the last call, and what is playing must stop."""
        has_cut_off, self._has_cut_off = self._has_cut_off, False
        return has_cut_off

    def take_all(self) -> list[Iterator[Pcm]]:
        """Hand over all the waiting speech, for another player to `queue`."""
        taken, self._waiting = list(self._waiting), deque()
        return taken

    def queue(self, speech: Iterable[Iterator[Pcm]]) -> None:
        self._waiting += speech

    def take_piece(self, sample_rate: int, loudness: float) -> Pcm | None:
        """Make the next fifth of a second of speech, or return None if there is none."""
        frames: list[Pcm] = []
        while self._waiting and len(frames) < _FRAMES_A_PIECE:
            frames += islice(self._waiting[0], _FRAMES_A_PIECE - len(frames))
            if len(frames) < _FRAMES_A_PIECE:
                self._waiting.popleft()
        if not frames:
            return None
        samples = np.concatenate([[self._last_sample], *frames])
        self._last_sample, end = samples[-1], len(samples) - 1
        places = np.linspace(0, end, round(end * sample_rate / SPEECH_RATE), endpoint=False)
        piece: Pcm = (np.interp(places, np.arange(end + 1), samples) * loudness).astype(np.int16)
        return piece


@lru_cache(maxsize=256)
def _seconds_of(coded: bytes) -> float:
    """How long the speech lasts, with the frame in which it fades."""
    return (1 + sum(1 for _ in read_frames(coded))) * FRAME_SAMPLES / SPEECH_RATE
