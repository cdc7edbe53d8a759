"""Today's game, streaks of days, and repeats."""

from datetime import date, timedelta

import pytest

from house_rules import check_house_rules
from ti99roll.dice.screens.drawing.theme import GOLD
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
    assert "RESUME" in page.text
    assert page.press("ENTER").state["turn"] == 3
    page.finish()
    assert repeats() == [("PLAYER 1", False)]


def test_a_newcomer_is_seated_at_todays_dice(start):
    game = start().press("SPACE T N J O ENTER")
    assert (game.state["players"][0]["name"], game.state["seed"]) == ("JO", 19831225)


def test_the_arrows_go_round_the_household_and_then_to_a_newcomer(start):
    start("--game poker --players BOB").finish()
    play_today(start).finish()
    page = start().press("SPACE T")
    assert page.line("ANN")
    assert page.line("PODIUM")
    assert page.press("RIGHT").line("BOB")
    assert page.press("RIGHT").line("NEW PLAYER")
    assert page.press("ENTER J O ENTER").state["players"][0]["name"] == "JO"
    assert start().press("SPACE T LEFT LEFT ENTER").state["players"][0]["name"] == "BOB"


def gold_days(page):
    """The dates that the calendar marks as played."""
    canvas = page.canvas
    dates = [each for each in canvas.writings if each.words.isdigit()]
    return [int(words) for words, area in dates if canvas.dots[area.top - 1, area.left] == GOLD]


def test_the_calendar_shows_ones_own_days_and_turns_back_to_the_first(start, go_to_day):
    for day, name, keys in ((3, "ANN", ""), (4, "BOB", ""), (6, "ANN", "F6"), (7, "ANN", "")):
        go_to_day(day)
        play_today(start, name).press(keys).finish()
    go_to_day(8)
    play_today(start).finish()
    page = start().press("SPACE T C")
    assert page.line("JANUARY 1984")
    assert page.line("2 DAY STREAK")
    assert gold_days(page) == [1, 2]
    assert page.press("LEFT").line("DECEMBER 1983")
    assert gold_days(page) == [28, 31]
    assert page.press("LEFT").line("NO MORE MONTHS")
    assert page.press("RIGHT RIGHT").line("JANUARY 1984")


def joined_days(page):
    """The dates that a gold band joins to the day before."""
    canvas, dates = page.canvas, [each for each in page.canvas.writings if each.words.isdigit()]
    return [int(words) for words, area in dates if canvas.dots[area.top, area.left - 4] == GOLD]


def test_the_calendars_band_joins_only_the_days_of_a_streak(start, go_to_day):
    for day, keys in ((-6, ""), (-5, "F6"), (-4, ""), (-3, "")):  # Monday the 19th to Thursday
        go_to_day(day)
        play_today(start).press(keys).finish()
    go_to_day(-2)
    assert joined_days(start().press("SPACE T C")) == [22, 23]  # the streak waits for today
    play_today(start).press("F6").finish()
    go_to_day(-1)
    assert joined_days(start().press("SPACE T C")) == [22]


@pytest.mark.parametrize(
    ("day", "last"), [((1984, 2, 29), 29), ((1984, 1, 31), 31), ((2021, 2, 1), 28)]
)
def test_months_of_four_to_six_weeks_have_every_date_under_its_weekday(start, go_to_day, day, last):
    go_to_day((date(*day) - CHRISTMAS).days)
    play_today(start).finish()
    page = start().press("SPACE T C")
    check_house_rules(page)
    middles = {int(w): area.middle[0] for w, area in page.canvas.writings if w.isdigit()}
    weekdays = [area.middle[0] for words, area in page.canvas.writings if words in set("MTWFS")]
    assert middles == {n: weekdays[date(*day[:2], n).weekday()] for n in range(1, last + 1)}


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


def test_a_game_that_was_begun_and_left_spoils_that_days_streak(start):
    play_today(start).press("ENTER")
    play_today(start).finish()
    assert button(start) == ["PLAYED"]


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
