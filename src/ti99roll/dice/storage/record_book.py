"""The records, which are read from the results of finished games."""

from ti99roll.dice.rules.records import Career, Result
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.game_rows import person

_BEST_FIRST = "ORDER BY total DESC, rowid"
_RECENT_GAMES = 14


class RecordBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def results(self) -> list[Result]:
        return self._results(_BEST_FIRST)

    def hall_of_fame(self, game: str, count: int) -> list[Result]:
        return self._results(f"WHERE game = ? AND assisted = 0 {_BEST_FIRST} LIMIT ?", game, count)

    def names(self, game: str) -> list[str]:
        """Everyone who has finished this game, the latest first, spelt as they last were."""
        latest = "SELECT MAX(rowid) FROM results WHERE game = ? GROUP BY person"
        query = f"SELECT name FROM results WHERE rowid IN ({latest}) ORDER BY rowid DESC"
        return [name for (name,) in self._database.rows(query, game)]

    def career(self, game: str, name: str) -> Career | None:
        theirs, values = "WHERE game = ? AND person = ?", (game, person(name))
        recent = self._results(f"{theirs} ORDER BY rowid DESC LIMIT {_RECENT_GAMES}", *values)
        figures = "COUNT(*), SUM(won), MAX(total), AVG(total), SUM(yahtzees), AVG(mistakes)"
        rows = self._database.rows(f"SELECT {figures} FROM results {theirs}", *values)
        return Career._make((name, *rows[0], recent[::-1])) if recent and rows else None

    def _results(self, clauses: str, *values: object) -> list[Result]:
        query = f"SELECT {', '.join(Result._fields)} FROM results {clauses}"
        results = map(Result._make, self._database.rows(query, *values))
        return [row._replace(assisted=bool(row.assisted), won=bool(row.won)) for row in results]
