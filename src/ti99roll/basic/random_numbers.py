"""RND and RANDOMIZE, which give the very numbers that each dialect does on a console."""

from abc import ABC, abstractmethod
from decimal import Decimal

from ti99roll.basic.values import EXACT, Number, rounded

_DIGITS = 7  # of base 100, in one of the console's numbers


class RandomNumbers(ABC):
    """A sequence of random numbers. Every RUN starts it from the same seed."""

    modulus: int
    seed: int

    @abstractmethod
    def randomize(self, number: Number) -> None:
        """RANDOMIZE with a number, from which the seed is taken."""

    @abstractmethod
    def next(self) -> Number:
        """RND: a number from 0 up to 1."""


class BasicRandomNumbers(RandomNumbers):
    """TI BASIC's sequence, in which each step gives one digit of base 100."""

    modulus, seed = 2**16, 13_671

    def randomize(self, number: Number) -> None:
        power, digits = _in_base_100(number)
        first_bytes = 256 * (64 + power) + digits // 100 ** (_DIGITS - 1) if number else 0
        self.seed = -first_bytes if number < 0 else first_bytes

    def next(self) -> Number:
        digits = places = 0
        while digits < 100 ** (_DIGITS - 1):  # leading zeros do not count
            self.seed = (28_645 * self.seed + 31_417) % self.modulus
            swapped = (self.seed & 0xFF) << 8 | self.seed >> 8
            digits, places = digits * 100 + swapped % 100, places + 2
        return rounded(EXACT.scaleb(digits, -places))


class ExtendedRandomNumbers(RandomNumbers):
    """Extended BASIC's sequence, in which each step gives a whole number."""

    modulus, seed = 100**_DIGITS, 335_212_624_223

    def randomize(self, number: Number) -> None:
        _, self.seed = _in_base_100(number)

    def next(self) -> Number:
        self.seed = (14_389_820_420_821 * self.seed + 21_132_486_540_519) % self.modulus
        return rounded(EXACT.scaleb(self.seed, -2 * _DIGITS))


def _in_base_100(number: Number) -> tuple[int, int]:
    """A number's power of 100, and its seven digits as one integer."""
    size = Decimal(number).copy_abs()
    power = size.adjusted() // 2
    return power, int(EXACT.scaleb(size, 2 * (_DIGITS - 1 - power)))
