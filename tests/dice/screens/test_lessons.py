"""The coach as a teacher: reasons, the tutor, practice and the trend."""

import re
import sqlite3
from collections import Counter, namedtuple
from contextlib import closing
from itertools import islice, product

import numpy as np
import pytest

from check_reasons import faults_of, pages
from ti99roll.dice.coach.reasons import Measure, Option, Outcome, Reason, ranked
from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.coach_words import cost_words, move_words, reason_words

STRAIGHT = "--game roll-five --dice 23456"

Move = namedtuple("Move", "words cost reason")


def moves(page):
    """Each move on the page, with its cost and, from beneath it, its reason."""
    found = re.findall(r"^ +(\S.*?) +(BEST|-\d+\.\d) *\n\s*(.*\S)", page.text, re.MULTILINE)
    return [Move(*each) for each in found]


def test_a_hint_ranks_moves_with_their_costs_and_true_chances(start, cli):
    game = start("--game roll-five --dice 23455").press("F6")
    assert "BEST: KEEP 2 3 4 5" in game.text
    position = ["--game", "roll-five", "--open", "all", "--dice", "23455", "--rolls-left", 2]
    options = cli("advise", *position, "--json").json["options"]
    first, *others = moves(game.press("W"))
    assert first == ("KEEP 2 3 4 5", "BEST", "POINTS THIS TURN: 36")
    assert [move.cost for move in others] == [f"-{each['cost']:.1f}" for each in options[1:3]]
    assert game.press("ENTER").state["turn"] == 1  # it only leaves the page
    assert game.press("W 1 F6 F6 SPACE").state["rolls"] == 2


def endings(coach, game, hold):
    """The chance of each last hand, by trying every roll and asking the coach after each."""
    kept = [game.dice[place] for place in hold.places]
    throws = list(product(range(1, 7), repeat=5 - len(kept)))
    hands = Counter(tuple(sorted([*kept, *map(Die, faces)])) for faces in throws)
    chances = Counter()
    for hand, count in hands.items():
        then = game._replace(dice=hand, rolls=game.rolls + 1)
        best = coach.advise_in(then).best
        later = endings(coach, then, best) if isinstance(best, Hold) else {hand: 1}
        chances.update({last: share * count / len(throws) for last, share in later.items()})
    return chances


def test_moves_are_compared_on_one_outcome(start):
    assert [move.reason for move in moves(start(STRAIGHT).press("F6 W"))] == [
        "LG STRAIGHT: 100%",
        "LG STRAIGHT: 56%, NOT 100%",
        "LG STRAIGHT: 31%, NOT 100%",
    ]


@pytest.mark.parametrize("dice", ["66651", "12245"])
def test_a_chance_is_that_of_playing_every_roll_out(start, coach, dice):
    position, teacher = start(f"--game roll-five --dice {dice}").game, coach("roll-five")
    best, worse, _ = ranked(teacher, position, teacher.advise_in(position))
    (measure, box, count), *figures = worse.reason

    def is_made(hand):
        last = position._replace(dice=hand, rolls=3)
        is_scored_there = teacher.advise_in(last).best == Score(box.id)
        return is_scored_there and box.points(hand) >= max(count * (box.face or 0), 1)

    played_out = [endings(teacher, position, each.choice).items() for each in (worse, best)]
    chances = [sum(share for hand, share in each if is_made(hand)) for each in played_out]
    assert (measure, figures) == (Measure.MAKING, pytest.approx(chances))


@pytest.mark.parametrize("game", GAMES)
def test_no_reason_argues_against_the_ranking(coach, game):
    some_pages = islice(pages(GAMES[game], coach(game)), 100)
    assert [fault for page in some_pages for fault in faults_of(page)] == []


def yahtzee_option(cost, chance, against):
    return Option(Score("chance"), cost, Reason(Outcome(Measure.MAKING, YAHTZEE), chance, against))


