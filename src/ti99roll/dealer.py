"""Hands each new game its number and loaded dice."""

import os

from ti99roll.rules.dice import MAX_SEED, Hand, mix
from ti99roll.rules.match import Match
from ti99roll.rules.records import SavedGame
from ti99roll.rules.setup import Seat, Setup
from ti99roll.rules.variants import Rules


class Dealer:
    """`--seed` and `--dice` go to the first game. Later numbers follow from the first."""

    def __init__(self, seed: int | None, loaded: Hand) -> None:
        self._word = int.from_bytes(os.urandom(8)) if seed is None else seed
        self._loaded = loaded

    def deal(self, rules: Rules, seats: tuple[Seat, ...], seed: int | None = None) -> SavedGame:
        next_seed, self._word = self._word % (MAX_SEED + 1), mix(self._word, 0)
        loaded: Hand = ()
        if all(bool(die.suit) == rules.suited for die in self._loaded):
            loaded, self._loaded = self._loaded, ()
        setup = Setup(rules, seats, next_seed if seed is None else seed, loaded)
        return SavedGame(Match.start(setup))
