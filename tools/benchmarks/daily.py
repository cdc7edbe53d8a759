"""Start-up and the screens of today's game, after years of playing it every day."""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from benchmarks.timing import FRAME_MS, Row
from benchmarks.window import launch_times
from driver import Driver
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.setup import Seat, Setup
from ti99roll.dice.session.dealer import number_of
from ti99roll.dice.session.today import RULES
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.records import GameHandle, SavedGame
from ti99roll.machine.script import settle
from ti99roll.system import calendar
from ti99roll.system.folders import Folders
from xvfb import virtual_display

GAMES, HOUSEHOLD, ROUNDS = 10_000, ("ANN", "BOB", "CY", "DI"), 21
# A round of the screens from the selection list: the keys that lead up to each, and its own key.
TOUR = {
    "today's page": ("", "T"),
    "the calendar": ("", "C"),
    "the day's podium": ("ESC", "ENTER"),
    "a result to send": ("", "S"),
    "a rival's game": ("ESC", "ENTER"),
}


def fill(folder: Path) -> None:
    """Everyone has played every day up to today, so that each streak is as long as it can be."""
    today = calendar.today()
    with closing(Library(Database(folder / "games.sqlite", print), print)) as library:
        for days_ago in reversed(range(GAMES // len(HOUSEHOLD))):
            day = today - days_ago * calendar.ONE_DAY
            with patch.object(calendar, "today", return_value=day):
                for name in HOUSEHOLD:
                    match = Match.start(Setup(RULES, (Seat(name),), number_of(day)))
                    for box in RULES.boxes:
                        match = match.after(Score(box.id))
                    library.save(SavedGame(match, GameHandle()))


def screen_times(folder: Path) -> dict[str, float]:
    """Each screen's milliseconds from its key to its first frame, with any job done at once."""
    times = defaultdict(list)
    with Driver("--data-dir", folder, cache=Folders.inside(None).cache) as driver:
        driver.machine.copy_text = lambda text: True
        driver.press("SPACE")
        for _ in range(ROUNDS):
            for screen, (before, key) in TOUR.items():
                driver.press(before)
                while screen == "a rival's game" and "ENTER WATCH" not in driver.text:
                    driver.press("RIGHT")
                start = time.perf_counter()
                driver.press(key, wait=False).machine.frame()
                times[screen].append((time.perf_counter() - start) * 1000)
                settle(driver.machine)
            driver.press("ESC ESC ESC")
    return {screen: statistics.median(spent) for screen, spent in times.items()}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as root, virtual_display() as environment:
        empty, filled = Path(root, "empty"), Path(root, "filled")
        fill(filled)
        none, many = launch_times([("game", empty), ("game", filled)], environment)
        yield Row(
            f"launch with {GAMES:,} daily games, against none", many, none, "ms", at_most=1.05
        )
        for screen, spent in screen_times(filled).items():
            yield Row(f"open {screen}, {GAMES:,} daily games", spent, FRAME_MS, "ms", at_most=6)