def test_the_check_of_reasons_finds_a_mistake_that_sounds_like_praise():
    page = [yahtzee_option(0, 0.21, 0.57), yahtzee_option(3, 0.57, 0.21)]
    assert len(list(faults_of(page))) == 2


@pytest.mark.parametrize("game", GAMES)
def test_every_reason_of_a_whole_game_fits_its_line(start, coach, game):
    match, teacher = (
        start(f"--game {game} --seed 5 --players cpu:novice").table.session.match,
        coach(game),
    )
    positions = [position for position, _ in match.history() if position.dice and not position.held]
    for position in positions:
        for option in ranked(teacher, position, teacher.advise_in(position)):
            assert len(reason_words(option)) <= 28
            assert len(f">{move_words(option.choice, position)} {cost_words(option)}") <= 28
    assert len(positions) > 8


@pytest.mark.parametrize(
    ("options", "keys", "reason"),
    [
        ("yahtzee --dice 22222", "ENTER", "POINTS THIS TURN: 10, NOT 50"),
        ("boxed --dice '44444 44441 66662'", "E E ENTER", "YAHTZEE: 9%, NOT 31%"),
        ("triple --dice 66661", "ENTER F1 F2 F3 F4 ENTER ENTER", "BONUS PACE: +6, NOT +18"),
    ],
)
def test_reasons_follow_each_games_rules(start, options, keys, reason):
    page = start(f"--seed 2 --game {options}").press(f"{keys} F6 W")
    assert reason in page.text


def test_no_chance_is_rounded_to_a_certainty():
    assert reason_words(yahtzee_option(1, 0.00077, 0.9997)) == "YAHTZEE: 1%, NOT 99%"
    assert reason_words(yahtzee_option(1, 0, 1)) == "YAHTZEE: 0%, NOT 100%"


def test_a_mistakes_page_has_the_open_boxes_and_the_reasons(start):
    page = start("--game roll-five --dice '11123 23456'").press("ENTER ENTER").play_turns(11)
    assert "TURN 2" in page.press("R SPACE").lines[0]
    assert "USED: ONES " in page.text
    best, _, made = moves(page)
    assert (best.words, best.cost) == ("40 IN LG STRAIGHT", "BEST")
    assert (made.words, made.reason) == ("YOU: 2 IN TWOS", "POINTS THIS TURN: 2, NOT 40")


def test_there_is_no_tutor_at_first(start):
    assert start(STRAIGHT).press("SPACE").state["rolls"] == 2


@pytest.mark.parametrize("edition", ["cartridge", "1983"])
def test_the_tutor_warns_and_lets_one_think_again_or_go_on(start, edition):
    game = start(STRAIGHT, "--edition", edition).press("T 1 SPACE")
    assert float(re.search(r"TUTOR: THAT LOSES (\S+)", game.text)[1]) > 10
    assert (game.press("N").state["rolls"], game.state["held"]) == (1, [1])
    assert game.press("SPACE Y").state["rolls"] == 2


def test_the_tutor_takes_a_second_press_and_calls_nothing_yes(start):
    game = start(STRAIGHT).press("T 1 SPACE")
    assert "SPACE AGAIN TO ROLL" in game.text
    assert "YES" not in game.text
    assert game.press("SPACE").state["rolls"] == 2


@pytest.mark.parametrize("edition", ["cartridge", "1983"])
def test_the_tutors_question_leaves_the_dice_in_view(start, edition):
    game = start(STRAIGHT, "--edition", edition).press("T 1").frames(200)
    tray = np.s_[: game.cell_of("ONES")[1] * 8]
    before = game.machine.vdp.render()[tray].copy()
    assert "TUTOR" in game.press("SPACE").text
    assert (game.machine.vdp.render()[tray] == before).all()


