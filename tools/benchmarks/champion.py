"""The champion's memory, the time to build its table, and its slowest decision, in any game."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Row
from ti99roll.dice.coach.advice import Coach, moves_to
from ti99roll.dice.coach.champion import Champion
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Roll
from ti99roll.dice.rules.setup import Setup, read_players
from ti99roll.dice.rules.variants import GAMES

MEMORY_LIMIT_MB, BUILD_LIMIT_S, DECISION_LIMIT_MS = 200, 15, 300
GAMES_PLAYED = 3


def figures(game_id: str, cache: Path) -> tuple[float, float, float]:
    """From an empty cache to the end of some four-seat games: peak MB, seconds and milliseconds."""
    rules = GAMES[game_id]
    coach = Coach(rules, cache, lambda share: None)
    started = time.process_time()
    champion = Champion(coach, cache, lambda share: None)
    building, slowest = time.process_time() - started, 0.0
    for seed in range(GAMES_PLAYED):
        game = Game.start(Setup(rules, read_players("4"), seed))
        while not game.over:
            game = game if game.dice else game.after(Roll())
            started = time.perf_counter()
            choice = champion.choose(game)
            slowest = max(slowest, time.perf_counter() - started)
            for move in moves_to(game, choice):
                game = game.after(move)
    peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    return int(peak) / 1024, building, slowest * 1000


def figures_apart(game_id: str) -> list[float]:
    """In a process of its own, whose peak no other work inflates."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.champion", game_id, folder]
        output = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    return [float(figure) for figure in output.split()]


def measure() -> Iterator[Row]:
    peak, building, slowest = map(max, zip(*map(figures_apart, GAMES), strict=True))
    yield Row("the champion's peak memory, with no window", peak, MEMORY_LIMIT_MB, "MB", at_most=1)
    yield Row("build the champion's slowest table", building, BUILD_LIMIT_S, "s CPU", at_most=1)
    yield Row("the champion's slowest decision", slowest, DECISION_LIMIT_MS, "ms", at_most=1)


if __name__ == "__main__":
    print(*figures(sys.argv[1], Path(sys.argv[2])))
