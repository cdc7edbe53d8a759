"""Hints, computer players and the review, as a person meets them."""

import re

import pytest

from house_rules import check_house_rules

LUCKY = "66666 23456 12345 66655 66665 55556 44446 33336 22226 11116 66666 66666 66666"


def points_lost(game):
    return int(re.search(r"(\d+) POINTS? BETTER", game.room)[1])


def term(review, label):
    """One line of the review's sum."""
    return int(review.words(label)[-1])


def test_a_hint_marks_the_dice_and_prices_the_present_choice(start, cli):
    advice = cli(
        "advise",
        "--game",
        "roll-five",
        "--open",
        "all",
        "--dice",
        "65512",
        "--rolls-left",
        2,
        "--json",
    ).json
    cost = {str(o.get("keep", o.get("score"))): round(o["cost"]) for o in advice["options"]}
    game = start("--game roll-five --dice 65512").press("F6")
    assert game.starred_dice == [2, 3]
    assert "KEEP TWO FIVES" in game.room
    assert re.search(rf"EXPECT TO FINISH ON {advice['expected']:.0f}\.", game.press("W").text)
    assert points_lost(game.press("ESC")) == cost["[]"]
    assert points_lost(game.press("2")) == cost["[5]"]
    assert "YOU HAVE IT!" in game.press("3").text
    assert game.words("NOW PRESS")[:3] == ["NOW", "PRESS", "SPACE"]
    assert "KEEP" not in game.press("SPACE").text


@pytest.mark.parametrize(("name", "roll"), [("roll-five", ""), ("yahtzee", "ENTER")])
def test_a_hint_crosses_a_kept_die_until_it_is_let_go(start, name, roll):
    game = start(f"--game {name} --dice 65512").press(f"{roll} 1 2 F6")
    assert (game.starred_dice, game.dice_tagged("✗")) == ([2, 3], [1])
    check_house_rules(game)
    assert (game.press("1").starred_dice, game.dice_tagged("✗")) == ([2, 3], [])


def test_a_keep_that_loses_under_half_a_point_is_told_so(start):
    game = start("--game roll-five --dice 12356").press("5 F6")
    assert "UNDER A POINT BETTER" in game.room
    check_house_rules(game)


def test_a_hint_marks_the_box_and_makes_the_game_assisted(start):
    game = start("--game roll-five --seed 1").press("SPACE SPACE")
    assert not game.state["assisted"]
    assert points_lost(game.press("F6"))
    for _ in range(13):
        if "YOU HAVE IT!" not in game.text:
            assert "POINT AT" in game.lines[-1]
            game.press("X")
    assert game.words("NOW PRESS")[:3] == ["NOW", "PRESS", "ENTER"]
    assert f"SCORE {game.pointed}" in game.room
    assert start("--resume").state["assisted"]


def test_a_hint_stays_while_the_pointer_moves_in_a_calculator_game(start):
    assert "WHY" in start("--game yahtzee").press("ENTER F6 DOWN").text


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("66612", "ESTIMATE: KEEP THREE SIXES"),
        ("12666", "ESTIMATE: KEEP THREE SIXES"),
        ("23456", "ESTIMATE: SCORE LG RUN x3"),
    ],
)
def test_triple_hints_are_called_estimates(start, dice, words):
    game = start(f"--game triple --seed 1 --dice {dice}").press("ENTER F6")
    assert words in game.room
    assert "BEST" not in game.text
    check_house_rules(game)
    assert "ESTIMATE" in game.press("W").text


def test_triples_review_is_called_an_estimate(start):
    assert "ESTIMATE" in start("--game triple --seed 1").finish().press("R").text


@pytest.mark.parametrize("options", ["roll-five", "roll-five --edition 1983", "triple", "poker"])
def test_esc_closes_a_hint_and_only_then_asks_to_leave(start, options):
    game = start(f"--seed 1 --game {options}").press("SPACE")
    before = game.lines
    assert "WHY" in game.press("F6").text
    assert game.press("ESC").lines == before
    assert "LEAVE THIS GAME?" in game.press("ESC").text


def test_a_game_without_the_coach_never_sends_for_it(start):
    jobs = []
    assert start("--game triple --players 2", launch=jobs.append).finish().game.over
    assert [job.label for job in jobs] == ["Counting wins"]


def test_the_wait_for_the_coach_keeps_the_frames_going_and_can_be_left(start):
    jobs = []
    game = start("--game roll-five", launch=jobs.append).press("F6", wait=False).frames(30)
    assert "STUDYING" in game.text
    assert not game.press("F9").state["assisted"]
    game.press("F6", wait=False)
    (job,) = jobs
    job.run()
    assert "WHY" in game.frames(1).text


@pytest.mark.parametrize(("level", "name"), [("regular", "CHIP"), ("champion", "ACE")])
def test_the_wait_before_a_game_names_the_rival(start, level, name):
    seating = start(f"--players ANN,cpu:{level}", launch=[].append).press("SPACE 1 2")
    game = seating.hover(1, 1).click_on("PLAY", wait=False).frames(30)
    assert game.text.replace("#", " ").split()[:4] == [name, "IS", "GETTING", "READY"]


