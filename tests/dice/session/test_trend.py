"""The records tell whether a player's play is improving."""

import random
import sqlite3
from contextlib import closing

import pytest

from ti99roll.dice.session.history import trend_of


@pytest.mark.parametrize(
    ("mistakes", "trend"),
    [
        ([30, 20, 10], None),
        ([30, 32, 10, 12], (31, 11, "improving")),
        ([10, 12, 30, 32, 31], (11, 31, "slipping")),
        ([40, 20, 30, 10], (30, 20, "steady")),
        ([0.5, 0.5, 0, 0], (0.5, 0, "steady")),
        ([0, 0, 0, 0], (0, 0, "steady")),
        ([999] + [20] * 7 + [10] * 7, (20, 10, "improving")),
    ],
)
def test_the_later_half_is_held_against_the_earlier(mistakes, trend):
    assert trend_of(mistakes) == trend


@pytest.mark.parametrize("games", range(4, 15))
def test_unchanged_play_is_seldom_called_a_change(games):
    chance = random.Random(games)
    careers = ([chance.gammavariate(3, 8) for _ in range(games)] for _ in range(500))
    assert sum(trend_of(career).verdict != "steady" for career in careers) < 40


def test_it_counts_the_latest_reviewed_games_without_help(start, cli, data):
    for seed in range(17):
        game = start(f"--game roll-five --players ANN,BOB --seed {seed}")
        game.press("F6" if seed == 15 else "").finish()
    with closing(sqlite3.connect(data / "games.sqlite")) as other, other:
        other.execute("UPDATE results SET mistakes = IIF(seat, 20, 40 - seed)")
        other.execute("UPDATE results SET mistakes = NULL WHERE seed = 16")
    career = game.host.services.records.career("roll-five", "ann")
    assert career.recent_mistakes == list(range(39, 25, -1))
    with closing(sqlite3.connect(data / "games.sqlite")) as other, other:
        other.execute("UPDATE results SET mistakes = IIF(seat, 20, 25) WHERE seed = 16")
    lines = cli("records", "--data-dir", data).out.strip().splitlines()
    assert sorted(line.split() for line in lines[-2:]) == [
        ["14", "20.0", "20.0", "steady", "BOB"],
        ["14", "35.0", "28.0", "improving", "ANN"],
    ]


def test_any_number_of_repeats_hides_no_fair_game(start, data):
    """Ann's best game is played so often that it fills the top of the results, and their end."""
    for seed in (1, 3, 4, *[2] * 17):
        game = start(f"--game roll-five --players ANN --seed {seed}").finish()
    with closing(sqlite3.connect(data / "games.sqlite")) as other, other:
        other.execute("UPDATE results SET mistakes = seed, total = IIF(seed = 2, 300, 100 + seed)")
    assert game.host.services.records.career("roll-five", "ann").recent_mistakes == [1, 3, 4, 2]
    hall = start().press("SPACE R")
    assert [line.split()[-1] for line in hall.lines if "ANN" in line] == [
        "300",
        "104",
        "103",
        "101",
    ]
