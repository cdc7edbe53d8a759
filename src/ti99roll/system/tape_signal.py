"""Turns bits into the sound of a TI's cassette, and a recording of that sound back into bits.

The signal turns over at the start of every bit, and again in the middle of a 1. So a bit is 1 if
the turns at its two ends go the same way, whichever way up the recording is. Reading measures how
sharply the signal turns at each moment, finds the pace of the bits, and follows their starts.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

TAPE_RATE = 44_100  # samples a second, at which a bit has 32
_HALF = 8  # points in half a bit. Every recording is measured at this rate, whatever its own
_POINTS_A_SECOND = TAPE_RATE // 2
BITS_A_SECOND = _POINTS_A_SECOND / (2 * _HALF)
_SOFT, _LOUD, _HUMP = 3000, 22_000, 6000  # of 32,767

_STRETCH = 1024  # points that have one pace: 64 bits, which is short beside a tape's wow
_PADDED = 4 * _STRETCH
_PACES = np.arange(round(0.72 * _PADDED / (2 * _HALF)), round(1.28 * _PADDED / (2 * _HALF)))
_WINDOW = np.hanning(_STRETCH)
_MOST_WOW = 0.1
_ASIDE = 3  # points to either side of a turn, which tell whether we are early or late
_PULL = 1.2  # the most points by which one turn may correct that
_WEAK = 0.25  # of the turns around it. A weaker turn may have been misread

# What a turn looks like: a step as the console makes it, or the spike that a recorder makes of one.
TURN_SHAPES = (np.repeat([1.0, -1.0], _HALF), np.hanning(_HALF + 1))


class Bits(NamedTuple):
    """What was heard in a part of a recording."""

    digits: bytes  # an ASCII 0 or 1 for each bit, so that a pattern can be searched for
    doubts: bytes  # 1 for each bit that began with a weak turn
    seconds: float  # into the recording, at the last of them


def sound_of(data: bytes) -> NDArray[np.int16]:
    """The samples of these bytes at TAPE_RATE.

    It is a square wave with a slight hump after each turn, for readers that go by the peaks.
    """
    levels = _levels(data)
    has_turned = np.diff(levels, prepend=0).astype(bool).astype(np.intp)
    halves = (_LOUD + np.outer([0, _HUMP], np.hanning(2 * _HALF + 1)[:-1])).astype(np.int16)
    return (halves[has_turned] * levels[:, np.newaxis]).ravel()


def played(data: bytes, sample_rate: int, count: int) -> Iterator[NDArray[np.int16]]:
    """The plain square wave, softly, at any rate and `count` samples at a time."""
    sums = np.concatenate([[0.0], _levels(data).cumsum()])
    halves, step = np.arange(float(len(sums))), 2 * BITS_A_SECOND / sample_rate
    for first in range(0, int(len(sums) / step), count):
        edges = np.interp(np.arange(first, first + count + 1) * step, halves, sums)
        yield (np.diff(edges) / step * _SOFT).astype(np.int16)


def _levels(data: bytes) -> NDArray[np.int8]:
    """The level in each half of each bit. A byte of zeros follows, to end the last bit."""
    bits = np.unpackbits(np.frombuffer(data + b"\0", np.uint8))
    turns = np.column_stack([np.ones_like(bits), bits]).ravel()
    return np.where(np.bitwise_xor.accumulate(turns), 1, -1).astype(np.int8)


def bits_of(blocks: Iterable[Signal], sample_rate: int, shape: Signal) -> Iterator[Bits]:
    """Read one channel, a block at a time. Noise and silence give bits too, which mean nothing."""
    turns, place, last_turn, dropped = np.zeros(0), float(_ASIDE), 0.0, 0
    for more in _turns(_resampled(blocks, sample_rate), shape):
        turns = np.concatenate([turns, more])
        usable = (len(turns) - 4 * _HALF) // _STRETCH * _STRETCH
        if usable <= 0:
            continue
        starts, place = _follow(turns, place, _bit_lengths(turns[:usable]))
        found = np.concatenate([[last_turn], turns[starts]])
        is_one = (found[1:] > 0) == (found[:-1] > 0)
        strengths = np.abs(found[1:])
        is_weak = strengths <= _WEAK * np.convolve(strengths, np.full(32, 1 / 32), "same")
        turns, place, last_turn = turns[usable:], place - usable, found[-1]
        dropped += usable
        digits = is_one.astype(np.uint8) + ord("0")
        yield Bits(digits.tobytes(), is_weak.tobytes(), dropped / _POINTS_A_SECOND)


def _resampled(blocks: Iterable[Signal], sample_rate: int) -> Iterator[Signal]:
    """The running sum of the samples, at our own rate. Silence follows, to flush out the end."""
    step, place, total = sample_rate / _POINTS_A_SECOND, 0.0, 0.0
    for block in chain(blocks, [np.zeros(sample_rate // 2)]):
        sums = np.concatenate([[0], np.nan_to_num(block).clip(-8, 8)]).cumsum() + total
        places = np.arange(place, len(block), step)
        yield np.interp(places, np.arange(len(sums)), sums)
        place, total = place + len(places) * step - len(block), sums[-1]


def _turns(running_sums: Iterable[Signal], shape: Signal) -> Iterator[Signal]:
    """For each point, how much the signal there is like a turn, and which way that goes.

    Hum is slow, so it is taken out as the mean over two bits, in which the signal itself cancels.
    """
    without_hum = np.full(4 * _HALF + 1, -1 / (4 * _HALF + 1))
    without_hum[2 * _HALF] += 1
    kernel = np.convolve(np.diff(shape, prepend=0, append=0), without_hum)
    sums = np.zeros(len(kernel))
    for more in running_sums:
        sums = np.concatenate([sums[1 - len(kernel) :], more])
        if len(sums) >= len(kernel):
            yield np.convolve(sums, kernel, "valid")


def _bit_lengths(turns: Signal) -> Signal:
    """The points in a bit, for each stretch. Turns come at the bits' pace, and at twice that.

    Repeated bytes have a rhythm of their own, so a stretch must keep near the pace of the whole.
    """
    spectra = np.abs(np.fft.rfft(np.abs(turns).reshape(-1, _STRETCH) * _WINDOW, _PADDED))
    scores = spectra[:, _PACES] + spectra[:, 2 * _PACES]
    usual = _PACES[np.convolve((scores**2).sum(axis=0), np.hanning(15), "same").argmax()]
    paces = _PACES[(scores * (abs(_PACES / usual - 1) <= _MOST_WOW)).argmax(axis=1)]
    neighbours = np.lib.stride_tricks.sliding_window_view(np.pad(paces, 1, "reflect"), 3)
    lengths: Signal = _PADDED / np.median(neighbours, axis=1)
    return lengths


def _follow(turns: Signal, place: float, bit_lengths: Signal) -> tuple[list[int], float]:
    """Step from one bit's start to the next, leaning each time towards the sharpest turn."""
    sizes = np.abs(turns)
    early, late = np.roll(sizes, _ASIDE), np.roll(sizes, -_ASIDE)
    leanings = (_PULL * (late - early) / (late + early + 1e-9)).data
    starts = []
    for stretch, length in enumerate(bit_lengths.tolist(), 1):
        while place < stretch * _STRETCH:
            starts.append(start := int(place + 0.5))
            place += length + leanings[start]
    return starts, place