def test_a_warning_marks_only_its_own_player_and_silence_marks_nobody(start, data):
    (data / "settings.toml").write_text('tutors = ["kid: 3"]')
    game = start("--game roll-five --players MUM,KID --seed 3").press("ENTER").play_turns(2)
    assert [player["assisted"] for player in game.state["players"]] == [False, False]
    assert "TUTOR" in game.press("E E ENTER").text
    assert [player["assisted"] for player in game.press("N").state["players"]] == [False, True]
    game.press("T T").finish()
    assert re.search(r"MUM[^:]+HALL OF FAME: NO\.1", game.text)
    assert re.search(r"KID[^.]+ASSISTED: NO HALL OF FAME", game.text)


def test_the_tutor_is_chosen_by_name_and_remembered(start):
    seating = start().press("SPACE 1 2 A N N F8 F8")
    assert "TUTOR: WARNS OVER 3" in seating.text
    assert "TUTOR#" in seating.press("DOWN UP").text  # with a tick
    assert "TUTOR#" not in seating.press("ENTER").text
    game = start("--game poker --players Ann")
    assert [game.press("T").line("TUTOR").strip(" #") for _ in range(3)] == [
        "TUTOR: WARNS OVER 1",
        "TUTOR: OFF",
        "TUTOR: WARNS OVER 10",
    ]


def test_the_help_passes_on_the_tutors_key(start):
    assert "TUTOR: WARNS OVER 10" in start(STRAIGHT).press("F7 T").text


def test_the_tutor_leaves_a_refused_move_to_the_rules(start):
    game = start("--game roll-five --seed 1").press("T T T 1 2 3 4 5 SPACE")
    assert "ALL FIVE KEPT" in game.text
    assert game.state["assisted"] is False


def test_practice_deals_ones_own_worst_mistakes_and_touches_no_record(start, data):
    def stored():
        with closing(sqlite3.connect(data / "games.sqlite")) as database:
            return list(database.iterdump())

    start("--game roll-five --players BOB,ANN --seed 1 --dice '66666 23456'").finish()
    page = start().press("SPACE R ENTER")
    page.press("" if "ANN" in page.lines[1] else "RIGHT")
    before, costs = stored(), []
    page.press("P")
    for number in range(10):
        assert f"{number + 1} OF 10" in page.text
        dice = [die.face for die in page.host.top.game.dice]
        assert dice != [6] * 5  # that was Bob's mistake
        if dice == [2, 3, 4, 5, 6]:
            assert "RIGHT!" in page.press("E E E ENTER").lines[0]
        else:
            assert "SAME MISTAKE" in page.press("ENTER").lines[0]
            costs += [
                float(move.cost) for move in moves(page) if move.words.startswith((">", "ANN:"))
            ]
        page.press("N")
    assert (len(costs), costs) == (9, sorted(costs))
    assert "1 RIGHT OUT OF 10" in page.text
    assert stored() == before


@pytest.mark.parametrize(
    ("keys", "grade"), [("E E E E ENTER", "BETTER THAN"), ("X X X X X ENTER", "WORSE THAN")]
)
def test_practice_sets_an_answer_against_the_old_one(start, keys, grade):
    start("--game roll-five --seed 1 --dice 23456").press("ENTER").play_turns(12)
    assert grade in start().press(f"SPACE R ENTER P {keys}").lines[0]


def test_a_faultless_player_has_nothing_to_practise(start):
    start("--game roll-five --seed 1").play_turns(13)
    assert "NO MISTAKES" in start().press("SPACE R ENTER P").text


def test_the_records_show_improvement(start):
    for seed, good_turns in enumerate((0, 0, 0, 12, 12, 12)):
        start(f"--game roll-five --seed {seed}").play_turns(good_turns).finish()
    line = start().press("SPACE R ENTER").line("IMPROVING")
    earlier, later = map(float, re.findall(r"\d+", line))
    assert earlier > 100 > 20 > later


def test_a_hold_that_was_made_is_not_ranked_beside_its_twin(start, coach):
    position, teacher = start("--game roll-five --dice 23345").game, coach("roll-five")
    twins = [Hold(frozenset({0, three, 3, 4})) for three in (1, 2)]
    for made in twins:
        options = ranked(teacher, position, teacher.advise_in(position), made)
        assert [option.choice for option in options if option.choice in twins] == [made]
