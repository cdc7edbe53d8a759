"""The coach as a teacher: reasons, the tutor, practice and the trend."""

import re
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import islice, product

import numpy as np
import pytest

from check_reasons import faults_of, pages
from house_rules import check_house_rules
from scenes import SCENES
from ti99roll.dice.coach.reasons import Measure, Option, Outcome, Reason, ranked
from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.rules.setup import Seat, Setup
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.coach_words import Worth, lesson_on

STRAIGHT = "--game roll-five --dice 23456"


def points_better(page):
    return int(re.search(r"(\d+) POINTS? BETTER", page.text)[1])


def said(page):
    """The coach's speech, as one line."""
    return " ".join(" ".join(page.lines[:4]).replace("#", " ").split())


def test_a_hint_is_compared_with_the_next_two_moves_and_gives_the_final_score(start, cli):
    game = start("--game roll-five --dice 23455").press("F6")
    assert "KEEP 2 3 4 5" in game.text
    position = ["--game", "roll-five", "--open", "all", "--dice", "23455", "--rolls-left", 2]
    advice = cli("advise", *position, "--json").json
    game.press("W")  # which opens on the player's own move
    costs = [points_better(game.press("N")) for _ in range(2)]
    assert costs == [round(each["cost"]) for each in advice["options"][1:3]]
    assert re.search(rf"EXPECT TO FINISH ON {advice['expected']:.0f}\.", game.text)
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


@pytest.mark.parametrize("dice", ["23455", "12245"])
def test_a_chance_is_that_of_playing_every_roll_out(start, coach, dice):
    position, teacher = start(f"--game roll-five --dice {dice}").game, coach("roll-five")
    best, *others = ranked(teacher, position, teacher.advise_in(position))
    worse = next(option for option in others if option.reason.is_chance)
    measure, box, count = worse.reason.outcome
    figures = [worse.reason.figure, worse.reason.against]

    def is_made(hand):
        last = position._replace(dice=hand, rolls=3)
        is_scored_there = teacher.advise_in(last).best == Score(box.id)
        return is_scored_there and box.points(hand) >= max(count * (box.face or 0), 1)

    played_out = [endings(teacher, position, each.choice).items() for each in (worse, best)]
    chances = [sum(share for hand, share in each if is_made(hand)) for each in played_out]
    assert (measure, figures) == (Measure.MAKING, pytest.approx(chances))


@pytest.mark.parametrize("game", GAMES)
def test_every_reason_adds_up_to_its_cost_and_fits_the_board(coach, game):
    lessons = [
        (lesson_on(position, [best, other]), other)
        for position, (best, *others) in islice(pages(GAMES[game], coach(game)), 200)
        for other in others
    ]
    assert [fault for each in lessons for fault in faults_of(*each)] == []
    assert {bool(lesson.odds) for lesson, _ in lessons} == {True, False}  # odds and points


def yahtzee_option(cost, chance, against, worth):
    outcome = Outcome(Measure.MAKING, YAHTZEE)
    return Option(Score("chance"), cost, Reason(10, 30, outcome, chance, against, worth))


def lesson_against(option):
    game = Game.start(Setup(GAMES["roll-five"], (Seat("ANN"),), 1))
    return lesson_on(game, [Option(Hold(frozenset()), 0, None), option])


def test_the_check_of_reasons_finds_praise_for_a_mistake_and_a_wrong_sum():
    praised, summed = yahtzee_option(3, 0.57, 0.21, 3), yahtzee_option(3, 0.21, 0.57, 18)
    wrong_sum = lesson_against(summed)._replace(worths=(Worth(30, 0), Worth(10, 0)))
    faults = [*faults_of(lesson_against(praised), praised), *faults_of(wrong_sum, summed)]
    assert [fault.split(":")[0] for fault in faults] == [
        "the odds favour the worse move",
        "does not add up",
    ]


