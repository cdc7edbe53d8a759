"""Works out the outlook of every card, back from the full one, or reads it from the cache."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.need import Reach
from ti99roll.dice.coach.outlooks import Layout, Outlooks, Period, Spread
from ti99roll.dice.coach.solver import Progress, load_arrays, save_arrays
from ti99roll.dice.coach.turn import REFUSED, Plan, best_scores, endings, worth_of
from ti99roll.dice.rules.dice import ROLLS

_VERSION = 1
_VALUES_A_BATCH, _WAVES_A_BATCH = 50_000, 4_000  # more would only take more memory
_LAST_TURNS = 2  # in which the champion counts on playing for the total that it needs
# It will not know that total exactly, so the best chance of each counts for only this share.
_FORESIGHT = 0.8
_LAST_SHARE = 0.25  # of the work, for the progress bar

# A value carries its row's number in its lowest bits, so that a maximum says where it came from.
_ROW_BITS = 2**16 - 1


class ChampionTables(NamedTuple):
    """The outlooks of the champion's own cards, and of its rivals'."""

    period: Period
    own: Outlooks
    rivals: Outlooks  # who play their last turns for points; earlier the difference is too small


def survey(coach: Coach, cache: Path, progress: Progress) -> ChampionTables:
    """Read the champion's tables from the cache, or work them out and put them there."""
    layout = Layout(coach.model)
    own_sheets = [layout.blank_sheet(layer) for layer in range(len(layout.layers))]
    last_sheets = [layout.blank_sheet(layer) for layer in range(_LAST_TURNS + 1)]
    rivals = Outlooks(layout, last_sheets + own_sheets[len(last_sheets) :])
    found = ChampionTables(layout.period, Outlooks(layout, own_sheets), rivals)
    path = cache / f"{coach.model.rules.id}.outlooks"
    sheets = own_sheets[1:] + last_sheets[1:]  # the full card's are never worked out
    shape = zlib.crc32(repr((layout.period.points, layout.harmonics)).encode())
    label = f"outlooks {_VERSION} {coach.model.fingerprint} {shape}"
    if not load_arrays(path, label, sheets):
        _fill_last_turns(coach, layout, found, lambda done: progress(done * _LAST_SHARE))
        _fill_earlier_turns(
            coach, layout, found, lambda done: progress(1 - (1 - done) * (1 - _LAST_SHARE))
        )
        save_arrays(path, label, sheets)
    return found


def _fill_last_turns(
    coach: Coach, layout: Layout, found: ChampionTables, progress: Progress
) -> None:
    layers = range(1, _LAST_TURNS + 1)
    cards = [layout.layers[layer] for layer in layers]
    highest_need = (layout.period.points - 1) // max(coach.model.rules.multipliers)
    reach = Reach(coach.model, cards, highest_need, progress)
    for codes, harmonics in _batches(coach, layout, layers):
        for_points = _played_for_points(coach, layout.period, found.rivals, codes, harmonics)
        found.rivals.keep(codes, for_points)
        found.own.keep(codes, _with_foresight(for_points, layout.period, reach.chances(codes)))


def _fill_earlier_turns(
    coach: Coach, layout: Layout, found: ChampionTables, progress: Progress
) -> None:
    batches = list(_batches(coach, layout, range(_LAST_TURNS + 1, len(layout.layers))))
    for done, (codes, harmonics) in enumerate(batches, start=1):
        found.own.keep(codes, _played_for_points(coach, layout.period, found.own, codes, harmonics))
        progress(done / len(batches))


def _batches(coach: Coach, layout: Layout, layers: range) -> Iterator[tuple[Ints, int]]:
    """Yield a layer's cards a few at a time, with the number of harmonics that they keep."""
    for layer in layers:
        codes, harmonics = layout.layers[layer], layout.harmonics[layer]
        size = min(_VALUES_A_BATCH // len(coach.model.space.hands), _WAVES_A_BATCH // harmonics)
        for start in range(0, len(codes), size):
            yield codes[start : start + size], harmonics


def _played_for_points(
    coach: Coach, period: Period, later: Outlooks, codes: Ints, harmonics: int
) -> Spread:
    """Return the spread of one turn played for points, followed by what `later` holds."""
    columns, chances, gains, afters = turn_odds(coach.model, coach.table, codes)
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


class TurnOdds(NamedTuple):
    """Each way that a turn can end and its chance, in the order of the starting cards."""

    columns: Ints  # the place of that card
    chances: Values
    gains: Ints
    afters: Ints  # the card's code afterwards


def turn_odds(model: CardModel, table: Values, codes: Ints) -> TurnOdds:
    """Work out how likely each ending of a turn is, when the turn is played for points."""
    found = dict(endings(model, codes[np.newaxis]))
    worths = {
        slot: worth_of(ending, ending.gain + table.take(ending.cards[0]), len(codes))
        for slot, ending in found.items()
    }
    odds = _odds(model, Plan(model, worths))
    gains, afters = np.zeros((2, *odds.shape), np.int64)
    blocks = (_split_as(rows, list(worths.values())) for rows in (gains, afters))
    for ending, gain, after in zip(found.values(), *blocks, strict=True):
        gain[:, ending.columns], after[:, ending.columns] = ending.gain, ending.cards[0]
    columns, rows = np.nonzero(odds.T)
    return TurnOdds(columns, odds[rows, columns], gains[rows, columns], afters[rows, columns])


def _odds(model: CardModel, plan: Plan) -> Values:
    """Return the chance of each pay of each slot, with a column for each position."""
    space = model.space
    nothing_held = np.eye(space.sets, 1)
    hands = space.after_roll(nothing_held).repeat(len(plan.expected), axis=1)
    for rolls_left in reversed(range(1, ROLLS)):
        best = space.with_best_hold(_numbered(plan.holds[rolls_left]))
        hands = space.after_roll(_gathered(hands, best, space.sets))
    worths = list(plan.worths.values())
    numbered = _numbered(worths)
    for marked, worth in zip(numbered, worths, strict=True):
        marked[worth == REFUSED] = REFUSED  # an infinity has no bits to spare
    best = best_scores(model, dict(zip(plan.slots, numbered, strict=True)))
    return _gathered(hands, best, sum(map(len, worths)))


def _numbered(blocks: list[Values]) -> list[Values]:
    values = np.concatenate(blocks)
    bits = values.view(np.int64)
    bits &= ~_ROW_BITS
    bits |= np.arange(len(values))[:, np.newaxis]
    return _split_as(values, blocks)


def _split_as(values: NDArray[Any], blocks: list[Values]) -> list[NDArray[Any]]:
    return np.split(values, np.cumsum([len(block) for block in blocks[:-1]], dtype=np.int64))


def _gathered(hands: Values, best: Values, rows: int) -> Values:
    """Add up the chances of the hands that choose each row."""
    positions = hands.shape[1]
    places = best.view(np.int64) & _ROW_BITS
    places *= positions
    places += np.arange(positions)
    totals = np.bincount(places.ravel(), hands.ravel(), rows * positions)
    return np.asarray(totals, np.float64).reshape(rows, positions)
