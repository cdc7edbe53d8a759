"""The results, the badges, the ladder and the demonstration, with many stored games."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.timing import FRAME_MS, Row, Work, side_by_side
from driver import Driver
from scenes.honours import HALF_A_MINUTE, to_the_end
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.setup import Setup, parse_seats
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.honours.celebration import Celebration, celebrate
from ti99roll.dice.screens.stack import LIST_DEPTH, TITLE_DEPTH
from ti99roll.dice.screens.table import demonstration
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.records import GameHandle, SavedGame

COUNT = 10_000
PLAYERS = "ANN,cpu:novice"


def fill(folder: Path) -> None:
    """The worst case: one person, one kind of game, and a computer in every one."""
    rules, seats = GAMES["roll-five"], parse_seats(PLAYERS.split(","))
    with closing(Library(Database(folder / "games.sqlite", print), print)) as library:
        for seed in range(100, 100 + COUNT):
            match = Match.start(Setup(rules, seats, seed))
            for box in rules.boxes:
                match = match.after(Score(box.id)).after(Score(box.id))
            library.save(SavedGame(match, GameHandle()))


def opening_times(driver: Driver) -> dict[str, float]:
    """Time each screen from its key to its first frame. The driver is at a game's results."""
    host, stack = driver.host, list(driver.host.screens)

    def opening(keys: str, before: str = "", depth: int | None = None) -> float:
        host.screens, host.errands = stack[:depth], []
        beneath = list(driver.press(before, wait=False).host.screens)

        def work() -> None:
            host.screens, host.errands = list(beneath), []
            driver.press(keys, wait=False).machine.frame()
            assert host.screens[:-1] == beneath

        return side_by_side(work, calls=1, rounds=21)[0]

    return {
        "the results": opening("ENTER", before="C"),
        "the badges": opening("B"),
        "the ladder": opening("L"),
        "a player's page": opening("ENTER", before="R", depth=LIST_DEPTH),
        "past games": opening("G", before="R", depth=LIST_DEPTH),
    }


def celebrating(driver: Driver) -> Work:
    """From the podium's standing still to the first frame of a badge."""
    host, stack = driver.host, list(driver.host.screens)

    def work() -> None:
        host.screens, host.errands = list(stack), []
        driver.cartridge._stores._database.rows("DELETE FROM celebrations")
        celebrate(host, driver.table.session.saved)
        driver.frames(1).machine.frame()
        assert isinstance(host.top, Celebration)

    return work


def demonstrating(driver: Driver) -> Work:
    def work() -> None:
        driver.host.close(TITLE_DEPTH)
        driver.host.top._idle_frames = HALF_A_MINUTE
        demonstration._turns.cache_clear()
        driver.frames(1).machine.frame()
        assert isinstance(driver.host.top, demonstration.Demonstration)

    return work


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as root:
        fill(folder := Path(root))
        with Driver(f"--game roll-five --players {PLAYERS} --seed 6 --data-dir", folder) as driver:
            to_the_end(driver).frames(4000)
            driver._launch = lambda job: None  # in a window, jobs are off the frame loop
            at_results = list(driver.host.screens)
            (badge,) = side_by_side(celebrating(driver), calls=1, rounds=21)
            driver.host.screens = list(at_results)
            times = {"a new badge": badge} | opening_times(driver)
            (times["the demonstration"],) = side_by_side(demonstrating(driver), calls=1, rounds=21)
            for screen, spent in times.items():
                yield Row(f"open {screen}, {COUNT:,} games", spent, FRAME_MS, "ms", at_most=6)
            with closing(sqlite3.connect(folder / "games.sqlite")) as database:
                database.executescript("DELETE FROM summaries; DELETE FROM feats")
            driver.host.screens = at_results
            slowest = max(opening_times(driver).values())
            work = "the slowest of them, if all are an earlier release's"
            yield Row(work, slowest, FRAME_MS, "ms", at_most=6)
