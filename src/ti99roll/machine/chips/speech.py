"""The TMS5200 speech chip: pulses or noise through a filter of ten stages, fed with coded bytes.

Two things are simpler than in the chip. All values move at the start of a step, not one by one
during it. And only the filter's output wraps round, as its inner values do not overflow in speech.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.speech_frames import SILENT, UNVOICED_KS, Frame, read_frames
from ti99roll.machine.chips.speech_tables import CHIRP, ENERGIES, PERIODS, REFLECTIONS

SPEECH_RATE = 8000
FRAME_SAMPLES = 200
STEP_SHIFTS = (3, 3, 3, 2, 2, 1, 1, 0)  # a step closes 1/8, 1/4, 1/2 or all of the gap to a frame
STEP_SAMPLES = FRAME_SAMPLES // len(STEP_SHIFTS)
NOISE_LEVEL = 64
LOUDEST = 2047  # the speaker pin clips here

_NOISE_PERIOD = 2**13 - 1
_PULSE = CHIRP + (0,) * max(PERIODS)
_CHARGE_KEPT = 0.96  # from one sample to the next, which cuts below about 50 Hz
_PCM_SCALE = 200  # for the pin's 8 bits, with room for the swing that the capacitor adds


class _Settings(NamedTuple):
    energy: int = 0
    period: int = 0
    ks: Sequence[int] = (0,) * len(REFLECTIONS)

    def told(self, frame: Frame) -> "_Settings":
        if frame.energy == SILENT:
            return self._replace(energy=0)
        ks = [table[index] for table, index in zip(REFLECTIONS, frame.ks, strict=False)] or self.ks
        if not frame.pitch:
            ks = [*ks[:UNVOICED_KS], *[0] * (len(REFLECTIONS) - UNVOICED_KS)]
        return _Settings(ENERGIES[frame.energy], PERIODS[frame.pitch], ks)

    def jumps_to(self, target: "_Settings") -> bool:
        """Whether the two are too unlike to glide between."""
        changes_voicing = bool(self.period) != bool(target.period)
        begins = not self.energy and target.energy > 0
        ends_noise = not self.period and not target.energy
        return changes_voicing or begins or ends_noise

    def towards(self, target: "_Settings", shift: int) -> "_Settings":
        return _Settings(
            self.energy + (target.energy - self.energy >> shift),
            self.period + (target.period - self.period >> shift),
            [k + (aim - k >> shift) for k, aim in zip(self.ks, target.ks, strict=True)],
        )


class SpeechChip:
    def __init__(self) -> None:
        self._settings = _Settings()
        self._echoes = (0,) * len(REFLECTIONS)
        self._pulse_place = 0
        self._noise_place = 0

    def play(self, frame: Frame) -> list[int]:
        """A frame's samples as they leave the filter, in 15 bits."""
        target = self._settings.told(frame)
        jumps = self._settings.jumps_to(target)
        samples = []
        for shift in STEP_SHIFTS:
            if not jumps:
                self._settings = self._settings.towards(target, shift)
            elif shift == 0:
                self._settings, self._pulse_place = target, 0
            samples += self._filter(self._pulses() if self._settings.period else self._hiss())
        return samples

    def _pulses(self) -> list[int]:
        period, source = self._settings.period, list[int]()
        while wanted := STEP_SAMPLES - len(source):
            start = self._pulse_place if self._pulse_place < period else 0
            self._pulse_place = min(start + wanted, period)
            source += _PULSE[start : self._pulse_place]
        return source

    def _hiss(self) -> list[int]:
        start = self._noise_place
        self._noise_place = (start + STEP_SAMPLES) % _NOISE_PERIOD
        return _noise()[start : start + STEP_SAMPLES]

    def _filter(self, source: list[int]) -> list[int]:
        """The lattice. It feeds back, so numpy cannot help, and its stages are written out."""
        energy = self._settings.energy
        k1, k2, k3, k4, k5, k6, k7, k8, k9, k10 = self._settings.ks
        b1, b2, b3, b4, b5, b6, b7, b8, b9, b10 = self._echoes
        samples = []
        for level in source:
            u = (energy * level >> 3) - (k10 * b10 >> 9)
            u -= k9 * b9 >> 9
            b10 = b9 + (k9 * u >> 9)
            u -= k8 * b8 >> 9
            b9 = b8 + (k8 * u >> 9)
            u -= k7 * b7 >> 9
            b8 = b7 + (k7 * u >> 9)
            u -= k6 * b6 >> 9
            b7 = b6 + (k6 * u >> 9)
            u -= k5 * b5 >> 9
            b6 = b5 + (k5 * u >> 9)
            u -= k4 * b4 >> 9
            b5 = b4 + (k4 * u >> 9)
            u -= k3 * b3 >> 9
            b4 = b3 + (k3 * u >> 9)
            u -= k2 * b2 >> 9
            b3 = b2 + (k2 * u >> 9)
            u -= k1 * b1 >> 9
            b2 = b1 + (k1 * u >> 9)
            b1 = u if -16384 <= u < 16384 else (u + 16384) % 32768 - 16384
            samples.append(b1)
        self._echoes = (b1, b2, b3, b4, b5, b6, b7, b8, b9, b10)
        return samples


@cache
def _noise() -> list[int]:
    """One cycle of the 13-bit shift register, and a step more so that no slice need wrap."""
    register, bits = 0x1FFF, []
    for _ in range(_NOISE_PERIOD):
        register = (register << 1 | (register & 0b1_0000_0000_1101).bit_count() & 1) & 0x1FFF
        bits.append(register & 1)
    # The register shifts 20 times a sample.
    heard = np.array(bits)[(20 * np.arange(_NOISE_PERIOD + STEP_SAMPLES) + 19) % _NOISE_PERIOD]
    levels: list[int] = np.where(heard, -NOISE_LEVEL, NOISE_LEVEL).tolist()
    return levels


class _Outlet:
    """The speaker pin's 8 bits, then a capacitor, since the pulses lie all on one side of zero."""

    def __init__(self) -> None:
        self._charge = 0.0
        self._decay = _CHARGE_KEPT ** np.arange(1, FRAME_SAMPLES + 1)

    def pcm(self, samples: list[int]) -> NDArray[np.int16]:
        pin = np.array(samples).clip(-LOUDEST - 1, LOUDEST) >> 4
        charges = self._decay * (self._charge + (1 - _CHARGE_KEPT) * np.cumsum(pin / self._decay))
        self._charge = charges[-1]
        swing: NDArray[np.float64] = (pin - charges) * _PCM_SCALE
        return swing.clip(-32768, 32767).astype(np.int16)


def speak(coded: bytes) -> Iterator[NDArray[np.int16]]:
    """Each frame's samples, made when asked for. The stop, or the bytes' end, fades in one more."""
    chip, outlet = SpeechChip(), _Outlet()
    frame = None
    for frame in read_frames(coded):
        yield outlet.pcm(chip.play(frame))
    if frame is not None:
        last = outlet.pcm(chip.play(Frame(SILENT)))
        yield (last * np.linspace(1, 0, FRAME_SAMPLES)).astype(np.int16)
