"""Finds who has already seen some dice, from the games that are stored, finished or not."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.game_rows import DOCUMENT, trimmed_person

_WANTED = "(SELECT value FROM json_each(?1))"
_SITTINGS = f"""
    SELECT key, game, seed, seat, name FROM results WHERE seed IN {_WANTED}
    UNION ALL
    SELECT begun.key, json_extract(fields, '$.game'), json_extract(fields, '$.seed'),
           player.key, json_extract(player.value, '$.name')
    FROM (
        SELECT key, {DOCUMENT} AS fields
        FROM games WHERE finished <> 1
    ) AS begun, json_each(fields, '$.players') AS player
    WHERE json_extract(fields, '$.seed') IN {_WANTED}
      AND iif(player.type = 'object', json_extract(player.value, '$.level') IS NULL, FALSE)
    ORDER BY 1 DESC
"""


class Sitting(NamedTuple):
    """Two games in which these are the same give a person the same dice."""

    game: str
    seed: int
    seat: int
    person: str

    @classmethod
    def of(cls, game: str, seed: int, seat: int, name: str) -> "Sitting":
        return cls(game, seed, seat, trimmed_person(str(name)))


def first_games_with(database: Database, seeds: Iterable[int]) -> dict[Sitting, int]:
    """The key of the game in which each sitting was first begun. Any later one is a repeat."""
    rows = database.rows(_SITTINGS, json.dumps(list(set(seeds)), default=str))
    return {Sitting.of(*sitting): key for key, *sitting in rows}
