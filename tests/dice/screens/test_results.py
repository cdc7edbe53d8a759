"""The podium: who stands on it, what a rival says there, and the news beneath it."""

import textwrap
import tomllib
from itertools import pairwise

import pytest
from numpy.lib.stride_tricks import sliding_window_view

from house_rules import check_house_rules
from ti99roll.dice.screens.table.podium import SPEECH_WIDTH
from ti99roll.dice.settings import ANIMALS
from ti99roll.system.assets import asset_text, painting

GOOD, POOR = "66666", "11246"


def play(start, players, *hands, options=""):
    """Each seat rolls its own hand in every turn."""
    dice = "".join(hands) * 13
    return start(f"--game roll-five --players {players} --dice {dice} {options}").finish()


def test_a_rival_never_ends_two_games_running_with_the_same_line(start):
    def closing_line(seed):
        game = start(f"--game roll-five --players ANN,cpu:perfect --seed {seed}").finish()
        assert game.game.winners == [1]
        return [line[20:30] for line in game.lines[3:7]]

    lines = [closing_line(seed) for seed in (12, 24, 36, 36)]
    assert [one for one, following in pairwise(lines) if one == following] == []


def test_every_closing_line_fits_the_bubble():
    rivals = tomllib.loads(asset_text("rivals.toml")).values()
    lines = [line for rival in rivals for end in ("won", "lost", "tie") for line in rival[end][1:]]
    assert [line for line in lines if len(textwrap.wrap(line, SPEECH_WIDTH)) > 3] == []


def test_the_best_turn_is_recalled(start):
    game = start("--game roll-five --seed 1 --dice 23456").press("E E E ENTER").finish()
    assert "BEST +40" in game.news


def test_the_news_goes_round_by_itself(start):
    game = play(start, "ANN,BOB", GOOD, POOR)
    news = game.news
    assert news.count("LOADED DICE: NO HALL OF FAME") == 1
    assert news[0] not in game.frames(240).text


@pytest.mark.parametrize("animal", ANIMALS)
def test_every_animal_can_win(start, data, animal):
    (data / "settings.toml").write_text(f'animals = ["ann: {animal}"]')
    game = play(start, "ANN,BOB,CY", GOOD, POOR, POOR)
    cheering = painting(f"cast/{animal}.png")[48:72, 160:192]  # its legs, clear of the confetti
    windows = sliding_window_view(game.canvas.dots[80:104], cheering.shape)[0]
    assert ((windows == cheering) | (cheering == 0)).all(axis=(1, 2)).sum() == 1
    check_house_rules(game)


@pytest.mark.parametrize(
    "players",
    [
        *(f"cpu:{level},ANN" for level in ("novice", "regular", "champion")),
        "cpu:perfect,WILHELMINA,MAXIMILIAN",
        "WILHELMINA,MAXIMILIAN",
        "WILHELMINA",
        "GRANDMA,GRANDAD,LUCY,cpu:novice",
    ],
)
def test_any_company_keeps_the_house_rules_and_its_whole_names(start, players):
    game = start(f"--game roll-five --seed 2 --players {players}").finish()
    check_house_rules(game)
    people = [name for name in players.split(",") if ":" not in name]
    assert [name for name in people if name not in "".join(game.lines[14:20])] == []


def test_adding_up_looks_the_same_whoever_has_won(start):
    def counting(*hands):
        game = start(f"--game roll-five --players ANN,BOB --dice {''.join(hands) * 13}")
        game.press("ENTER " * 25).press("ENTER", wait=False)
        while "ADDING UP" not in game.text:
            game.frames(1)
        frames = []
        while "ADDING UP" in game.text:
            frames.append(game.canvas.dots.tobytes())
            game.frames(3)
        return frames

    first, second = counting(GOOD, POOR), counting(POOR, GOOD)
    assert len(first) > 8
    assert first == second
