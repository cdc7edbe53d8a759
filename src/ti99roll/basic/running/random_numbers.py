"""RND, which gives the very numbers that the console does."""

from decimal import Decimal
from random import Random

from ti99roll.basic.values import EXACT, Number, rounded

_DIGITS = 7  # of base 100


class RandomNumbers:
    def __init__(self, is_extended: bool, chance: Random) -> None:
        self._is_extended, self._chance = is_extended, chance
        self._modulus = 100**_DIGITS if is_extended else 2**16
        self.reset()

    def reset(self) -> None:
        self._seed = 335_212_624_223 if self._is_extended else 13_671

    def randomize(self, seed: Number | None = None) -> None:
        if seed is None:
            self._seed = self._chance.randrange(self._modulus)
            return
        size = Decimal(seed).copy_abs()
        power = size.adjusted() // 2
        digits = int(EXACT.scaleb(size, 2 * (_DIGITS - 1 - power)))
        first_bytes = 256 * (64 + power) + digits // 100 ** (_DIGITS - 1) if seed else 0
        self._seed = digits if self._is_extended else -first_bytes if seed < 0 else first_bytes

    def next(self) -> Number:
        if self._is_extended:
            self._seed = (14_389_820_420_821 * self._seed + 21_132_486_540_519) % self._modulus
            return rounded(EXACT.scaleb(self._seed, -2 * _DIGITS))
        digits = places = 0
        while digits < 100 ** (_DIGITS - 1):  # leading zeros do not count
            self._seed = (28_645 * self._seed + 31_417) % self._modulus
            swapped = (self._seed & 0xFF) << 8 | self._seed >> 8
            digits, places = digits * 100 + swapped % 100, places + 2
        return rounded(EXACT.scaleb(digits, -places))
