"""Sums a finished game up, so that the records and the badges need never replay it.

To change what a feat means, add a migration that empties `summaries` and `feats`. They are then
filled again in the background, as they are for an earlier release's games.
"""

import json
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.setup import MAX_SEATS

FAIR_GAME = "game"  # a feat of everyone who has any
_GREAT_CARD, _NARROW_WIN = 300, 3  # points
_FAR_BEHIND = 40  # points, before any multiplier


class Summary(NamedTuple):
    """Every seat's total, and the feats of each person who had no help.

    A feat is a badge's id, the level of a rival that was beaten, the game's id, or `FAIR_GAME`.
    """

    totals: list[int]
    feats: dict[int, list[str]]  # by seat


def summarise(match: Match) -> Summary:
    people = [number for number, seat in enumerate(match.setup.seats) if not seat.level]
    feats = {seat: list(_feats(match, seat)) for seat in people if not match.is_assisted(seat)}
    return Summary(match.game.totals, feats)


def _feats(match: Match, seat: int) -> Iterator[str]:
    game, rules = match.game, match.setup.rules
    cards, totals = game.sheets[seat], game.totals
    yahtzees = sum(card.yahtzees for card in cards)
    lead = _lead(totals, seat)
    deeds = {
        "yahtzee!": yahtzees >= 1,
        "lightning": yahtzees >= 2,
        "top hat": any(card.has_bonus for card in cards),
        "clover": any(all(map(card.points, rules.boxes)) for card in cards),
        "rocket": not rules.suited and max(map(rules.card_total, cards)) >= _GREAT_CARD,
        "close call": 0 < lead <= _NARROW_WIN,
        "crown": lead > 0 and len(totals) == MAX_SEATS,
        "comeback": lead > 0 and _was_far_behind(match, seat),
    }
    yield from (FAIR_GAME, rules.id)
    yield from (feat for feat, is_done in deeds.items() if is_done)
    others = zip(match.setup.seats, totals, strict=True)
    yield from (other.level for other, total in others if other.level and total < totals[seat])


def _lead(totals: list[int], seat: int) -> int:
    """Return how far a seat is ahead of the best of the others. A lone player leads nobody."""
    return totals[seat] - max(totals[:seat] + totals[seat + 1 :], default=totals[seat])


def _was_far_behind(match: Match, seat: int) -> bool:
    """Compare the totals at the start of each round in the later half of the game."""
    far = _FAR_BEHIND * sum(match.setup.rules.multipliers)
    last_player = len(match.setup.seats)
    for game, move in match.history():
        if isinstance(move, Score):
            is_late_round = game.player <= last_player and game.turn >= game.open_boxes
            if is_late_round and _lead(game.totals, seat) <= -far:
                return True
            last_player = game.player
    return False


def write_summary(
    database: sqlite3.Connection, key: int, summary: Summary, fair_seats: dict[int, str]
) -> None:
    """Store a summary, with the feats of only these seats, each of which has its `person`."""
    totals = json.dumps(summary.totals)
    database.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?)", (key, totals))
    rows = [
        (key, person, feat)
        for seat, person in fair_seats.items()
        for feat in summary.feats.get(seat, ())
    ]
    database.executemany("INSERT OR IGNORE INTO feats VALUES (?, ?, ?)", rows)
