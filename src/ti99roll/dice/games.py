"""`DiceGames`, the dice cartridge as other Python programs make it."""

import os
from collections.abc import Sequence
from pathlib import Path

from ti99roll.dice.cartridge import DiceCartridge
from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.setup import Seat, parse_seats, read_players
from ti99roll.dice.rules.variants import GAMES, check_loaded_dice
from ti99roll.dice.session.dealer import read_seed
from ti99roll.dice.settings import Settings
from ti99roll.dice.storage.stores import Stores
from ti99roll.system.folders import Folders, read_folder
from ti99roll.system.setting import adjust
from ti99roll.system.values import check_kind, read_argument, read_choice


class DiceGames(DiceCartridge):
    """Roll Five and the calculator games, as a cartridge.

    The arguments are the command line's options. Without `game` it starts at the title, and
    without `data_dir` it reads and stores no saved game and no setting.

    >>> from ti99roll import Console, DiceGames
    >>> console = Console(DiceGames(game="roll-five", players="ANN,BOB", seed=1, dice="65512"))
    >>> console.press("2 3")
    >>> console.text()[0][2:11]
    'SAVED 2 3'
    """

    def __init__(
        self,
        game: str | None = None,
        players: int | str | Sequence[str] | None = None,
        seed: int | str | None = None,
        dice: str | None = None,
        data_dir: str | os.PathLike[str] | None = None,
        edition: str | int | None = None,
        speech: str | None = None,
    ) -> None:
        check_kind("dice", dice, str | None, 'text, such as "65512 145"')
        check_kind("data_dir", data_dir, str | os.PathLike | None, "the name of a folder")
        rules, seats, number, folder = None, None, None, None
        if game is not None:
            rules = GAMES[read_argument("game", read_choice, game, GAMES)]
        if players is not None:
            seats = read_argument("players", _read_seats, players)
        if seed is not None:
            number = read_argument("seed", read_seed, seed)
        if data_dir is not None:
            folder = Path(read_argument("data_dir", read_folder, os.fspath(data_dir)))
        loaded = read_argument("dice", parse_dice, dice or "")
        read_argument("dice", check_loaded_dice, loaded, rules)
        given = {"players": seats, "edition": edition, "speech": speech}
        settings = {name: value for name, value in given.items() if value is not None}
        adjust(Settings(), settings)  # so that a wrong one is refused before a file is made
        stores = Stores(Folders.inside(folder), on_disk=folder is not None)
        super().__init__(stores, settings, number, loaded, rules)


def _read_seats(players: object) -> tuple[Seat, ...]:
    if isinstance(players, str | int) and not isinstance(players, bool):
        return read_players(str(players))
    if isinstance(players, Sequence) and all(isinstance(name, str) for name in players):
        return parse_seats(players)
    raise ValueError(f'{players!r} is not a count, or names such as "ANN,cpu:perfect"')
