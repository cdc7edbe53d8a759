"""Works out the outlook of every card, back from the full one, or reads it from the cache."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.cache import read_sealed, write_sealed
from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.winning.odds import outcomes
from ti99roll.dice.coach.winning.outlooks import Layout, Outlooks
from ti99roll.dice.coach.winning.reach import Reach
from ti99roll.dice.coach.winning.spectra import Period, Spread

_VERSION = 1
_VALUES_A_BATCH, _WAVES_A_BATCH = 50_000, 4_000  # more would only take more memory
_LAST_TURNS = 2  # in which the champion counts on playing for the total that it needs
# It will not know that total exactly, so the best chance of each counts for only this share.
_FORESIGHT = 0.8
_LAST_SHARE = 0.25  # of the work, for the progress bar


class Survey(NamedTuple):
    period: Period
    own: Outlooks
    rivals: Outlooks  # who play their last turns for points; earlier the difference is too small


def survey(coach: Coach, cache: Path, progress: Progress) -> Survey:
    layout = Layout(coach.model)
    own_sheets = [layout.blank_sheet(layer) for layer in range(len(layout.layers))]
    last_sheets = [layout.blank_sheet(layer) for layer in range(_LAST_TURNS + 1)]
    rivals = Outlooks(layout, last_sheets + own_sheets[len(last_sheets) :])
    found = Survey(layout.period, Outlooks(layout, own_sheets), rivals)
    path = cache / f"{coach.model.rules.id}.outlooks"
    sheets = own_sheets[1:] + last_sheets[1:]  # the full card's are never worked out
    shape = zlib.crc32(repr((layout.period.points, layout.harmonics)).encode())
    label = f"ti99roll-outlooks {_VERSION} {coach.model.fingerprint} {shape}"
    if not read_sealed(path, label, sheets):
        _fill_last_turns(coach, layout, found, lambda done: progress(done * _LAST_SHARE))
        _fill_earlier_turns(
            coach, layout, found, lambda done: progress(1 - (1 - done) * (1 - _LAST_SHARE))
        )
        write_sealed(path, label, sheets)
    return found


def _fill_last_turns(coach: Coach, layout: Layout, found: Survey, progress: Progress) -> None:
    layers = range(1, _LAST_TURNS + 1)
    cards = [layout.layers[layer] for layer in layers]
    highest_need = (layout.period.points - 1) // max(coach.model.rules.multipliers)
    reach = Reach(coach.model, cards, highest_need, progress)
    for codes, harmonics in _batches(coach, layout, layers):
        for_points = _played_for_points(coach, layout.period, found.rivals, codes, harmonics)
        found.rivals.keep(codes, for_points)
        found.own.keep(codes, _with_foresight(for_points, layout.period, reach.chances(codes)))


def _fill_earlier_turns(coach: Coach, layout: Layout, found: Survey, progress: Progress) -> None:
    batches = list(_batches(coach, layout, range(_LAST_TURNS + 1, len(layout.layers))))
    for done, (codes, harmonics) in enumerate(batches, start=1):
        found.own.keep(codes, _played_for_points(coach, layout.period, found.own, codes, harmonics))
        progress(done / len(batches))


def _batches(coach: Coach, layout: Layout, layers: range) -> Iterator[tuple[Ints, int]]:
    """Some cards of one layer, and the harmonics that they keep."""
    for layer in layers:
        codes, harmonics = layout.layers[layer], layout.harmonics[layer]
        size = min(_VALUES_A_BATCH // len(coach.model.space.hands), _WAVES_A_BATCH // harmonics)
        for start in range(0, len(codes), size):
            yield codes[start : start + size], harmonics


def _played_for_points(
    coach: Coach, period: Period, later: Outlooks, codes: Ints, harmonics: int
) -> Spread:
    """One turn for points, and then whatever `later` has for the card that it leaves."""
    columns, chances, gains, afters = outcomes(coach.model, coach.table, codes)
    rest, is_repeat = later.of(afters, harmonics), afters == codes[columns]
    turns = period.phases(gains, harmonics)
    turns *= chances[:, np.newaxis]
    repeats = np.zeros((len(codes), harmonics), np.complex128)
    np.add.at(repeats, columns[is_repeat], turns[is_repeat])
    rest.mean[is_repeat] = rest.waves[is_repeat] = 0
    turns *= rest.waves
    starts = columns.searchsorted(np.arange(len(codes)))
    mean = np.add.reduceat(chances * (gains + rest.mean), starts)
    waves = np.add.reduceat(turns, starts)
    # Any number of repeats may come first, which is a geometric series.
    return Spread(mean / (1 - repeats[:, 0].real), waves / (1 - repeats))


def _with_foresight(for_points: Spread, period: Period, at_least: Values) -> Spread:
    """Blend in the spread of a player who has the best chance of every total at once."""
    chances = -np.diff(at_least, append=0)
    mean = chances @ np.arange(chances.shape[1])
    waves = np.fft.rfft(chances, period.points)[:, : for_points.waves.shape[1]]
    return Spread(
        for_points.mean + _FORESIGHT * (mean - for_points.mean),
        for_points.waves + _FORESIGHT * (waves - for_points.waves),
    )
