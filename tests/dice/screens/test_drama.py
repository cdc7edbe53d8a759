"""How the table answers what happens, and what the computer players say of it."""

import re
import tomllib
from itertools import groupby
from pathlib import Path
from statistics import median

import pytest

from ears import heard
from ti99roll.dice.rules.moves import Roll, Score
from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.drawing.cast import Pose
from ti99roll.dice.screens.words import COMPUTER_NAMES, box_name
from ti99roll.machine.jobs import at_once
from ti99roll.system.assets import asset_text

JUNK = "12346 "  # a small straight, though nothing else
MANUAL = Path(__file__).parents[3] / "docs"
ORDINARY_TURN = 177  # frames for three rolls and a small score, measured in release cfdbb4e
RIVALS_TURN = 6 * 60


def film(driver, key="", look=lambda driver: driver.text, every=2):
    """What is seen from a key until the machine waits again, without the repeats."""
    seen = [look(driver.press(key, wait=False).frames(1))]
    while driver.machine.busy:
        seen.append(look(driver.frames(every)))
    return [each for each, _ in groupby(seen)]


def room(driver):
    return driver.room


def frames_taken(driver, key):
    driver.press(key, wait=False)
    frames = 0
    while driver.machine.busy:
        driver.frames(1)
        frames += 1
    return frames


@pytest.mark.parametrize(
    ("dice", "words", "sound"),
    [
        ("52525", "FULL HOUSE!", "full house"),
        ("34561", "SM STRAIGHT!", "small straight"),
        ("34562", "LG STRAIGHT!", "large straight"),
    ],
)
def test_a_hand_has_words_and_a_sound_of_its_own(start, dice, words, sound):
    assert heard(start(f"--game yahtzee --dice {dice}"), "SPACE") == ["rattle", sound]
    *_, cheer, rest = film(start(f"--game yahtzee --dice {dice}"), "SPACE")
    assert words in cheer
    assert words not in rest


@pytest.mark.parametrize(("dice", "is_cheered"), [("11112", False), ("44441", True)])
def test_four_alike_is_cheered_only_when_its_box_pays_well(start, dice, is_cheered):
    pages = film(start(f"--game triple --dice {dice}"), "SPACE")
    assert any("4 OF A KIND!" in page for page in pages) == is_cheered


def test_a_computers_turn_is_brisk_and_offers_no_hint(start):
    game = start("--game roll-five --players ANN,cpu:perfect --seed 3")
    pages = [page for page in film(game, "ENTER") if "HURRIES" in page]
    assert pages
    assert not any("HINT" in page for page in pages)
    # From the person's score to their own next dice, in every turn that is left.
    rounds = [frames_taken(game, "ENTER") for _ in range(12)]
    assert max(rounds) <= 11.2 * 60
    assert median(rounds[:7]) <= 9 * 60


def test_only_the_dice_that_make_it_light_up_from_the_lowest(start):
    game = start("--game yahtzee --dice 61435")
    lit = film(game, "SPACE", lambda game: getattr(game.table._stage.scene.phase, "places", None))
    assert list(filter(None, lit)) == [(3,), (3, 2), (3, 2, 4), (3, 2, 4, 0)]


def test_a_hand_on_the_last_roll_gets_more(start):
    game = start("--game yahtzee --dice '52521 3 5'").press("SPACE 1 2 3 4 SPACE")
    assert heard(game, "SPACE") == ["drums", "full house and fanfare"]


def test_a_hand_that_was_there_already_or_has_no_box_is_not_cheered(start):
    game = start("--game yahtzee --dice '34561 1 1 34561'").press("SPACE 1 2 3 4")
    assert heard(game, "SPACE") == ["rattle"]
    assert heard(game.press("SPACE E E E ENTER"), "SPACE") == ["rattle"]
    assert game.state["players"][0]["cards"][0]["boxes"] == {"small_straight": 30}


