"""The champion's table: how the points still to come from each card are spread."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.turn import endings
from ti99roll.dice.coach.winning.spectra import Period, Spread

Sheet = NDArray[Any]  # a record for each card of one layer: its mean and its waves

_ONE = np.iinfo(np.int16).max  # waves are kept as pairs of 16-bit numbers
_BYTES_A_WAVE = 4
_BYTES_A_SHEET, _MOST_BYTES = 2_500_000, 18_000_000
_COARSEST_WAVE = 21  # in points; any coarser would blur the bonus and the Yahtzee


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
    """Long enough that a game in which a lead comes near it is as good as over."""
    best_turn = max(int(ending.gain.max()) for _, ending in endings(model, late_cards[np.newaxis]))
    return Period(1 << (3 * best_turn * max(model.rules.multipliers)).bit_length())


class Outlooks:
    def __init__(self, layout: Layout, sheets: Sequence[Sheet]) -> None:
        self._layout = layout
        self._sheets = sheets

    def knows(self, codes: Ints) -> NDArray[np.bool_]:
        return self._layout.layer_of[codes] < len(self._sheets)

    def of(self, codes: Ints, harmonics: int | None = None, times: int = 1) -> Spread:
        """Of the points multiplied by `times`: so many harmonics, or all that any card has."""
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
        """The cards are of one layer."""
        sheet, rows = self._sheets[self._layout.layer_of[codes[0]]], self._layout.row_of[codes]
        sheet["mean"][rows] = spread.mean
        sheet["waves"][rows] = (
            (spread.waves[..., np.newaxis].view(float) * _ONE).round().clip(-_ONE, _ONE)
        )
