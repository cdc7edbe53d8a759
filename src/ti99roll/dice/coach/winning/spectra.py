"""Uncertain totals as Fourier spectra, and the chance that one beats the others.

Adding points only turns a spectrum's phases, and a smooth distribution needs few harmonics. A
spectrum cannot tell totals a whole period apart, so the mean goes along with it: a step is the sum
of a ramp, which the mean settles, and a sawtooth, which is periodic.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints, Values

Waves = NDArray[np.complex128]


class Spread(NamedTuple):
    """Distributions of points. `waves` has one more axis, as much of `rfft` as is known."""

    mean: Values
    waves: Waves


class Period:
    def __init__(self, points: int) -> None:
        self.points = points
        self.harmonics = points // 2 + 1
        self._roots = np.exp(-2j * np.pi * np.arange(points) / points)
        sawtooth = 1 - np.arange(points) / points
        sawtooth[0] = 0.5  # a tie counts half
        self._sawtooth = np.fft.rfft(sawtooth)

    def phases(self, points: Ints, harmonics: int) -> Waves:
        """The spectra of exactly so many points."""
        distinct, places = np.unique(points, return_inverse=True)
        rows = self._roots.take(distinct[:, np.newaxis] * np.arange(harmonics), mode="wrap")
        return rows.take(places.reshape(points.shape), axis=0)

    def plus(self, spread: Spread, points: Ints) -> Spread:
        phases = self.phases(points, spread.waves.shape[-1])
        return Spread(spread.mean + points, spread.waves * phases)

    def chance_to_beat(self, rival: Spread, totals: Ints) -> Values:
        """`totals` has a row for each rival's total, whose columns are the remainders from 0."""
        periodic = rival.waves * self._sawtooth[: rival.waves.shape[-1]]
        ramp = (totals - rival.mean[:, np.newaxis]) / self.points
        chance: Values = (ramp + np.fft.irfft(periodic, self.points)).clip(0, 1)
        return chance


class Race:
    """What each final total is worth against the rivals' totals, for many games at once."""

    def __init__(self, period: Period, rivals: Sequence[Spread]) -> None:
        self._period = period
        self.mark: Values = np.max([rival.mean for rival in rivals], axis=0)
        lowest = self.mark.round().astype(np.int64)[:, np.newaxis] - period.points // 2
        totals = lowest + (np.arange(period.points) - lowest) % period.points
        wins = np.prod([period.chance_to_beat(rival, totals) for rival in rivals], axis=0)
        self._weights = np.fft.rfft(wins - totals / period.points) / period.points
        self._weights[:, 1:-1] *= 2  # for the negative frequencies

    def chance(self, games: Ints, final: Spread) -> Values:
        """Of winning these games, which lie along the last axis of `final.mean`."""
        weights = self._weights[games, : final.waves.shape[-1]]
        periodic = np.einsum("...h,...h->...", final.waves.view(float), weights.view(float))
        chance: Values = final.mean / self._period.points + periodic
        return chance