@pytest.mark.parametrize(
    ("dice", "hope", "answer"),
    [
        ("22223 4 5", "A 2 FOR YAHTZEE", "SO CLOSE!"),
        ("23452 3 4", "A 1 OR 6 FOR LG STRAIGHT", "MISSED! BUT 30 WILL DO"),
        ("22331 4 3", "A 2 OR 3 FOR FULL HOUSE", "LAST-ROLL FULL HOUSE!"),
    ],
)
def test_a_last_die_is_told_what_it_must_show_and_is_answered(start, dice, hope, answer):
    game = start("--game roll-five --dice", dice).press("1 2 3 4")
    assert heard(game, "SPACE") == ["rattle"]
    pages = " ".join(film(game, "SPACE", room))
    assert hope in pages
    assert answer in pages


@pytest.mark.parametrize(("keys", "sound"), [("ENTER", "drums"), ("E E ENTER", "rattle")])
def test_a_last_die_goes_to_drums_unless_the_box_is_used(start, keys, sound):
    game = start("--game roll-five --dice '22222 22223 4 5'").press(f"{keys} 1 2 3 4 SPACE")
    assert heard(game, "SPACE")[0] == sound


@pytest.mark.parametrize("name", ["roll-five", "boxed"])
def test_a_second_yahtzee_that_pays_nothing_says_so(start, name):
    game = start(f"--game {name} --dice '22222 33333'").press("E E")
    assert ("USED UP" in " ".join(film(game, "ENTER", room))) == (name == "roll-five")


def test_a_cheer_says_where_to_point_and_the_arrows_go_straight_across(start):
    game = start("--game roll-five --dice '11246 23456'")
    assert any("LG STRAIGHT!" in page and "POINT AT THE 40" in page for page in film(game, "SPACE"))
    assert [game.press(keys).state["pointer"] for keys in ("X X X X RIGHT", "LEFT")] == [
        "large_straight",
        "fives",
    ]


def test_nobody_is_told_to_find_points_that_no_dice_can_give(start):
    game = start(f"--game roll-five --players ANN,BOB --dice '{'66666 12346 ' * 13}'")
    assert "LAST TURN" in game.press("ENTER " * 25).text
    assert "NEED" not in game.text


@pytest.mark.parametrize("key", ["F6", "F8"])
def test_the_window_says_what_help_costs_before_it_is_given(start, coach, key):
    coach("roll-five")
    game = start("--game roll-five --seed 1", is_live=True, launch=at_once).press("ENTER")
    assert "HALL OF FAME" in game.press(key).text
    assert game.state["assisted"] is False
    assert game.press(key).state["assisted"]


def test_the_totals_race_to_a_clear_finish(start):
    game = start("--game roll-five --seed 1 --players ANN,BOB --dice 66666").press("E E ENTER")
    pages = [page for page in film(game.press("ENTER " * 24), "ENTER") if "REVIEW" in page]
    totals = [int(re.search(r"\d+", page.splitlines()[17])[0]) for page in pages]
    assert totals == sorted(totals)
    assert totals[0] == 0
    assert totals[-1] == game.game.totals[0]


def test_a_key_cuts_a_cheer_short_and_acts(start):
    game = start("--game yahtzee --dice 34562").press("SPACE", wait=False).frames(60)
    assert "LG STRAIGHT!" in game.text
    game.press("1", wait=False)
    assert not game.machine.busy
    assert game.state["held"] == [1]