def test_odds_that_are_worth_far_more_than_the_cost_give_way_to_points():
    lesson = lesson_against(yahtzee_option(3, 0.21, 0.57, worth=18))
    assert (lesson.speech, lesson.odds) == ("GO FOR A YAHTZEE.", None)
    assert lesson.worths == (Worth(now=30, later=0), Worth(now=10, later=17))


def test_two_keeps_are_worth_points_that_differ_by_the_verdict(start):
    page = SCENES["review-keep"](start)
    kept, best = map(int, re.findall(r"WORTH (\d+) POINT", page.text))
    assert best - kept == points_better(page) > 0


def test_two_boxes_show_points_that_add_up_to_the_verdict(start):
    page = start("--game poker --players ANN --seed 1 --dice '4H 1C 4D 4D 1S'").finish().press("R")
    checked = 0
    while "BETTER" in page.text:
        if "YOU TOOK" in page.text:
            written = [words for words, area in page.canvas.writings if area.top > 110]
            taken, best = (int(words) for words in written if words.isdigit())
            parts = re.findall(r"(- )?(\d+) (NOW|LATER)", " ".join(written))
            shares = {when: -int(points) if less else int(points) for less, points, when in parts}
            assert shares.get("NOW", best - taken) == best - taken
            if "IN LATER TURNS:" in written:
                assert best == taken
            else:
                assert best - taken + shares.get("LATER", 0) == points_better(page)
            checked += 1
        page.press("SPACE")
    assert checked > 1


@pytest.mark.parametrize(
    ("keys", "words"), [("ENTER", "2 ROLLS LEFT"), ("1 2 3 SPACE ENTER", "1 ROLL LEFT")]
)
def test_the_review_says_when_rolls_were_left_unused(start, keys, words):
    page = start("--game roll-five --seed 3 --dice '55512 12'").press(keys).play_turns(12)
    assert f"YOU HAD {words}!" in said(page.press("R"))


def test_a_hint_does_not_scold_for_rolls_that_are_yet_to_be_used(start):
    page = start("--game roll-five --dice 66655").press("F6 W")
    shown = [page.press("N").text for _ in range(2)]
    assert any("IF YOU SCORE" in text for text in shown)
    assert not any("YOU HAD" in text for text in shown)


@pytest.mark.parametrize("game", ["roll-five", "triple", "poker"])
@pytest.mark.parametrize("edition", ["cartridge", "1983"])
def test_the_pages_of_a_review_keep_the_house_rules(start, game, edition):
    review = start(f"--game {game} --seed 5 --players WILHELMINA --edition {edition}")
    review.press("ENTER SPACE ENTER 1 SPACE").finish().press("R")
    for _ in range(12):
        review.display.catch_up(pace=0)
        check_house_rules(review)
        review.press("SPACE")


@pytest.mark.parametrize(
    ("options", "keys", "reason"),
    [
        ("yahtzee --dice 22222", "ENTER", "TAKE YAHTZEE NOW"),
        ("boxed --dice '44444 44441 66662'", "E E ENTER", "GO FOR A YAHTZEE"),
        ("triple --dice 66661", "ENTER F1 F2 F3 F4 ENTER ENTER", "MIND THE BONUS"),
    ],
)
def test_reasons_follow_each_games_rules(start, options, keys, reason):
    page = start(f"--seed 2 --game {options}").press(f"{keys} F6 W")
    assert reason in " ".join(said(page.press("N")) for _ in range(3))


@pytest.mark.parametrize(
    ("chances", "odds"),
    [((0.00077, 0.9997), ["RARE", "9 IN 10"]), ((0, 1), ["NO WAY", "SURE"])],
)
def test_no_chance_is_rounded_to_a_certainty(chances, odds):
    lesson = lesson_against(yahtzee_option(1, *chances, worth=1))
    assert (lesson.outcome, [*reversed(lesson.odds)]) == ("YAHTZEE", odds)


