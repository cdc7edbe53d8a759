"""The games and data folders from which many scenes begin."""

import functools
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from driver import Driver, Starter
from ti99roll.dice.rules.variants import GAMES
from ti99roll.machine.jobs import Job
from ti99roll.system import calendar

Scene = Callable[[Starter], Driver]

FOUR = "--players GRANDMA,GRANDAD,LUCY,JO"
LONGEST = "WILHELMINA,MAXIMILIAN,BARTHOLOMEW,CHRISTABEL"
GAME_IDS = ("roll-five", "yahtzee", "triple", "poker", "boxed")


def mid_game(game: str, players: int = 1) -> Scene:
    seats = FOUR if players == 4 else "--players " + ",".join(["ANN", "BOB", "CY"][:players])
    turns = players * (14 if game == "triple" else 5) + players // 2
    keys = "2 3 SPACE X X" if GAMES[game].rolls_first else "ENTER F2 F3 ENTER"
    return lambda start: start(f"--game {game} {seats} --seed 8").play_turns(turns).press(keys)


def finished(
    game: str, players: str = "WILHELMINA,cpu:novice,BOB,cpu:perfect", seed: int = 11
) -> Scene:
    return lambda start: start(f"--game {game} --players {players} --seed {seed}").finish()


def highest(game: str, hand: str, turns: int, pointing: str = "") -> Scene:
    """Four of the longest names, with five alike in every turn."""
    options = f"--game {game} --players {LONGEST} --seed 1 --dice {hand * (turns + 1)}"
    turn = pointing if GAMES[game].rolls_first else f"ENTER F1 F2 F3 F4 F5 {pointing}"
    return lambda start: start(options).press(f"{turn} ENTER " * turns + turn).frames(200)


def in_high_contrast(scene: Scene) -> Scene:
    def reach(start: Starter) -> Driver:
        (start.folder / "settings.toml").write_text('contrast = "high"')
        return scene(start)

    return reach


def in_1983(scene: Scene, edition: str = "1983") -> Scene:
    keys = "CTRL+E" if edition == "1983" else "CTRL+E CTRL+E"
    return lambda start: scene(start).press(keys).frames(200)


def played_once(play: Callable[[Starter], None]) -> Callable[[Starter], None]:
    """Keep the database that some games leave, and copy it for each scene that begins with it."""

    @functools.cache
    def database(cache: Path) -> bytes:
        with TemporaryDirectory() as folder:
            with Starter(Path(folder), cache) as start:
                play(start)
            return Path(folder, "games.sqlite").read_bytes()

    def copy(start: Starter) -> None:
        (start.folder / "games.sqlite").write_bytes(database(start.cache))

    return copy


@played_once
def play_five_games(start: Starter) -> None:
    for seed, names in enumerate(("ANN,BOB", "ANN,CY", "ANN", "Zoë,ANN", "ANN"), start=1):
        driver = start(f"--game roll-five --players {names} --seed {seed}")
        driver.press("F6" if seed == 3 else "")
        driver.play_turns(13 * names.count(",") + 10).finish()
    with closing(sqlite3.connect(start.folder / "games.sqlite")) as database, database:
        database.execute("UPDATE results SET date = '1983-12-25'")


def with_records(start: Starter) -> Driver:
    play_five_games(start)
    return start().press("SPACE R")


def with_saved_games(start: Starter) -> Driver:
    start(f"--game poker {FOUR} --seed 1").play_turns(5)
    start("--game roll-five --players ANN,cpu:novice --seed 2").play_turns(3)
    return start().press("SPACE")


def today(start: Starter) -> Driver:
    """On the third day of Ann's streak."""
    with patch.object(calendar, "today") as clock:
        for day, names in ((23, ["ANN"]), (24, ["ANN"]), (25, ["Zoë", "BOB", "ANN"])):
            clock.return_value = date(1983, 12, day)
            for name in names:
                game = start(f"--game roll-five --players {name} --seed today")
                game.play_turns(7 if name == "BOB" else 13)
        return start().press("SPACE T")


def coach_at_work(start: Starter) -> Driver:
    def half_done(job: Job) -> None:
        job.progress = 0.6

    return start("--game roll-five --seed 7", launch=half_done).press("F6", wait=False).frames(20)


def with_notice(scene: Scene) -> Scene:
    def reach(start: Starter) -> Driver:
        driver = scene(start)
        driver.machine.notify("notes.txt is not a BASIC program, screen file or exported game")
        return driver

    return reach


def help_page(reach: Scene, page: int) -> Scene:
    return lambda start: reach(start).press("F7" + " SPACE" * page)