def test_the_drama_follows_the_speed(start, data):
    lengths = []
    for speed in ("slow", "normal", "fast", "none"):
        (data / "settings.toml").write_text(f'speed = "{speed}"')
        lengths.append(frames_taken(start("--game yahtzee --dice 34562"), "SPACE"))
    assert lengths[0] > lengths[1] > lengths[2] > lengths[3]


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ("roll-five --dice '11246 246 246 11246'", "1 2 SPACE SPACE ENTER"),
        ("boxed --dice '11246 246 246 11246'", "1 2 SPACE SPACE ENTER"),
        ("yahtzee --dice '11246 246 246'", "ENTER 1 2 ENTER ENTER ENTER"),
        ("triple --dice '11246 246 246'", "ENTER F1 F2 ENTER ENTER ENTER"),
        ("poker --dice '1H1S2C4D6H 2C4D6H 2C4D6H'", "ENTER 1 2 ENTER ENTER ENTER"),
    ],
)
def test_an_ordinary_turn_takes_no_longer_for_the_drama(start, options, keys):
    game = start(f"--game {options}")
    frames = [frames_taken(game, key) for key in keys.split()]
    assert game.game.turn == 1
    assert sum(frames) <= ORDINARY_TURN, frames


def rivals_turns(game):
    """The frames for which each turn of a computer is on show, until a person is awaited."""
    shown = []
    while game.machine.busy:
        stage = game.table._stage
        shown += [stage.turns_begun] if stage.scene.shows_computer else []
        game.frames(1)
    return [len(list(frames)) for _, frames in groupby(shown)]


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("roll-five", "66612 61 6"),
        ("boxed", "66612 61 6"),
        ("yahtzee", "66612 61 6"),
        ("triple", "66612 61 6"),
        ("poker", "6H6H6H1S2C 6H1S 6H"),
    ],
)
def test_a_rivals_turn_of_three_rolls_and_five_alike_is_over_in_six_seconds(start, name, dice):
    game = start(f"--game {name} --players cpu:perfect,ANN --dice '{dice}'", wait=False)
    (frames,) = rivals_turns(game)
    assert game.game.totals[0] >= 50
    assert sum(isinstance(move, Roll) for move in game.table.session.match.moves) >= 2
    assert 3 * 60 < frames <= RIVALS_TURN


def test_a_rivals_turn_that_also_earns_two_bonuses_is_over_in_six_seconds(start):
    turns = ["11111", "55551 1 1", "44441 1 1", "33331 1 1", "66612 61 6"]
    dice = " 12346 ".join(turns)
    game = start(f"--game boxed --players cpu:regular,ANN --seed 1 --dice '{dice}'")
    before = game.press("ENTER " * 3).game.totals[0]
    (frames,) = rivals_turns(game.press("ENTER", wait=False))
    assert game.game.totals[0] - before == 30 + 100 + 35
    assert frames <= RIVALS_TURN


@pytest.mark.parametrize("name", GAMES)
def test_each_turn_of_a_rivals_whole_game_is_over_in_six_seconds(start, name):
    game = start(f"--game {name} --players cpu:perfect --seed 4", wait=False)
    turns = rivals_turns(game)
    assert len(turns) == game.game.turn
    assert max(turns) <= RIVALS_TURN


def test_a_big_score_goes_up_in_lights_and_stays_longer_than_a_small_one(start):
    def scoring(dice):  # in CHANCE, but for the straight
        keys = "SPACE UP UP" if dice == "23456" else "SPACE RIGHT"
        return start(f"--game yahtzee --dice {dice}").press(keys)

    hands = {"11246": 14, "66542": 23, "66653": 26, "23456": 40}
    lengths = [frames_taken(scoring(dice), "ENTER") for dice in hands]
    assert lengths[0] == lengths[1] < lengths[2] < lengths[3]
    in_lights = [
        any(f"+{points}" in page for page in film(scoring(dice), "ENTER"))
        for dice, points in hands.items()
    ]
    assert in_lights == [False, False, True, True]


@pytest.mark.parametrize("name", GAMES)
def test_what_a_rival_scored_stays_in_view_until_the_player_acts(start, name):
    game = start(f"--game {name} --players cpu:perfect,ANN --seed 2").frames(600)
    score = next(move for move in game.table.session.match.moves if isinstance(move, Score))
    box = GAMES[name].box(score.box)
    points, words = game.game.totals[0], box_name(GAMES[name], box)
    news = f"TEX: ({points} IN {words}|{words} {points})"
    assert re.search(news, game.text), game.text
    assert not re.search(news, game.press("1" if game.game.dice else "SPACE F1").text)


