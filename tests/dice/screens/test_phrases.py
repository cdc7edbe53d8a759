import re
from random import Random

import pytest

from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Roll, Score
from ti99roll.dice.rules.setup import Setup, read_players
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens import narration
from ti99roll.dice.session.events import events_of
from ti99roll.machine.chips.speech import speak
from ti99roll.machine.chips.vocabulary import coded, entries, recordings, spoken_words
from ti99roll.system.assets import asset_text
from voice.games import remarks


def rolled(game, dice, players="1"):
    start = Game.start(Setup(GAMES[game], read_players(players), 1, parse_dice(dice)))
    return start if start.dice else start.after(Roll())


def ended(players, *totals):
    game = rolled("yahtzee", "12345", players)
    for total in totals:
        game = game.with_points(Score("chance"), total)
    return game._replace(over=True)


@pytest.fixture(scope="module")
def said_in_games():
    random = Random(1)
    games = [*GAMES.values()] * 6
    return {remark.phrase for rules in games for remark in remarks(rules, random)}


def test_the_moments():
    assert narration.five_alike(rolled("roll-five", "44444")) == "yahtzee!"
    assert narration.five_alike(rolled("poker", "4H4S4C4D4H")) == "five of a kind!"
    assert narration.bonus(70) == "70 bonus points!"


@pytest.mark.parametrize(
    ("players", "totals", "result"),
    [
        ("1", [210], "player 1 wins with 210 points"),
        ("Ann,cpu:novice", [90, 91], "computer 2 wins with 91 points"),
        ("3", [80, 7, 80], "player 1 and player 3 share the win with 80 points"),
        ("3", [9, 9, 9], "player 1, player 2 and player 3 share the win with 9 points"),
    ],
)
def test_endings(players, totals, result):
    assert narration.ending(ended(players, *totals)) == f"game over. {result}"


def test_a_turn_tells_a_computer_from_a_person():
    game = rolled("roll-five", "12345", "Ann,cpu:perfect")
    assert narration.turn(game) == "your turn, player 1"
    assert narration.turn(game.after(Score("chance"))) == "computer 2 is playing"


def test_dice_are_read_in_place_order():
    game = rolled("roll-five", "65512 14423 26131")
    assert narration.dice(game) == "6, 5, 5, 1, 2"
    assert narration.dice(game.after(Roll())) == "1, 4, 4, 2, 3"
    assert narration.dice(game.after(Roll()).after(Roll())) == "last roll: 2, 6, 1, 3, 1"
    assert narration.dice(rolled("poker", "6H5S5C1D2H")) == (
        "6 of hearts, 5 of spades, 5 of clubs, 1 of diamonds, 2 of hearts"
    )


def test_held_dice():
    game = rolled("yahtzee", "65512")
    assert narration.held(game) == "keeping nothing"
    assert narration.held(game.after(Hold(frozenset({4, 0, 2})))) == "keeping 6, 5 and 2"


def test_offers():
    game = rolled("roll-five", "65512")
    assert narration.offer(game, Score("ones")) == "the ones, 1 point"
    assert narration.offer(game, Score("full_house")) == "full house, 0 points"
    assert narration.offer(game.after(Score("chance")), Score("chance")) == "chance"
    triple = rolled("triple", "65565")
    assert narration.offer(triple, Score("full_house", 1)) == "full house, 50 points, card 2"


def test_a_score_names_the_scorer_and_not_the_next_player():
    game, move = rolled("triple", "65565", "2").with_points(Score("ones"), 3), Score("chance", 2)
    game = game._replace(player=0, dice=parse_dice("65565"))
    event = events_of(game, move, game.after(move))[0]
    assert narration.scored(event) == "player 1 scores 81 points in chance, card 3. total 84"


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (0, "zero"),
        (13, "thirteen"),
        (20, "twenty"),
        (99, "ninety nine"),
        (100, "one hundred"),
        (105, "one hundred five"),
        (1000, "one thousand"),
        (2047, "two thousand forty seven"),
        (999_999, "nine hundred ninety nine thousand nine hundred ninety nine"),
    ],
)
def test_numbers_are_spelt_out(number, words):
    assert spoken_words(str(number)) == words.split()


def test_every_part_of_a_number_is_in_the_vocabulary():
    assert all(coded(str(number * 1001)) for number in range(1000))


def test_the_longest_entries_are_taken():
    assert list(entries("3 of a kind, 3 of clubs")) == ["three of a kind", ",", "three", "of clubs"]


def test_a_full_stop_is_a_longer_silence_than_a_comma():
    comma, stop = (list(speak(piece)) for piece in coded(", ."))
    assert 0 < len(comma) < len(stop)
    assert not any(frame.any() for frame in comma + stop)


@pytest.mark.parametrize(
    ("phrase", "complaint"), [("5 bananas", "lacks 'bananas'"), ("1000000", "0 to 999999")]
)
def test_what_cannot_be_said_is_refused(phrase, complaint):
    with pytest.raises(ValueError, match=complaint):
        coded(phrase)


def test_everything_said_in_whole_games_can_be_coded(said_in_games):
    for phrase in said_in_games:
        assert re.fullmatch(r"[a-z0-9 ,.:!]+", phrase)
        assert all(coded(phrase))


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_row_can_be_named(rules):
    assert all(coded(box.spoken) for box in rules.boxes)


def test_no_entry_is_unused(said_in_games):
    rare = [
        narration.ending(ended("2", 9, 9)),
        *(box.spoken for rules in GAMES.values() for box in rules.boxes),
    ]
    rare += [str(hundreds) for hundreds in range(500, 1000, 100)]
    used = {entry for phrase in (*said_in_games, *rare) for entry in entries(phrase)}
    assert set(recordings()) - used == set()


def test_the_vocabulary_keeps_to_its_size():
    assert len(asset_text("words.txt").encode()) <= 32_000
