"""Keeps what each person has achieved, from which their badges and their ladder follow."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ti99roll.dice.rules.setup import person
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.dice.storage.game_rows import is_intact, write_summaries
from ti99roll.dice.storage.summaries import FAIR_GAME, Summary, summarise

FAULTLESS = "faultless"  # the one feat that only the coach can tell
MOST_LOST_IF_FAULTLESS = 1  # point
# Whether the row `r` of the results had no help and was no repeat, as SQL.
_IS_FAIR = (
    f"EXISTS (SELECT 1 FROM feats WHERE key = r.key AND person = r.person AND feat = '{FAIR_GAME}')"
)


class OldGame(NamedTuple):
    """A finished game that an earlier release stored, with no summary."""

    key: int
    checksum: int
    document: str

    def summary(self) -> Summary | None:
        """Replay the game, which is slow. A damaged one gives None."""
        if not is_intact(self.document, self.checksum):
            return None
        try:
            return summarise(parse_match(self.document))
        except ValueError:
            return None


class FeatBook:
    """Counts people's feats, takes in those of old games, and notes what has been celebrated."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def feats_of(self, name: str, without: int | None = None) -> Counter[str]:
        """Count the games in which a person did each feat, leaving out the one with that key."""
        theirs, values = "person = ? AND key IS NOT ?", (person(name), without)
        counts = f"SELECT feat, COUNT(*) FROM feats WHERE {theirs} GROUP BY feat"
        feats = Counter(dict(self._database.rows(counts, *values)))
        faultless = (
            f"SELECT key FROM results r WHERE {theirs} AND {_IS_FAIR}"
            f" AND mistakes < ? AND game IN ({', '.join('?' * len(GAMES))})"
        )
        games = self._database.rows(faultless, *values, MOST_LOST_IF_FAULTLESS, *GAMES)
        feats[FAULTLESS] = len(games)
        return feats

    def add(self, key: int, name: str, feats: Sequence[str]) -> None:
        """Give a person feats that the game alone does not show, unless they had help in it."""
        insert = (
            "INSERT OR IGNORE INTO feats SELECT key, person, ? FROM feats"
            f" WHERE key = ? AND person = ? AND feat = '{FAIR_GAME}'"
        )
        for feat in feats:
            self._database.rows(insert, feat, key, person(name))

    def numbered_by_date(self, game: str, name: str, without: int | None) -> list[tuple[int, str]]:
        """List the number and date of a person's fair games whose number may be a date."""
        query = (
            "SELECT seed, date FROM results r INDEXED BY results_by_seed"
            " WHERE seed BETWEEN 19000101 AND 29991231"
            f" AND game = ? AND person = ? AND key IS NOT ? AND {_IS_FAIR}"
        )
        return self._database.rows(query, game, person(name), without)

    def unsummarised(self) -> list[int]:
        """List the keys of the finished games that have no summary yet, the latest first."""
        query = "SELECT key FROM results EXCEPT SELECT key FROM summaries"
        return [key for (key,) in self._database.rows(f"{query} ORDER BY key DESC")]

    def old_games(self, keys: Sequence[int]) -> list[OldGame]:
        marks = ", ".join("?" * len(keys))
        query = f"SELECT key, checksum, document FROM games WHERE key IN ({marks})"
        return [OldGame(*row) for row in self._database.rows(query, *keys)]

    def save(self, summaries: dict[OldGame, Summary]) -> bool:
        """Store the summaries of the games that are still as they were, and tell if it could."""

        def write(database: sqlite3.Connection) -> bool:
            is_same = "SELECT 1 FROM games WHERE key = ? AND checksum = ?"
            unchanged = {
                game.key: summary
                for game, summary in summaries.items()
                if database.execute(is_same, (game.key, game.checksum)).fetchone()
            }
            write_summaries(database, unchanged)
            return True

        return bool(self._database.run(write))

    def celebrated(self, name: str) -> set[str]:
        query = "SELECT honour FROM celebrations WHERE person = ?"
        return {honour for (honour,) in self._database.rows(query, person(name))}

    def note_celebration(self, name: str, honour: str) -> None:
        insert = "INSERT OR IGNORE INTO celebrations VALUES (?, ?)"
        self._database.rows(insert, person(name), honour)
