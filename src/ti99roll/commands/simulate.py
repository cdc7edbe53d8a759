"""`ti99roll simulate`: a computer player's scores over many games, alone or against another."""

import json
import random
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from ti99roll.dice.coach.advice import LEVEL_NAMED, Coach
from ti99roll.dice.coach.champion import Champion
from ti99roll.dice.coach.hands import Ints
from ti99roll.dice.coach.simulation import Player, duels, final_scores, game_numbers, win_shares
from ti99roll.dice.rules.dice import MAX_SEED
from ti99roll.dice.rules.setup import CHAMPION
from ti99roll.system.folders import Folders
from ti99roll.system.terminal import progress_bar

_MOST_BARS, _LONGEST_BAR = 24, 50


def main(options: Namespace) -> None:
    rules, games = options.game, options.games
    seed = random.randint(0, MAX_SEED) if options.seed is None else options.seed
    cache = Folders.inside(options.data_dir).cache
    coach, seeds = Coach(rules, cache, progress_bar("Solving")), game_numbers(seed, games)
    contest: dict[str, Any] = {}
    if options.against:
        player, rival = _players(coach, cache, options.level, options.against)
        totals = duels(coach, player, rival, seeds, progress_bar("Playing"))
        scores, shares = totals[0], win_shares(totals)
        error = float(shares.std(ddof=min(1, games - 1))) / games**0.5
        contest = {"against": options.against, "wins": float(shares.mean()), "wins_error": error}
    else:
        level = LEVEL_NAMED[options.level]
        scores = final_scores(coach.model, coach.future, level, seeds, progress_bar("Playing"))
    mean, spread = float(scores.mean()), float(scores.std(ddof=min(1, games - 1)))
    lowest, median, highest = int(scores.min()), float(np.median(scores)), int(scores.max())
    if options.json:
        about = {"game": rules.id, "level": options.level, "seed": seed, "games": games}
        figures = {"mean": mean, "sd": spread, "min": lowest, "median": median, "max": highest}
        print(json.dumps(about | figures | {"exact": coach.is_exact} | contest))
        return
    basis = "" if coach.is_exact else " (by the estimate)"
    print(f"{rules.name}, {options.level}{basis}: {games} games from seed {seed}")
    if contest:
        print("wins {wins:.2%} +/- {wins_error:.2%} against {against}".format_map(contest))
    print(f"mean {mean:.2f} +/- {spread / games**0.5:.2f}, standard deviation {spread:.1f}")
    print(f"lowest {lowest}, median {median:g}, highest {highest}\n")
    print("\n".join(_histogram(scores)))


def _players(coach: Coach, cache: Path, *levels: str) -> list[Player]:
    players: dict[str, Player] = dict(LEVEL_NAMED)
    if CHAMPION in levels:
        players[CHAMPION] = Champion(coach, cache, progress_bar("Studying"))
    return [players[level] for level in levels]


def _histogram(scores: Ints) -> list[str]:
    width = next((w for w in (10, 20, 25, 50, 100) if np.ptp(scores) < w * _MOST_BARS), 200)
    first = int(scores.min()) // width
    counts = np.bincount(scores // width - first)
    bars = -(-counts * _LONGEST_BAR // counts.max())
    return [
        f"{step * width:5} - {step * width + width - 1:<5}{count:7} {'#' * bar}".rstrip()
        for step, (count, bar) in enumerate(zip(counts, bars, strict=True), start=first)
    ]
