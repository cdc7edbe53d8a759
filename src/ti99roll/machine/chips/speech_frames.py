"""The TMS5200's stream of bits, read as frames.

    silent     4 bits   energy 0
    stop       4 bits   energy 15
    repeat    11 bits   energy, 1, pitch
    unvoiced  29 bits   energy, 0, pitch 0, K1 to K4
    voiced    50 bits   energy, 0, pitch, K1 to K10

Each byte is used from its lowest bit, and each field arrives highest bit first.
"""

from collections.abc import Iterator
from typing import NamedTuple

SILENT, STOP = 0, 15
ENERGY_BITS, PITCH_BITS = 4, 6
K_BITS = (5, 5, 4, 4, 4, 4, 4, 3, 3, 3)
UNVOICED_KS = 4


class Frame(NamedTuple):
    """Indexes into the chip's tables."""

    energy: int
    pitch: int = 0
    ks: tuple[int, ...] = ()  # a frame without any keeps the filter as it is


class _Bits:
    def __init__(self, coded: bytes) -> None:
        self._bits = (byte >> place & 1 for byte in coded for place in range(8))

    def take(self, count: int) -> int:
        field = 0
        for _ in range(count):
            bit = next(self._bits, None)
            if bit is None:
                raise EOFError
            field = field << 1 | bit
        return field


def read_frames(coded: bytes) -> Iterator[Frame]:
    """The frames before the stop frame. One that the bytes end in the middle of is dropped."""
    bits = _Bits(coded)
    try:
        while (energy := bits.take(ENERGY_BITS)) != STOP:
            yield Frame(SILENT) if energy == SILENT else _sounding_frame(energy, bits)
    except EOFError:
        return


def _sounding_frame(energy: int, bits: _Bits) -> Frame:
    repeats, pitch = bits.take(1), bits.take(PITCH_BITS)
    if repeats:
        return Frame(energy, pitch)
    widths = K_BITS if pitch else K_BITS[:UNVOICED_KS]
    return Frame(energy, pitch, tuple(bits.take(width) for width in widths))
