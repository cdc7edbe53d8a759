"""The TMS5200's stream of bits, read as frames, and the tables that a frame indexes.

    silent     4 bits   energy 0
    stop       4 bits   energy 15
    repeat    11 bits   energy, 1, pitch
    unvoiced  29 bits   energy, 0, pitch 0, K1 to K4
    voiced    50 bits   energy, 0, pitch, K1 to K10

Each byte is used from its lowest bit, and each field arrives highest bit first.

The tables are the constants in the chip's own ROM, with the values that the MAME project checked
against the die, and lists in `src/devices/sound/tms5110r.hxx` (BSD-3-Clause).
"""

from collections.abc import Iterator
from typing import NamedTuple

SILENT, STOP = 0, 15
ENERGY_BITS, PITCH_BITS = 4, 6
K_BITS = (5, 5, 4, 4, 4, 4, 4, 3, 3, 3)
UNVOICED_KS = 4

ENERGIES = (0, 1, 2, 3, 4, 6, 8, 11, 16, 23, 33, 47, 63, 85, 114, 0)

# One pulse of the voice.
CHIRP = (0, 3, 15, 40, 76, 108, 113, 80, 37, 38, 76, 68, 26, 50, 59, 19, 55, 26, 37, 31, 29)

# fmt: off
# Samples from one pulse to the next. With 0 there is noise instead.
PERIODS = (
    0, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
    29, 30, 31, 32, 34, 36, 38, 40, 41, 43, 45, 48, 49, 51, 54, 55,
    57, 60, 62, 64, 68, 72, 74, 76, 81, 85, 87, 90, 96, 99, 103, 107,
    112, 117, 122, 127, 133, 139, 145, 151, 157, 164, 171, 178, 186, 194, 202, 211,
)

# The filter's coefficients K1 to K10, in 512ths.
REFLECTIONS = (
    (-501, -498, -495, -490, -485, -478, -469, -459, -446, -431, -412, -389, -362, -331, -295, -253,
     -207, -156, -102, -45, 13, 70, 126, 179, 228, 272, 311, 345, 374, 399, 420, 437),
    (-376, -357, -335, -312, -286, -258, -227, -195, -161, -124, -87, -49, -10, 29, 68, 106,
     143, 178, 212, 243, 272, 299, 324, 346, 366, 384, 400, 414, 427, 438, 448, 506),
    (-407, -381, -349, -311, -268, -218, -162, -102, -39, 25, 89, 149, 206, 257, 302, 341),
    (-290, -252, -209, -163, -114, -62, -9, 44, 97, 147, 194, 238, 278, 313, 344, 371),
    (-318, -283, -245, -202, -156, -107, -56, -3, 49, 101, 150, 196, 239, 278, 313, 344),
    (-193, -152, -109, -65, -20, 26, 71, 115, 158, 198, 235, 270, 301, 330, 355, 377),
    (-254, -218, -180, -140, -97, -53, -8, 36, 81, 124, 165, 204, 240, 274, 304, 332),
    (-205, -112, -10, 92, 187, 269, 336, 387),
    (-249, -183, -110, -32, 48, 126, 198, 261),
    (-190, -133, -73, -10, 53, 115, 173, 227),
)
# fmt: on


class Frame(NamedTuple):
    """25 ms of speech, as indexes into ENERGIES, PERIODS and REFLECTIONS."""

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
    """Yield the frames before the stop frame. A frame that is cut short is dropped."""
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
