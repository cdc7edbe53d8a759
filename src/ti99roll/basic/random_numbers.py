"""RND and RANDOMIZE, which give the very numbers that each dialect does on a console."""

from abc import ABC, abstractmethod

from ti99roll.basic.values import DIGITS, EXACT, Number, in_base_100, rounded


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
        power, digits = in_base_100(number)
        first_bytes = 256 * (64 + power) + digits // 100 ** (DIGITS - 1) if number else 0
        self.seed = -first_bytes if number < 0 else first_bytes

    def next(self) -> Number:
        digits = places = 0
        while digits < 100 ** (DIGITS - 1):  # leading zeros do not count
            self.seed = (28_645 * self.seed + 31_417) % self.modulus
            swapped = (self.seed & 0xFF) << 8 | self.seed >> 8
            digits, places = digits * 100 + swapped % 100, places + 2
        return rounded(EXACT.scaleb(digits, -places))


class ExtendedRandomNumbers(RandomNumbers):
    """Extended BASIC's sequence, in which each step gives a whole number."""

    modulus, seed = 100**DIGITS, 335_212_624_223

    def randomize(self, number: Number) -> None:
        _, self.seed = in_base_100(number)

    def next(self) -> Number:
        self.seed = (14_389_820_420_821 * self.seed + 21_132_486_540_519) % self.modulus
        return rounded(EXACT.scaleb(self.seed, -2 * DIGITS))
