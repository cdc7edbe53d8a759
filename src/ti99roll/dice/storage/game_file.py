"""A match as JSON: the form of an export, and of each game in the database."""

import json
import reprlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ti99roll.dice.rules.dice import format_dice, parse_dice
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Score, parse_move
from ti99roll.dice.rules.setup import (
    COMPUTER_PREFIX,
    Seat,
    Setup,
    check_seat_count,
    check_seats,
    check_seed,
)
from ti99roll.dice.rules.variants import GAMES
from ti99roll.system.files import FileError, read_text

_FORMAT, VERSION = "ti99roll-game", 2
_MOST_MOVES = 20_000  # ten times the longest game, and still replayed in moments
_KEYS = (
    *("format", "version", "game", "seed", "players"),
    *("loaded_dice", "hinted", "taken_back", "moves"),
)
_PLAYER_KEYS = {1: ("name", "level"), 2: ("name", "level", "assisted")}  # by version
_KIND_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}

_Kind = TypeVar("_Kind")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def dump_match(match: Match) -> str:
    setup = match.setup
    fields = {
        "format": _FORMAT,
        "version": VERSION,
        "game": setup.rules.id,
        "seed": setup.seed,
        "players": [
            {"name": name, "level": level or None, "assisted": match.is_assisted(seat)}
            for seat, (name, level) in enumerate(setup.seats)
        ],
        "loaded_dice": format_dice(setup.loaded),
        "hinted": match.hinted,
        "taken_back": match.taken_back,
        "moves": [move.words for move in match.moves],
    }
    lines = (f'  "{key}": {_as_json(value)}' for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load_match(path: Path, report: Callable[[str], None]) -> Match:
    text = read_text(path)
    try:
        return parse_match(text, lambda doubt: report(f"{path}: {doubt}"))
    except ValueError as error:
        raise FileError(f"{path}: {error}") from None


def parse_match(text: str, report: Callable[[str], None] = lambda doubt: None) -> Match:
    """Replay a match through the rules. Any fault is a ValueError that says where it is."""
    fields = _decode(text)
    _report_unknown_keys(fields, _KEYS, report)
    written_moves = _field(fields, "moves", list)
    if len(written_moves) > _MOST_MOVES:
        raise ValueError(f"it has more than {_MOST_MOVES} moves")
    game, moves = Game.start(_setup(fields, report)), []
    for number, words in enumerate(written_moves, start=1):
        try:
            moves.append(parse_move(words if isinstance(words, str) else ""))
            game = game.after(moves[-1])
        except ValueError as error:
            raise ValueError(f"move {number} ({reprlib.repr(words)}) is illegal: {error}") from None
    hinted = _field(fields, "hinted", bool, False)
    taken_back = _field(fields, "taken_back", bool, False)
    helped = _helped(fields, game.setup, hinted or taken_back, report)
    return Match(game, tuple(moves), hinted, taken_back, helped)


def outline(text: str) -> tuple[Setup, int]:
    """Read a stored game's set-up and the turn that it has reached, without rolling its dice."""
    fields = _decode(text)
    game = Game.start(_setup(fields, lambda doubt: None))
    for move in map(parse_move, _field(fields, "moves", list)):
        if isinstance(move, Score):
            game = game.with_points(move, 0)
    return game.setup, game.turn_number


def setup_in(text: object) -> Setup | None:
    """Read a stored game's set-up and none of its moves. A damaged game gives None."""
    try:
        return _setup(_decode(str(text)), lambda doubt: None)
    except ValueError:
        return None


def _report_unknown_keys(
    fields: dict[str, object], known: tuple[str, ...], report: Callable[[str], None]
) -> None:
    if unknown := [key for key in fields if key not in known]:
        named = ", ".join(map(reprlib.repr, unknown[:5]))
        report(f"unknown and ignored: {named}. The keys here are {', '.join(known)}")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if _word(key) in fields and fields[_word(key)] != value:
            raise ValueError(f"{reprlib.repr(key)} is given twice")
        fields[_word(key)] = value
    return fields


def _decode(text: str) -> dict[str, object]:
    try:
        fields = json.loads(text, object_pairs_hook=_object)
    except RecursionError:
        raise ValueError("it is nested too deeply to be a game") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error})") from None
    if not isinstance(fields, dict) or _word(_field(fields, "format", str, "")) != _FORMAT:
        raise ValueError(f'it is not an exported game: "format" must be "{_FORMAT}"')
    version = _field(fields, "version", int)
    if not 1 <= version <= VERSION:
        hint = "; it needs a newer ti99roll" if version > VERSION else ""
        raise ValueError(f"its version is {version}, and this program reads 1 to {VERSION}{hint}")
    return fields


def _setup(fields: dict[str, object], report: Callable[[str], None]) -> Setup:
    game = _word(_field(fields, "game", str))
    if game not in GAMES:
        raise ValueError(f'"game" is {reprlib.repr(game)}, not one of {", ".join(GAMES)}')
    players = _field(fields, "players", list)
    check_seat_count(len(players))
    known = _PLAYER_KEYS[_field(fields, "version", int)]
    seats = tuple(_seat(player, known, report) for player in players)
    loaded = parse_dice(_field(fields, "loaded_dice", str, ""))
    setup = Setup(GAMES[game], seats, _field(fields, "seed", int), loaded)
    check_seats(seats)
    check_seed(setup.seed)
    setup.rules.check_dice(loaded)
    return setup


def _seat(player: object, known: tuple[str, ...], report: Callable[[str], None]) -> Seat:
    if not isinstance(player, dict):
        raise ValueError('each of "players" must be an object with a "name"')
    _report_unknown_keys(player, known, report)
    name, level = _field(player, "name", str).strip(), _word(_field(player, "level", str, ""))
    if name.lower().startswith(COMPUTER_PREFIX) and not level:
        report(f'{reprlib.repr(name)} is taken for a person, since a computer needs a "level"')
    return Seat(name, level)


def _helped(
    fields: dict[str, object], setup: Setup, is_flagged: bool, report: Callable[[str], None]
) -> frozenset[int]:
    """Decide which seats are assisted. A flag counts against all, unless the marks say who."""
    marks = [
        _field(player, "assisted", bool)
        if fields["version"] != 1 and player.get("assisted") is not None
        else None
        for player in _field(fields, "players", list)
    ]
    helped = frozenset(
        seat
        for seat, mark in enumerate(marks)
        if mark or setup.loaded or (is_flagged and (mark is None or not any(marks)))
    )
    if fields["version"] != 1 and not setup.loaded and any(not marks[seat] for seat in helped):
        players = ", ".join(f"player {seat + 1}" for seat in sorted(helped))
        report(f"there was a hint or a take-back. Taken as assisted: {players}")
    return helped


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
