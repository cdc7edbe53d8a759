"""Works out the outlook of every card, back from the full one, or reads it from the cache."""

import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.cache import read_sealed, write_sealed
from ti99roll.dice.coach.hands import Ints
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
_SHARE_FOR_REACH = 0.15  # of the work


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
        _fill(coach, layout, found, progress)
        write_sealed(path, label, sheets)
    return found


def _fill(coach: Coach, layout: Layout, found: Survey, progress: Progress) -> None:
    period, last_layers = layout.period, layout.layers[1 : _LAST_TURNS + 1]
    reach = Reach(
        coach.model, last_layers, period.points - 1, lambda done: progress(done * _SHARE_FOR_REACH)
    )
    total, done = sum(map(len, layout.layers[1:])), 0
    for number, layer in enumerate(layout.layers[1:], start=1):
        harmonics = layout.harmonics[number]
        batch_size = min(
            _VALUES_A_BATCH // len(coach.model.space.hands), _WAVES_A_BATCH // harmonics
        )
        for start in range(0, len(layer), batch_size):
            codes = layer[start : start + batch_size]
            if number <= _LAST_TURNS:
                for_points = _played_for_points(coach, period, found.rivals, codes, harmonics)
                found.rivals.keep(codes, for_points)
                found.own.keep(codes, _with_foresight(for_points, reach, codes))
            else:
                spread = _played_for_points(coach, period, found.own, codes, harmonics)
                found.own.keep(codes, spread)
            done += len(codes)
            progress(1 - (1 - _SHARE_FOR_REACH) * (1 - done / total))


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


def _with_foresight(for_points: Spread, reach: Reach, codes: Ints) -> Spread:
    """Blend in the spread of a player who has the best chance of every total at once."""
    chances = -np.diff(reach.chances(codes), append=0)
    mean = chances @ np.arange(chances.shape[1])
    waves = np.fft.rfft(chances)[:, : for_points.waves.shape[1]]
    return Spread(
        for_points.mean + _FORESIGHT * (mean - for_points.mean),
        for_points.waves + _FORESIGHT * (waves - for_points.waves),
    )