def test_enter_in_a_computers_turn_only_hurries_it(start):
    options = "--game roll-five --players cpu:regular,ANN --seed 3"
    patient = start(options).state["players"]
    for delay in range(0, 1000, 11):
        game = start(options, wait=False).frames(delay)
        if game.table.shown_game.player:
            break
        assert game.press("ENTER").state["players"] == patient
    assert delay > 120  # a turn lasts long enough to follow
    assert patient[1]["cards"][0]["boxes"] == {}


def test_a_hurried_computers_score_is_still_told(start):
    game = start("--game roll-five --players cpu:perfect,ANN --dice 23456", wait=False)
    assert "TEX: 40 IN LG STRAIGHT" in game.press("DOWN").text


def test_a_key_acts_as_soon_as_a_persons_dice_tumble_after_a_computers_turn(start):
    game = start("--game roll-five --players cpu:novice,ANN", wait=False)
    while game.table.shown_game.player == 0:
        game.frames(1)
    assert game.machine.busy
    assert game.press("1").state["held"] == [1]


def test_going_back_as_a_game_ends_does_not_skip_its_results(start):
    game = start("--game roll-five").press("ENTER " * 12).press("ENTER", wait=False)
    assert "REVIEW" in game.press("ESC").text


def test_a_hint_to_score_early_says_to_point_at_its_box(start):
    game = start("--game yahtzee --dice 23456").press("ENTER F6")
    assert "SCORE LG STRAIGHT" in game.room
    assert points_lost(game) > 10
    assert "#LG STRAIGHT" in game.text  # its star
    assert "POINT AT" in game.lines[-1]
    assert game.press("UP UP").words("NOW PRESS")[:3] == ["NOW", "PRESS", "ENTER"]
    assert game.press("ENTER").game.totals[0] == 40


def test_a_computer_is_seen_to_hold_dice_and_move_the_pointer(start):
    game = start("--game roll-five --players cpu:perfect,ANN --dice '55123 553 4'", wait=False)
    saves, pointers = [], []
    while game.table.shown_game.player == 0:
        saved = re.search(r"SAVED((?:[ #]\d)+)", game.frames(1).lines[0])
        saves.append(" ".join(re.findall(r"\d", saved[1])) if saved else "NONE")
        pointers += re.findall(r">([A-Z]+)", game.text)
    del saves[-1]  # the next player's
    assert list(dict.fromkeys(saves)) == ["NONE", "1", "1 2", "1 2 3", "1 2 3 4"]
    assert list(dict.fromkeys(pointers)) == ["ONES", "FIVES"]


@pytest.mark.parametrize("keys", ["F7 F9", "F7 F6", "ESC N", "F8", "CTRL+P"])
def test_other_keys_leave_a_computers_turn_to_go_on(start, keys):
    options = "--game poker --players cpu:novice,ANN --seed 3"
    game = start(options, wait=False).frames(70).press(keys)
    assert game.state["players"] == start(options).state["players"]
    assert not game.state["assisted"]


def test_the_review_steps_from_the_costliest_mistake_and_adds_up(start):
    game, lost = start("--game roll-five --seed 9").finish().press("R"), []
    while found := re.search(r"(\d+) POINTS? BETTER", game.text):
        lost.append(int(found[1]))
        game.press("SPACE")
    player = game.state["players"][0]
    assert lost == sorted(lost, reverse=True)
    assert sum(lost) == pytest.approx(player["review"]["mistakes"], abs=len(lost) / 2)
    average, mistakes, total = (term(game, label) for label in ("AVERAGE", "MISTAKES  ", "SCORED"))
    assert average + term(game, "LUCK") + mistakes == total == player["total"]
    assert term(game, "LUCK") == pytest.approx(player["review"]["luck"], abs=1)  # two roundings
    assert -mistakes == round(player["review"]["mistakes"])


@pytest.mark.parametrize(("hand", "sign"), [(LUCKY, 1), ("12246", -1)], ids=["good", "bad"])
def test_the_reviews_luck_has_the_sign_of_the_dice(start, hand, sign):
    game = start("--game roll-five --dice", hand * 39).play_turns(13).press("R")
    assert term(game, "LUCK") * sign > 30


def test_the_coach_does_not_blame_the_dice_for_what_mistakes_cost(start):
    page = start("--game roll-five --players LUCY,cpu:novice --seed 3").play_turns(52)
    assert term(page.press("R DOWN L"), "MISTAKES  ") < term(page, "BAD LUCK") < 0
    assert "BUT MISTAKES COST MORE" in page.text


def test_the_review_of_a_perfect_game_has_no_mistake(start):
    assert "NO MISTAKES" in start("--game poker --players cpu:perfect").press("R").text


def test_the_champion_thinks_beside_the_frames_and_can_still_be_hurried(start):
    options, jobs = "--game roll-five --players cpu:champion,ANN --seed 3", []

    def launch(job):
        jobs.append(job) if "thinking" in job.label else job.run()

    game = start(options, launch=launch, wait=False).frames(200).press("DOWN", wait=False)
    assert (game.state["rolls"], len(jobs)) == (1, 1)
    for _ in range(3):
        while jobs:
            jobs.pop().run()
        game.frames(1)
    assert game.state["players"] == start(options).state["players"]
    assert "ACE: " in game.text


@pytest.mark.parametrize(("held", "starred"), [("2", [1, 2, 3, 4]), ("5", [1, 3, 4, 5])])
def test_a_hint_never_swaps_a_held_die_for_its_twin(start, held, starred):
    assert start("--game roll-five --dice 23453").press(f"{held} F6").starred_dice == starred
