"""Every distinct set of up to five dice, and the two steps of reasoning about a roll.

Order does not matter to a score, and neither does which suit is which. That leaves 252 hands
of plain dice and 5,922 with suits. Arrays of values have a row for each set of dice and a column
for each position, so that many positions are worked out at once.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.rules.dice import DICE, FACES, SUITS, Die

Ints = NDArray[np.int64]
Values = NDArray[np.float64]

# The 32 ways to hold dice, as bits: place 0 is bit 0. Holding all five means scoring.
HOLDS = np.arange(2**DICE)[:, np.newaxis] >> np.arange(DICE) & 1
HOLD_ALL = 2**DICE - 1


class HandSpace:
    """Numbers every set of dice, and carries values across a roll or a choice of holds."""

    def __init__(self, suited: bool) -> None:
        self.kinds = FACES * (len(SUITS) if suited else 1)
        suits, faces = np.divmod(np.arange(self.kinds), FACES)
        # A suit's dice are a number in base 6, one digit for the count of each face.
        self._digits = np.eye(suits[-1] + 1, dtype=np.int64)[suits] * 6 ** faces[:, np.newaxis]
        self._with_one_more: list[Ints] = []
        self._with_one_less: list[Ints] = []
        sets = np.zeros((1, 0), np.int64)
        keys = [np.zeros(1, np.int64)]
        self._chances = [np.ones(1)]  # of rolling each set, by size
        for _ in range(DICE):
            sets = self._add_size(sets, keys)
        self.hands = [tuple(Die.of_kind(kind, suited) for kind in row) for row in sets.tolist()]
        self._hand_keys = keys[-1]
        self._keys = np.concatenate(keys)
        self._key_order = self._keys.argsort()
        self._sizes = [len(of_size) for of_size in keys]
        self.sets = len(self._keys)

    def _add_size(self, sets: Ints, keys: list[Ints]) -> Ints:
        """Find the sets that have one die more than these, and link the two sizes."""
        added = np.arange(self.kinds).repeat(len(sets))
        grown = np.column_stack([np.tile(sets, (self.kinds, 1)), added])
        grown_keys = self._key(self._digits[grown].sum(axis=1))
        new_keys, firsts, links = np.unique(grown_keys, return_index=True, return_inverse=True)
        digits = self._digits[grown[firsts].T]
        self._with_one_more.append(links.reshape(self.kinds, -1))
        self._with_one_less.append(keys[-1].searchsorted(self._key(digits.sum(axis=0) - digits)))
        chances = np.bincount(links, np.tile(self._chances[-1], self.kinds)) / self.kinds
        self._chances.append(chances)
        keys.append(new_keys)
        larger: Ints = grown[firsts]
        return larger

    @staticmethod
    def _key(suit_numbers: Ints) -> Ints:
        key: Ints = np.sort(suit_numbers) @ (6**FACES) ** np.arange(suit_numbers.shape[-1])
        return key

    def hand_rows(self, dice: Ints) -> Ints:
        """Return the row of each hand. `dice` holds kinds of dice, and is shaped (hands, 5)."""
        return self._hand_keys.searchsorted(self._key(self._digits[dice].sum(axis=1)))

    def hold_rows(self, dice: Ints) -> Ints:
        """Return the row of the held dice among all sizes, for each hand and each of 32 holds."""
        keys = self._key(HOLDS @ self._digits[dice])
        return self._key_order[self._keys.searchsorted(keys, sorter=self._key_order)]

    def before_first_roll(self, of_hands: Values) -> Values:
        mean: Values = np.einsum("h,hp->p", self._chances[DICE], of_hands)
        return mean

    def before_roll(self, of_hands: Values) -> list[Values]:
        """Return the value of holding 0 to 4 dice and rolling the rest, a die at a time."""
        by_size = [of_hands]
        for links in reversed(self._with_one_more):
            by_size.insert(0, by_size[0].take(links, axis=0).sum(axis=0) * (1 / self.kinds))
        return by_size[:DICE]

    def after_roll(self, of_held: Values) -> Values:
        """Turn the chance of holding each set of dice into that of each hand after the roll."""
        # As a multiple of its chance in a free roll, a set has the mean of those one die smaller.
        multiples = (of_held.T / np.concatenate(self._chances)).T
        by_size = np.split(multiples, np.cumsum(self._sizes)[:-1])
        for smaller, larger, links in zip(by_size, by_size[1:], self._with_one_less, strict=False):
            smaller *= 1 / len(links)
            for link in links:
                larger += smaller.take(link, axis=0)
        chances: Values = (by_size[DICE].T * self._chances[DICE]).T
        return chances

    def with_best_hold(self, of_holds: list[Values]) -> Values:
        """Return the value of each hand to a player who holds its best part."""
        best = of_holds[0]
        for own, links in zip(of_holds[1:], self._with_one_less, strict=True):
            smaller, best = best, own.copy()
            for link in links:
                np.maximum(best, smaller.take(link, axis=0), out=best)
        return best


@cache
def hand_space(suited: bool) -> HandSpace:
    return HandSpace(suited)
