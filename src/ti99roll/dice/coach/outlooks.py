"""The champion's table: each card's *outlook*, which is how its points still to come are spread.

A spread is kept as a Fourier spectrum. Adding points only turns a spectrum's phases, and a smooth
distribution needs few harmonics. A spectrum cannot tell totals a whole period apart, so the mean
goes along with it: a step is the sum of a ramp, which the mean settles, and a sawtooth, which is
periodic.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.turn import endings

Waves = NDArray[np.complex128]

Sheet = NDArray[Any]  # a record for each card of one layer: its mean and its waves

_ONE = np.iinfo(np.int16).max  # waves are kept as pairs of 16-bit numbers
_BYTES_A_WAVE = 4
_BYTES_A_SHEET, _MOST_BYTES = 2_500_000, 18_000_000
_COARSEST_WAVE = 21  # in points; any coarser would blur the bonus and the Yahtzee


class Spread(NamedTuple):
    """Distributions of points. `waves` has one more axis, as much of `rfft` as is known."""

    mean: Values
    waves: Waves


class Period:
    """The range of points that a spectrum covers, and the arithmetic of spectra over it."""

    def __init__(self, points: int) -> None:
        self.points = points
        self.harmonics = points // 2 + 1
        self._roots = np.exp(-2j * np.pi * np.arange(points) / points)
        sawtooth = 1 - np.arange(points) / points
        sawtooth[0] = 0.5  # a tie counts half
        self._sawtooth = np.fft.rfft(sawtooth)

    def phases(self, points: Ints, harmonics: int) -> Waves:
        """Return the spectra of exactly so many points."""
        distinct, places = np.unique(points, return_inverse=True)
        rows = self._roots.take(distinct[:, np.newaxis] * np.arange(harmonics), mode="wrap")
        return rows.take(places.reshape(points.shape), axis=0)

    def plus(self, spread: Spread, points: Ints) -> Spread:
        phases = self.phases(points, spread.waves.shape[-1])
        return Spread(spread.mean + points, spread.waves * phases)

    def chance_to_beat(self, rival: Spread, totals: Ints) -> Values:
        """Return the chance that each total beats a rival's.

        `totals` has a row for each game. Its columns are in the order of their remainders by the
        period.
        """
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
        """Return the chance of winning these games, which lie along `final.mean`'s last axis."""
        weights = self._weights[games, : final.waves.shape[-1]]
        periodic = np.einsum("...h,...h->...", final.waves.view(float), weights.view(float))
        chance: Values = final.mean / self._period.points + periodic
        return chance


class Layout:
    """Where each card is kept, and how finely. Layer 0 is the full card.

    A large layer has fewer harmonics, which its many open boxes make up for. The first turns of a
    game are left out if they do not fit.
    """

    def __init__(self, model: CardModel) -> None:
        every_layer = model.layers()
        self.period = _period_of(model, np.concatenate(every_layer[:2]))
        self.layers: list[Ints] = [np.zeros(1, np.int64)]
        self.harmonics = [self.period.harmonics]
        self.layer_of = np.zeros(model.size, np.int8)
        self.row_of = np.zeros(model.size, np.int32)
        size, fewest = 0, self.period.points // _COARSEST_WAVE + 1
        for number, codes in enumerate(every_layer, start=1):
            affordable = _BYTES_A_SHEET // (len(codes) * _BYTES_A_WAVE)
            harmonics = min(self.harmonics[-1], max(affordable, fewest))
            size += len(codes) * harmonics * _BYTES_A_WAVE
            self.layer_of[codes] = number
            if size <= _MOST_BYTES // len(model.rules.multipliers):  # an estimate takes room too
                self.row_of[codes] = np.arange(len(codes))
                self.layers.append(codes)
                self.harmonics.append(harmonics)

    def blank_sheet(self, layer: int) -> Sheet:
        record = [("mean", np.float32), ("waves", np.int16, (self.harmonics[layer], 2))]
        sheet = np.zeros(len(self.layers[layer]), record)
        if layer == 0:
            sheet["waves"][..., 0] = _ONE
        return sheet


def _period_of(model: CardModel, late_cards: Ints) -> Period:
    """Choose a period so long that a game with a lead near it is as good as over."""
    best_turn = max(int(ending.gain.max()) for _, ending in endings(model, late_cards[np.newaxis]))
    return Period(1 << (3 * best_turn * max(model.rules.multipliers)).bit_length())


class Outlooks:
    """Looks up and stores the spread of each card's points still to come."""

    def __init__(self, layout: Layout, sheets: Sequence[Sheet]) -> None:
        self._layout = layout
        self._sheets = sheets

    def knows(self, codes: Ints) -> NDArray[np.bool_]:
        return self._layout.layer_of[codes] < len(self._sheets)

    def of(self, codes: Ints, harmonics: int | None = None, times: int = 1) -> Spread:
        """Return the spread of the points times `times`, in so many harmonics or all there are."""
        layers, rows = self._layout.layer_of[codes], self._layout.row_of[codes]
        lowest, highest = int(layers.min()), min(int(layers.max()), len(self._sheets) - 1)
        harmonics = harmonics or self._layout.harmonics[min(lowest, highest)]
        mean, waves = np.zeros(codes.shape), np.zeros((*codes.shape, harmonics, 2))
        for layer in range(lowest, highest + 1):
            here = layers == layer
            records = self._sheets[layer].take(rows[here])
            kept = records["waves"][:, : harmonics * times : times]
            mean[here], waves[here, : kept.shape[1]] = records["mean"], kept
        waves *= 1 / _ONE
        return Spread(mean * times, waves.view(np.complex128)[..., 0])

    def keep(self, codes: Ints, spread: Spread) -> None:
        """Store the spreads of some cards, which must all be of one layer."""
        sheet, rows = self._sheets[self._layout.layer_of[codes[0]]], self._layout.row_of[codes]
        sheet["mean"][rows] = spread.mean
        sheet["waves"][rows] = (
            (spread.waves[..., np.newaxis].view(float) * _ONE).round().clip(-_ONE, _ONE)
        )
