"""The TMS9919 sound chip: three square waves and noise, worked by single bytes.

A latch byte is `1 cc t dddd`: channel, 1 for attenuation, and the value or a divider's low bits.
A data byte `0 x dddddd` gives the divider's high bits.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import index
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]  # from -1 to 1
Pcm = NDArray[np.int16]

TONE_CLOCK = 3_579_545 / 32  # a tone's pitch is this over its divider
NOISE = 3
SILENT = 15
MUTE = bytes.fromhex("9F BF DF FF")
_LONGEST_SOUND = 36_000  # frames: ten minutes
_WHITE = 0b100
_NOISE_BITS = 15
_CYCLE_POINTS = 2**13


class SoundStep(NamedTuple):
    """Bytes for the chip, and the frames to wait after them."""

    data: bytes
    frames: int


SoundList = tuple[SoundStep, ...]

# The console's own two sounds.
BEEP: SoundList = (SoundStep(MUTE + bytes.fromhex("80 05 92"), 10),)
HONK: SoundList = (SoundStep(MUTE + bytes.fromhex("80 20 90"), 10),)


def set_pitch(channel: int, hertz: float) -> bytes:
    """Return the bytes that set a tone channel's pitch."""
    divider = round(TONE_CLOCK / hertz)
    return bytes([0x80 | channel << 5 | divider & 0x0F, divider >> 4])


def set_noise(mode: int) -> bytes:
    """Return the byte that chooses a noise. Modes 0 to 3 are periodic, and 4 to 7 white."""
    return bytes([0x80 | NOISE << 5 | mode])


def set_attenuation(channel: int, attenuation: int) -> bytes:
    """Return the byte that makes a channel quieter, in steps of 2 dB from 0 to SILENT."""
    return bytes([0x90 | channel << 5 | min(attenuation, SILENT)])


class SoundChip:
    """The chip itself: write bytes to it, and ask for the samples that it then plays."""

    def __init__(self, sample_rate: int) -> None:
        self._sample_rate = sample_rate
        self._settings = [0, 0, 0, 0]  # three dividers, then the noise mode
        self._attenuations = [SILENT] * 4
        self._phases = [0.0] * 4
        self._latch = 0

    def write(self, byte: int) -> None:
        is_latch = byte & 0x80
        if is_latch:
            self._latch = byte
        channel = self._latch >> 5 & 3
        if self._latch & 0x10:
            self._attenuations[channel] = byte & 0x0F
        elif channel == NOISE:
            self._settings[NOISE] = byte & 0x07
            self._phases[NOISE] = 0.0
        elif is_latch:
            self._settings[channel] = self._settings[channel] & 0x3F0 | byte & 0x0F
        else:
            self._settings[channel] = self._settings[channel] & 0x00F | (byte & 0x3F) << 4

    def samples(self, count: int) -> Samples:
        """The next samples, from -1 to 1."""
        mixed = np.zeros(count)
        for channel, attenuation in enumerate(self._attenuations):
            if attenuation != SILENT:
                mixed += self._play_channel(channel, count) * 10 ** (-attenuation / 10) / 4
        return mixed

    def _play_channel(self, channel: int, count: int) -> Samples:
        cycle, hertz = self._wave(channel)
        phases = (self._phases[channel] + hertz / self._sample_rate * np.arange(count + 1)) % 1
        self._phases[channel] = phases[-1]
        samples: Samples = cycle[(phases[:-1] * len(cycle)).astype(np.intp)]
        return samples

    def _wave(self, channel: int) -> tuple[Samples, float]:
        """One cycle, and how many pass in a second."""
        if channel != NOISE:
            hertz = self._pitch(channel)
            return _pulse(1 / 2, hertz / self._sample_rate), hertz
        mode = self._settings[NOISE]
        rate = mode & 3
        shifts_a_second = self._pitch(2) if rate == 3 else TONE_CLOCK / (16 << rate)
        if mode & _WHITE:
            return white_noise(), shifts_a_second / len(white_noise())
        hertz = shifts_a_second / _NOISE_BITS
        return _pulse(1 / _NOISE_BITS, hertz / self._sample_rate), hertz

    def _pitch(self, channel: int) -> float:
        return TONE_CLOCK / (self._settings[channel] or 1024)


@lru_cache(maxsize=32)
def _pulse(width: float, cycles_a_sample: float) -> Samples:
    """Make one cycle of a pulse wave that is high for `width` of the time.

    It has only the harmonics that the samples can carry, since a higher one would fold back as a
    whistle. They fade towards that limit, so as not to ring.
    """
    harmonics = np.arange(1, min(0.5 / cycles_a_sample, _CYCLE_POINTS // 2))
    fade = np.sinc(2 * cycles_a_sample * harmonics)
    strengths = 2 * width * np.sinc(width * harmonics) * fade
    from_the_edge = np.exp(-1j * np.pi * width * harmonics)
    return np.fft.irfft([0, *strengths * from_the_edge], _CYCLE_POINTS, norm="forward")


@cache
def white_noise() -> Samples:
    """One full cycle of the shift register."""
    bits = bytearray(_NOISE_BITS - 1) + b"\1"
    for step in range(2**_NOISE_BITS - 1 - _NOISE_BITS):
        bits.append(bits[step] ^ bits[step + 1])
    return np.frombuffer(bits, np.uint8) * 2.0 - 1


class SoundPlayer:
    """Takes the sound that a cartridge starts, and keeps it until a speaker or recorder asks."""

    def __init__(self) -> None:
        self._begun: SoundList | None = None

    def play(self, steps: Iterable[tuple[bytes, int]]) -> None:
        """Start a sound and cut off the last. A step is bytes for the chip, and frames to wait."""
        try:
            sounds = tuple(SoundStep(bytes(iter(data)), index(frames)) for data, frames in steps)
        except (TypeError, ValueError) as error:
            raise ValueError(f"steps must be pairs of bytes and frames ({error})") from None
        lengths = [step.frames for step in sounds]
        if min(lengths, default=0) < 0 or sum(lengths) > _LONGEST_SOUND:
            raise ValueError(f"steps must last from 0 to {_LONGEST_SOUND} frames in all")
        self.start(sounds)

    def start(self, sounds: SoundList) -> None:
        """Start one of our own sounds, which needs no checking."""
        self._begun = sounds

    def take(self) -> SoundList | None:
        """The sound that has begun since the last call, if any."""
        sounds, self._begun = self._begun, None
        return sounds


class Tune(NamedTuple):
    """A sound that has been started, with all that is needed to make its samples."""

    sounds: SoundList
    frame_rate: float
    loudness: float

    def samples(self, sample_rate: int) -> Pcm:
        samples = synthesise(self.sounds if self.loudness else (), sample_rate, self.frame_rate)
        return (samples * self.loudness).astype(np.int16)


@lru_cache(maxsize=16)
def synthesise(sounds: SoundList, sample_rate: int, frame_rate: float) -> Pcm:
    """Play a whole sound list through a chip, as one piece, which cannot stutter."""
    chip = SoundChip(sample_rate)
    pieces, frames, done = [np.zeros(0, np.int16)], 0, 0
    for step in sounds:
        for byte in step.data:
            chip.write(byte)
        frames += step.frames
        end = round(frames * sample_rate / frame_rate)
        pieces.append((chip.samples(end - done).clip(-1, 1) * 32767).astype(np.int16))
        done = end
    return np.concatenate(pieces)
