"""The records, which are read from the results of finished games."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ti99roll.dice.rules.setup import person
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.game_file import setup_in
from ti99roll.dice.storage.game_rows import (
    HAS_OPPONENTS,
    RESULT_COLUMNS,
    Sitting,
    first_games_with,
    unfinished_sittings,
)
from ti99roll.dice.storage.records import RECENT_GAMES, Career, PastGame, Result, SeatResult

_BEST_FIRST = "ORDER BY total DESC, rowid"


class RecordBook:
    """Answers the questions that are asked of the records: best scores, past games, careers."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def results(self) -> list[Result]:
        return self._results(_BEST_FIRST)

    def hall_of_fame(self, game: str, count: int) -> list[PastGame]:
        """List the best results that were neither assisted nor repeats."""
        best = self._first_tries(count, f"WHERE game = ? AND assisted = 0 {_BEST_FIRST}", game)
        return [PastGame(key, [result]) for key, _, result in best]

    def with_number(self, game: str, seed: int) -> list[SeatResult]:
        """List the results of all games with this game number, the earliest first."""
        return self._keyed("WHERE game = ? AND seed = ? ORDER BY key", game, seed)

    def first_goes_between(
        self, game: str, name: str, lowest: int, highest: int
    ) -> list[tuple[int, str, bool]]:
        """List a person's first results in a range of game numbers: number, date and if it is fair.

        It is quick even after years of a game a day.
        """
        query = (
            "SELECT MIN(key), seed, seat, date, assisted FROM results"
            " WHERE game = ? AND person = ? AND seed BETWEEN ? AND ? GROUP BY seed, seat"
        )
        who = person(name)
        rows = self._database.rows(query, game, who, lowest, highest)
        seeds = {seed for _, seed, *_ in rows}
        begun = self._database.run(lambda tables: sorted(unfinished_sittings(tables, seeds))) or []
        earliest = {sitting: key for key, sitting in reversed(begun)}
        return [
            (seed, date, not assisted and earliest.get(Sitting(game, seed, seat, who), key) >= key)
            for key, seed, seat, date, assisted in rows
        ]

    def past_games(self, game: str, count: int, skip: int) -> list[PastGame]:
        """List a page of finished games, the latest first.

        One with no person in it has no record.
        """
        page = (
            "SELECT key FROM results WHERE game = ? GROUP BY key"
            " ORDER BY MAX(rowid) DESC LIMIT ? OFFSET ?"
        )
        keys = [key for (key,) in self._database.rows(page, game, count, skip)]
        found = self._keyed(f"WHERE key IN ({', '.join('?' * len(keys))}) {_BEST_FIRST}", *keys)
        return [
            self._past_game(key, [each.result for each in found if each.key == key]) for key in keys
        ]

    def _past_game(self, key: int, results: list[Result]) -> PastGame:
        query = "SELECT document, totals FROM games LEFT JOIN summaries USING (key) WHERE key = ?"
        past = PastGame(key, results)
        for document, totals in self._database.rows(query, key):
            if setup := setup_in(document):
                past = past._replace(seats=setup.seats)
                with suppress(ValueError, TypeError):  # it has no summary, or a damaged one
                    past = past._replace(totals=[int(total) for total in json.loads(totals)])
        return past

    def games_in_company(self, game: str, names: Sequence[str], count: int) -> list[str]:
        """List the documents of these people's latest games against somebody."""
        theirs = (
            f"SELECT key FROM results WHERE game = ? AND person IN ({', '.join('?' * len(names))})"
        )
        query = (
            f"SELECT document FROM games WHERE key IN ({theirs}) AND {HAS_OPPONENTS}"
            " ORDER BY key DESC LIMIT ?"
        )
        return [
            str(text) for (text,) in self._database.rows(query, game, *map(person, names), count)
        ]

    def games_against(self, level: str) -> int:
        """Count the finished games of every kind in which this computer has played."""
        query = "SELECT COUNT(*) FROM games WHERE finished AND instr(document, ?) > 0"
        return sum(count for (count,) in self._database.rows(query, f'"level": "{level}"'))

    def everyone(self) -> list[str]:
        """Name all who have finished any game, the latest first."""
        latest = "SELECT MAX(rowid) FROM results GROUP BY game, person"
        query = f"SELECT name FROM results WHERE rowid IN ({latest}) ORDER BY rowid DESC"
        return [name for (name,) in self._database.rows(query)]

    def names(self, game: str) -> list[str]:
        """Name all who have finished this game, the latest first, as they last spelt it."""
        latest = "SELECT MAX(rowid) FROM results WHERE game = ? GROUP BY person"
        query = f"SELECT name FROM results WHERE rowid IN ({latest}) ORDER BY rowid DESC"
        return [name for (name,) in self._database.rows(query, game)]

    def career(self, game: str, name: str) -> Career | None:
        theirs, values = "WHERE game = ? AND person = ?", (game, person(name))
        # A lone player wins by the rules, but has beaten nobody.
        contested = f"SELECT 1 FROM games WHERE games.key = results.key AND {HAS_OPPONENTS}"
        wins = f"COUNT(CASE WHEN won THEN ({contested}) END)"
        figures = f"COUNT(*), {wins}, MAX(total), AVG(total), SUM(yahtzees), AVG(mistakes)"
        rows = self._database.rows(f"SELECT {figures} FROM results {theirs}", *values)
        if not (rows and rows[0][0]):
            return None
        # A hint, or dice seen before, would pass for skill.
        unaided = f"{theirs} AND NOT assisted AND mistakes IS NOT NULL"
        latest = self._first_tries(RECENT_GAMES, f"{unaided} ORDER BY rowid DESC", *values)
        mistakes = [result.mistakes for *_, result in reversed(latest)]
        return Career._make((name, *rows[0], mistakes))

    def _first_tries(self, count: int, clauses: str, *values: object) -> list[SeatResult]:
        """Select so many results that are no repeats, however many repeats lie among them."""
        asked = count * 2
        while True:
            found = self._keyed(f"{clauses} LIMIT ?", *values, asked)
            firsts = [placed for placed in found if not placed.result.repeat]
            if len(firsts) >= count or len(found) < asked:
                return firsts[:count]
            asked *= 32

    def _results(self, clauses: str, *values: object) -> list[Result]:
        return [placed.result for placed in self._keyed(clauses, *values)]

    def _keyed(self, clauses: str, *values: object) -> list[SeatResult]:
        query = f"SELECT key, seat, {', '.join(RESULT_COLUMNS)} FROM results {clauses}"
        rows = [
            (key, seat, Result(*rest)) for key, seat, *rest in self._database.rows(query, *values)
        ]
        seeds = {result.seed for *_, result in rows}
        first_games = self._database.run(partial(first_games_with, seeds=seeds)) or {}
        found = []
        for key, seat, result in rows:
            first = first_games.get(Sitting.of(result.game, result.seed, seat, result.name), key)
            marked = result._replace(assisted=bool(result.assisted), won=bool(result.won))
            found.append(SeatResult(key, seat, marked._replace(repeat=first < key)))
        return found
