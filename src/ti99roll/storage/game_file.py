"""A match as JSON: the form of an export, and of each game in the database."""

import json
import reprlib
from pathlib import Path
from typing import TypeVar

from ti99roll.rules.dice import format_dice, parse_dice
from ti99roll.rules.match import Match
from ti99roll.rules.moves import parse_move
from ti99roll.rules.setup import Seat, Setup, check_seats, check_seed
from ti99roll.rules.variants import GAMES
from ti99roll.storage.files import FileError, read_text

_FORMAT, VERSION = "ti99roll-game", 1
_MOST_MOVES = 20_000  # ten times the longest game, and still replayed in moments
_KIND_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}

_Kind = TypeVar("_Kind")


def dump_match(match: Match) -> str:
    setup = match.setup
    fields = {
        "format": _FORMAT,
        "version": VERSION,
        "game": setup.rules.id,
        "seed": setup.seed,
        "players": [{"name": name, "level": level or None} for name, level in setup.seats],
        "loaded_dice": format_dice(setup.loaded),
        "hinted": match.hinted,
        "taken_back": match.taken_back,
        "moves": [str(move) for move in match.moves],
    }
    lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load_match(path: Path) -> Match:
    text = read_text(path)
    try:
        return parse_match(text)
    except ValueError as error:
        raise FileError(f"{path}: {error}") from None


def parse_match(text: str) -> Match:
    """Replay a match through the rules. Any fault is a ValueError that says where it is."""
    fields = _decode(text)
    match = Match.start(_setup(fields))._replace(
        hinted=_field(fields, "hinted", bool, False),
        taken_back=_field(fields, "taken_back", bool, False),
    )
    moves = _field(fields, "moves", list)
    if len(moves) > _MOST_MOVES:
        raise ValueError(f"it has more than {_MOST_MOVES} moves")
    for number, words in enumerate(moves, start=1):
        try:
            match = match.after(parse_move(words if isinstance(words, str) else ""))
        except ValueError as error:
            raise ValueError(f"move {number} ({reprlib.repr(words)}) is illegal: {error}") from None
    return match


def _decode(text: str) -> dict[str, object]:
    try:
        fields = json.loads(text, object_hook=lambda o: {_word(key): o[key] for key in o})
    except RecursionError:
        raise ValueError("it is nested too deeply to be a game") from None
    except ValueError as error:
        raise ValueError(f"it is not JSON ({error})") from None
    if not isinstance(fields, dict) or _word(_field(fields, "format", str, "")) != _FORMAT:
        raise ValueError(f'it is not an exported game: "format" must be "{_FORMAT}"')
    version = _field(fields, "version", int)
    if version != VERSION:
        hint = "; it needs a newer ti99roll" if version > VERSION else ""
        raise ValueError(f"its version is {version}, and this program reads {VERSION}{hint}")
    return fields


def _setup(fields: dict[str, object]) -> Setup:
    game = _word(_field(fields, "game", str))
    if game not in GAMES:
        raise ValueError(f'"game" is {reprlib.repr(game)}, not one of {", ".join(GAMES)}')
    seats = tuple(map(_seat, _field(fields, "players", list)))
    loaded = parse_dice(_field(fields, "loaded_dice", str, ""))
    setup = Setup(GAMES[game], seats, _field(fields, "seed", int), loaded)
    check_seats(seats)
    check_seed(setup.seed)
    setup.rules.check_dice(loaded)
    return setup


def _seat(player: object) -> Seat:
    if not isinstance(player, dict):
        raise ValueError('each of "players" must be an object with a "name"')
    return Seat(_field(player, "name", str), _word(_field(player, "level", str, "")))


def _field(
    fields: dict[str, object], key: str, kind: type[_Kind], default: _Kind | None = None
) -> _Kind:
    value = default if fields.get(key) is None else fields[key]
    if value is None:
        raise ValueError(f'"{key}" is missing')
    if type(value) is not kind:
        raise ValueError(f'"{key}" must be {_KIND_NAMES[kind]}, not {reprlib.repr(value)}')
    return value


def _word(text: str) -> str:
    return text.strip().lower()
