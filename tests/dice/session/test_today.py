"""Today's game, streaks of days, and repeats."""

import re
from datetime import date, timedelta

import pytest

from ti99roll.dice.rules.setup import LEVELS
from ti99roll.system import calendar

CHRISTMAS = date(1983, 12, 25)


@pytest.fixture(autouse=True)
def go_to_day(monkeypatch):
    def go(days_after_christmas):
        monkeypatch.setattr(calendar, "today", lambda: CHRISTMAS + timedelta(days_after_christmas))

    go(0)
    return go


@pytest.fixture
def repeats(cli, data):
    """The marks of the records, by name."""
    return lambda: sorted(
        (row["name"], row["repeat"]) for row in cli("records", "--json", "--data-dir", data).json
    )


def play_today(start, name="ANN"):
    return start(f"--game roll-five --seed today --players {name}")


def rivals_scores(page):
    return [int(figure) for figure in re.findall(r"\d{2,}", page.lines[12])]


def button(start):
    """What the list says of today's game: the streak, or else whether it has been played."""
    written = [each.words for each in start().press("SPACE").canvas.writings]
    if "STREAK" in written:
        return written[written.index("STREAK") - 1].split()
    return ["PLAYED" if "T TODAY'S GAME ✓" in written else "NEW"]


def test_t_leads_to_todays_dice_and_the_list_then_says_so(start):
    assert button(start) == ["NEW"]
    game = start().press("SPACE T ENTER")
    assert (game.state["game"], game.state["seed"]) == ("roll-five", 19831225)
    game.finish()
    assert button(start) == ["1", "DAY"]


def test_a_begun_game_is_gone_on_with(start, repeats):
    start().press("SPACE T ENTER ENTER ENTER")
    page = start().press("SPACE T")
    assert "PLAYING" in page.text
    assert page.press("ENTER").state["turn"] == 3
    page.finish()
    assert repeats() == [("PLAYER 1", False)]


def test_a_newcomer_is_seated_at_todays_dice(start):
    game = start().press("SPACE T N J O ENTER")
    assert (game.state["players"][0]["name"], game.state["seed"]) == ("JO", 19831225)


def test_the_rivals_scores_are_secret_until_one_has_played(start, cli):
    assert start().press("SPACE T").text.count("???") == 4
    page = start().press("SPACE T ENTER").finish().press("T")
    alone = [start(f"--game roll-five --seed today --players cpu:{level}") for level in LEVELS]
    assert rivals_scores(page) == [each.game.totals[0] for each in alone]


def test_the_rivals_get_the_dice_of_ones_own_seat(start):
    tex = play_today(start, "cpu:novice,cpu:perfect").game.totals[1]
    play_today(start, "cpu:novice,ANN").finish()
    assert rivals_scores(start().press("SPACE T"))[2:] == [tex, tex]


def test_the_rivals_whom_one_has_beaten_are_named(start):
    ann = play_today(start).play_turns(13).game.totals[0]
    page = start().press("SPACE T")
    assert [ann > score for score in rivals_scores(page)] == [True, True, False, False]
    assert "BEAT BITSY & CHIP" in page.text


def test_the_household_is_listed_with_its_first_goes(start):
    first = play_today(start).finish().game.totals[0]
    bob = play_today(start, "BOB").play_turns(13).game.totals[0]
    play_today(start, "Ann").play_turns(13)
    page = start().press("SPACE T")
    for _ in range(2):
        written = [each.words for each in page.press("DOWN").canvas.writings]
        assert written[written.index("STREAK") :][:3] == ["STREAK", "1", "DAY"]
    assert str(first) in page.words("ANN  ")
    assert str(bob) in page.words("BOB  ")


def test_a_streak_counts_days_in_a_row_and_waits_for_today(start, go_to_day):
    for day in (3, 5, 6, 7):  # over the new year
        go_to_day(day)
        play_today(start).finish()
    assert button(start) == ["3", "DAY"]
    go_to_day(8)
    assert button(start) == ["3", "DAY"]
    go_to_day(9)
    assert button(start) == ["NEW"]


def test_a_game_may_run_past_midnight(start, go_to_day):
    game = play_today(start).press("ENTER")
    go_to_day(1)
    game.finish()
    play_today(start).finish()
    assert button(start) == ["2", "DAY"]


def test_help_a_repeat_or_another_days_number_makes_no_streak(start, go_to_day):
    start("--game roll-five --seed 19831226 --players ANN").finish()
    play_today(start).press("F6").finish()
    play_today(start).finish()
    assert button(start) == ["PLAYED"]
    go_to_day(1)
    assert "DAY" not in button(start)


def test_a_second_go_is_kept_and_marked_but_has_no_fame(start, repeats):
    first = start("--game roll-five --seed 7 --players ANN").finish().game.totals[0]
    second = start("--game roll-five --seed 7 --players ann").play_turns(13)
    assert "ANN KNEW THE DICE: NO FAME" in second.text
    assert repeats() == [("ANN", False), ("ann", True)]
    hall = start().press("SPACE R").text
    assert f" {first} " in hall
    assert f" {second.game.totals[0]} " not in hall


@pytest.mark.parametrize(
    ("earlier", "is_repeat"),
    [
        ("--game roll-five --seed 7 --players ANN,BOB", True),
        ("--game roll-five --seed 7 --players BOB,ANN", False),
        ("--game roll-five --seed 8 --players ANN", False),
        ("--game boxed --seed 7 --players ANN", False),
    ],
)
def test_a_game_that_was_only_begun_has_shown_its_dice(start, repeats, earlier, is_repeat):
    start(earlier).press("1")
    start("--game roll-five --seed 7 --players ANN").finish()
    assert repeats() == [("ANN", is_repeat)]


def test_erasing_a_game_does_not_unsee_its_dice(start, repeats, cli, data, tmp_path):
    export = tmp_path / "game.json"
    start("--game poker")
    game = ["--game", "roll-five", "--seed", 7, "--players", "ANN", "--data-dir", data]
    cli("run", *game, "--keys", "ENTER", "--export", export)
    assert "ROLL FIVE" not in start().press("SPACE S F3 Y").text
    start("--game roll-five --seed 7 --players ANN").finish()
    assert repeats() == [("ANN", True)]
    start("--load", export)
    assert start("--resume").state["game"] == "roll-five"


def test_finishing_again_after_a_take_back_is_the_same_game(start, repeats):
    start("--game roll-five --seed 7 --players ANN").finish().press("F8").finish()
    assert repeats() == [("ANN", False)]