def test_a_review_opens_on_the_costliest_mistake_and_can_show_the_card_as_it_stood(start):
    page = start("--game roll-five --dice '11123 23456'").press("ENTER ENTER").play_turns(11)
    assert "ON TURN 2: TAKE LG STRAIGHT NOW" in said(page.press("R"))
    assert re.search(r"YOU TOOK.*BEST(?s:.*)TWOS(?s:.*)STRAIGHT(?s:.*) 2\b.*40", page.text)
    assert re.findall(r"\d+", page.press("C").lines[3][14:]) == ["3"]  # in ONES, and none in TWOS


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
    tray = np.s_[: (game.die_cell(1)[1] + 3) * 8]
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
    assert "KID HAD HELP: NO FAME" in game.news
    assert not any("MUM HAD HELP" in item for item in game.news)


WARNS = "TUTOR: WARNS WHEN A MOVE LOSES MORE THAN"


def tutors_words(driver):
    return " ".join(driver.text[driver.text.index("TUTOR:") :].replace("#", " ").split())


def test_the_tutor_is_chosen_by_name_and_remembered(start):
    seating = start().press("SPACE 1 2 A N N F8 F8")
    assert tutors_words(seating) == f"{WARNS} 3"
    assert "THE TUTOR IS ON" in seating.press("DOWN UP").text
    assert "THE TUTOR IS ON" not in seating.press("ENTER").text
    game = start("--game poker --players Ann")
    assert [tutors_words(game.press("T")) for _ in range(3)] == [
        f"{WARNS} 1",
        "TUTOR: OFF",
        f"{WARNS} 10",
    ]


def test_the_help_passes_on_the_tutors_key(start):
    assert tutors_words(start(STRAIGHT).press("F7 T")) == f"{WARNS} 10"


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
            assert "RIGHT!" in said(page.press("E E E ENTER"))
        else:
            assert "SAME MISTAKE" in said(page.press("ENTER"))
            costs.append(-points_better(page))
        page.press("N")
    assert (len(costs), costs) == (9, sorted(costs))
    assert "1 RIGHT OUT OF 10" in page.text
    assert stored() == before


@pytest.mark.parametrize(
    ("keys", "grade"), [("E E E E ENTER", "BETTER THAN"), ("X X X X X ENTER", "WORSE THAN")]
)
def test_practice_sets_an_answer_against_the_old_one(start, keys, grade):
    start("--game roll-five --seed 1 --dice 23456").press("ENTER").play_turns(12)
    assert grade in said(start().press(f"SPACE R ENTER P {keys}"))


def test_a_faultless_player_has_nothing_to_practise(start):
    start("--game roll-five --seed 1").play_turns(13)
    assert "NO MISTAKES" in start().press("SPACE R ENTER P").text


def test_the_records_show_improvement(start):
    for seed, good_turns in enumerate((0, 0, 0, 12, 12, 12)):
        start(f"--game roll-five --seed {seed}").play_turns(good_turns).finish()
    page = start().press("SPACE R ENTER")
    check_house_rules(page)
    line = page.line("IMPROVING")
    earlier, later = map(float, re.findall(r"\d+", line))
    assert earlier > 100 > 20 > later


def test_a_hold_that_was_made_is_not_ranked_beside_its_twin(start, coach):
    position, teacher = start("--game roll-five --dice 23345").game, coach("roll-five")
    twins = [Hold(frozenset({0, three, 3, 4})) for three in (1, 2)]
    for made in twins:
        options = ranked(teacher, position, teacher.advise_in(position), made)
        assert [option.choice for option in options if option.choice in twins] == [made]


@pytest.mark.parametrize("keys", ["4 5 SPACE H", "H 1", "H"])
def test_the_blackboard_opens_on_the_move_that_the_hint_priced(start, keys):
    game = start("--game roll-five --seed 1 --dice", "11544 666").press(keys)
    margin = re.search(r"\d+ POINTS? BETTER", game.text)[0]
    assert margin in game.press("W").text
    assert margin not in game.press("N").text
