"""A game in play, with no screen."""

import pytest

from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Roll, Score
from ti99roll.dice.rules.setup import read_players
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.session.dealer import Dealer
from ti99roll.dice.session.session import Session
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.library import Library


@pytest.fixture
def library():
    return Library(Database(None, pytest.fail), pytest.fail)


@pytest.fixture
def sit(library, coach):
    def sit_down(game="roll-five", players="ANN,BOB", dice=""):
        saved = Dealer(1, parse_dice(dice)).deal(GAMES[game], read_players(players))
        return Session(saved, library, coach(game) if "cpu:" in players else None)

    return sit_down


def kinds(events):
    return " ".join(type(event).__name__ for event in events)


def test_each_move_is_saved_and_told(sit, library):
    session = sit(dice="65512 555")
    assert kinds(session.begin()) == "TurnBegan Rolled"
    assert kinds(session.make(Hold(frozenset({1, 2}))) + session.make(Roll())) == "Held Rolled"
    scored, began, rolled = session.make(Score("yahtzee"))
    assert (scored.points, scored.game.player) == (50, 0)
    assert began.game.player == 1
    assert rolled.by_itself
    assert library.latest_unfinished().match == session.match


def test_a_refused_or_idle_move_leaves_no_trace(sit):
    session = sit("yahtzee")
    assert kinds(session.begin()) == "TurnBegan"
    with pytest.raises(IllegalMoveError, match="roll the dice first"):
        session.make(Score("chance"))
    session.make(Roll())
    assert (session.make(Hold(frozenset())), session.match.moves) == ([], (Roll(),))


def test_the_bonus_is_told_once_and_multiplied(sit):
    session, bonuses = sit("triple", "ANN", "66666 55555 44444 33333"), []
    for box in ("sixes", "fives", "fours", "threes"):
        events = session.make(Roll()) + session.make(Score(box, 2))
        bonuses.append([event.points for event in events if kinds([event]) == "BonusEarned"])
    assert bonuses == [[], [], [105], []]


def test_a_computer_moves_only_in_its_turn_and_a_person_never_there(sit, library, coach):
    session = sit(players="ANN,cpu:perfect", dice="12346 55123 555")
    with pytest.raises(IllegalMoveError):
        session.play_computer()
    session.make(Score("chance"))
    for attempt in (lambda: session.make(Roll()), lambda: session.ask(coach("roll-five"))):
        with pytest.raises(IllegalMoveError, match="computer's turn"):
            attempt()
    assert kinds(session.play_computer()) == "Held Held Rolled"
    assert kinds(session.play_computer()) == "Scored Remarked TookLead TurnBegan Rolled"
    assert library.latest_unfinished().match.game.totals == [16, 50]


def test_a_replay_tells_the_same_events_again(sit, library):
    session = sit("poker", "cpu:novice,cpu:regular")
    events = session.begin()
    while session.awaits_computer:
        events += session.play_computer()
    assert kinds(events[-2:]) == "Scored GameEnded"
    assert Session(session.saved, library).begin(replay=True) == events


def test_help_is_marked_for_the_person_in_turn_and_saved(sit, library):
    session = sit()
    session.make(Score("chance"))
    session.mark_helped()
    match = library.latest_unfinished().match
    assert not match.is_assisted(0)
    assert match.is_assisted(1)
    assert match.assisted


def test_taking_back_tells_what_went_and_changes_nothing_that_was_handed_out(sit):
    session = sit("yahtzee", "ANN", "65512")
    for move in (Roll(), Score("fives"), Roll()):
        session.make(move)
    held, moves = session.saved, session.match.moves
    assert session.take_back() == (Score("fives"), 10, 0, 1, True)
    assert (held.match.moves, session.match.moves) == (moves, (Roll(),))
