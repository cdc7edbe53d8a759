"""Start-up, saving and the records screens, with many stored games."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.timing import FRAME_MS, Row, Work, side_by_side
from benchmarks.window import launch_times
from driver import Driver
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.setup import Seat, Setup
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.records import GameHandle, SavedGame
from xvfb import virtual_display

COUNTS = (1_000, 10_000)


def fill(folder: Path, count: int) -> None:
    """The worst case for the records: one person, one kind of game, and none yet reviewed."""
    rules = GAMES["roll-five"]
    with closing(Library(Database(folder / "games.sqlite", print), print)) as library:
        for seed in range(count):
            match = Match.start(Setup(rules, (Seat("ANN"),), seed))
            for box in rules.boxes:
                match = match.after(Score(box.id))
            library.save(SavedGame(match, GameHandle()))


def screen_times(folder: Path) -> tuple[float, float]:
    def key_to_frame(keys: str) -> Work:
        return lambda: driver.press(keys, wait=False).machine.frame()

    with Driver("--game roll-five --data-dir", folder, launch=lambda job: None) as driver:
        (two_moves,) = side_by_side(key_to_frame("1 0"), calls=5)
        driver.press("ESC Y")
        (records,) = side_by_side(key_to_frame("R ENTER ESC ESC"), calls=1)
    return two_moves, records


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as root, virtual_display() as environment:
        folders = {count: Path(root, str(count)) for count in (0, *COUNTS)}
        for count, folder in folders.items():
            fill(folder, count)
        empty, *filled = launch_times(
            [("game", folder) for folder in folders.values()], environment
        )
        for count, launch in zip(COUNTS, filled, strict=True):
            moves, records = screen_times(folders[count])
            yield Row(
                f"launch with {count:,} games, against none", launch, empty, "ms", at_most=1.05
            )
            yield Row(
                f"open both records screens, {count:,} games", records, FRAME_MS, "ms", at_most=6
            )
            yield Row(
                f"two saved moves to a new frame, {count:,} games", moves, FRAME_MS, "ms", at_most=1
            )
