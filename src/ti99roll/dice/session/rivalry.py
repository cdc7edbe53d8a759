"""Counts how often the players at one table have beaten each other."""

from collections import Counter
from functools import lru_cache, partial
from itertools import permutations

from ti99roll.dice.rules.setup import Seat
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.dice.storage.game_rows import person
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.machine.jobs import Job, Progress

_GAMES_COUNTED = 200

Wins = Counter[tuple[int, int]]  # by the winner's seat and the loser's
Player = tuple[str, str]  # a person's name, or a computer's level


def counting_job(records: RecordBook, rules: Rules, seats: tuple[Seat, ...]) -> Job[Wins]:
    people = [seat.name for seat in seats if not seat.level]
    documents = records.games_in_company(rules.id, people, _GAMES_COUNTED)
    return Job("Counting wins", partial(_count_wins, seats, documents))


def _count_wins(seats: tuple[Seat, ...], documents: list[str], progress: Progress) -> Wins:
    """The higher total wins, whoever else was playing. The games are replayed, since the records
    hold no computer's score.
    """
    wins: Wins = Counter()
    players = [_player(seat) for seat in seats]
    for done, document in enumerate(documents, start=1):
        totals = _totals(document)
        for (seat, player), (other_seat, other) in permutations(enumerate(players), 2):
            if player in totals and other in totals and totals[player] > totals[other]:
                wins[seat, other_seat] += 1
        progress(done / len(documents))
    return wins


def _player(seat: Seat) -> Player:
    return ("" if seat.level else person(seat.name), seat.level)


@lru_cache(maxsize=_GAMES_COUNTED)
def _totals(document: str) -> dict[Player, int]:
    """Of two computers at one level, the better counts. A damaged game counts for nobody."""
    try:
        game = parse_match(document).game
    except ValueError:
        return {}
    ranked = sorted(zip(game.totals, game.setup.seats, strict=True))
    return {_player(seat): total for total, seat in ranked}