@pytest.mark.parametrize(
    ("dice", "keys", "figure", "points"),
    [("66542", "RIGHT", r"CHANCE[ #]+(\d+)", 23), ("34562", "E E", r"\+(\d+)", 40)],
)
def test_points_count_up_in_the_box_or_in_lights(start, dice, keys, figure, points):
    game = start(f"--game yahtzee --dice {dice}").press(f"SPACE {keys}")
    seen = film(game, "ENTER", lambda game: re.findall(figure, game.text))
    counted = [int(each) for found in seen for each in found]
    assert counted == sorted(counted)
    assert len(counted) > 4
    assert counted[-1] == points


def test_a_forced_zero_sighs(start):
    game = start("--game poker --dice '" + "1H 2S 3C 5D 6H " * 3 + "'")
    assert heard(game, "SPACE SPACE SPACE ENTER") == ["rattle"] * 3 + ["sigh"] * 2


def test_a_change_of_lead_is_marked_but_a_first_score_is_not(start):
    game = start("--game roll-five --players ANN,BOB --dice '12246 11246 12246 12246'")
    assert "lead" not in heard(game, "ENTER")
    assert "lead" in heard(game, "ENTER")
    assert "BOB LEADS: 2 IN ONES" in game.text


def last_turn(start, dice):
    """Bob is 20 behind, with only CHANCE left."""
    game = start(f"--game roll-five --players ANN,BOB --dice '{JUNK * 24} 66521 {dice}'")
    return game.press("ENTER " * 25)


def test_a_last_turn_says_what_is_needed(start):
    game = last_turn(start, "11122")
    assert "NEED 21 TO WIN" in game.text
    assert game.game.totals[0] - game.game.totals[1] == 20


def test_the_roll_that_wins_is_cheered(start):
    assert any("CHANCE WINS IT!" in each for each in film(last_turn(start, "11122 66542"), "SPACE"))


def test_a_close_finish_is_revealed_from_last_place_up(start):
    game = start(f"--game roll-five --players ANN,BOB,CY --dice '{JUNK * 36} 66521 66531 66541'")
    pages = [page for page in film(game.press("ENTER " * 38), "ENTER") if "REVIEW" in page]
    shown = [[name for name in ("ANN", "BOB", "CY") if name in page] for page in pages]
    assert [names for names, _ in groupby(shown)] == [
        [],
        ["ANN"],
        ["ANN", "BOB"],
        ["ANN", "BOB", "CY"],
    ]


def test_a_clear_finish_keeps_nobody_waiting(start):
    game = start("--game roll-five --seed 1 --players cpu:perfect,ANN").press("ENTER " * 12)
    assert "drums" not in heard(game, "ENTER")
    assert "REVIEW" in game.text


@pytest.mark.parametrize(("level", "seed"), [(level, seed) for seed, level in enumerate(LEVELS)])
def test_a_rival_speaks_seldom_and_never_twice_alike(start, level, seed):
    occasions = tomllib.loads(asset_text("rivals.toml"))[level].values()
    wordings = [words for _, *each in occasions for words in each]

    def remark(game):
        room = game.room if game.host.top is game.table else ""
        return next((words for words in wordings if words in room), None)

    game, said = start(f"--game roll-five --players ANN,cpu:{level} --seed {seed}"), []
    while not game.game.over:
        said += film(game, "ENTER", remark, every=24)
    remarks = [words for words, _ in groupby(filter(None, said))]
    assert 3 <= len(remarks) == len(set(remarks)) <= 10


def test_a_rival_speaks_of_what_happened(start):
    game = start("--game roll-five --players ANN,cpu:perfect --seed 2 --dice 66666").press("E E")
    wordings = tomllib.loads(asset_text("rivals.toml"))["perfect"]["your-five"][1:]
    assert any(words in page for page in film(game, "ENTER", room) for words in wordings)


def test_every_rival_has_words_of_its_own_for_everything_and_a_face_to_match():
    lines = tomllib.loads(asset_text("rivals.toml"))
    said = []
    for level in LEVELS:
        assert lines[level].keys() == lines["novice"].keys()
        for mood, *wordings in lines[level].values():
            assert mood.upper() in Pose.__members__
            assert all(len(f"{COMPUTER_NAMES[level]}: {words}") <= 28 for words in wordings)
            said += wordings
    assert len(said) == len(set(said))


def test_choosing_a_rival_shows_its_strength_and_ones_record(start):
    for seed in (1, 2):
        start(f"--game roll-five --players ANN,cpu:regular --seed {seed}").finish()
    seating = start().press("SPACE 1 2 A N N ENTER RIGHT")
    assert "AVERAGES 185" in seating.text
    assert "HAS NOT PLAYED ANN" in seating.text
    assert "ANN WON 0, LOST 2" in seating.press("RIGHT").text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_rivals_strength_is_the_measured_one(game):
    measured = (MANUAL / "measurements.md").read_text("utf-8")
    row = re.search(rf"^\| {game.name} \| (\S+) ± \S+ \| (\S+) ±", measured, re.MULTILINE)
    assert [game.means.novice, game.means.regular] == [round(float(mean)) for mean in row.groups()]


NEARLY_A_BONUS = "--game roll-five --dice '11123 22213 33312 44412 55512 66124 123 {}'"


@pytest.mark.parametrize(("last", "words"), [("612", "SIXES WILL EARN"), ("112", "SO CLOSE!")])
def test_a_last_roll_for_the_bonus_is_built_up_and_answered(start, last, words):
    game = start(NEARLY_A_BONUS.format(last)).press("ENTER " * 5 + "1 2 SPACE")
    pages = " ".join(film(game, "SPACE", room))
    assert "FOR THE BONUS" in pages
    assert words in pages


def test_the_bonus_is_not_denied_while_its_points_count_up(start):
    game = start(NEARLY_A_BONUS.format("612")).press("ENTER " * 5 + "1 2 SPACE SPACE")
    pages = "".join(film(game, "ENTER"))
    assert "NO BONUS" not in pages
    assert re.search(r"BONUS +35", pages)


@pytest.mark.parametrize(("dice", "box"), [("33322", "full_house"), ("66655", "three_kind")])
def test_the_window_points_at_the_highest_offer(start, dice, box):
    assert start("--game roll-five --dice", dice, is_live=True).state["pointer"] == box
    assert start("--game roll-five --dice", dice).state["pointer"] == "ones"


def test_a_dies_key_lets_it_go_again_and_the_window_asks_nothing(start):
    game = start("--game roll-five --seed 1", is_live=True).press("1 2 1 SPACE")
    assert (game.state["held"], game.state["rolls"]) == ([2], 2)


def test_the_window_says_how_far_a_take_back_goes_after_a_roll(start):
    game = start("--game roll-five --seed 1", is_live=True).press("ENTER 1 SPACE F8")
    assert "BACK TO TURN 1" in game.text
    assert game.game.turn_number == 2
    assert game.press("F8").game.turn_number == 1


def test_a_lone_player_is_told_only_of_a_chase_that_could_end_well(start):
    table = start("--game roll-five --seed 2").play_turns(12)
    assert f"{247 - table.game.totals[0]} MORE TO BEAT COACH" in table.room
    table = start("--game triple --dice 66666 --seed 1").press("SPACE")
    table.press("3 UP ENTER")  # a Yahtzee, whose box can then be scored again without end
    assert table.game.totals[0] == 150
    while table.game.open_boxes > 1:
        table.press("ENTER")
    assert " MORE" not in table.room
