"""The race of a day's game: the standings, the podium, watching a rival, and the result to send."""

import re
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from house_rules import check_house_rules
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.storage.damage import set_aside
from ti99roll.machine.jobs import at_once
from ti99roll.system import calendar

DAY = date(1983, 12, 22)
RIVALS = ("BITSY", "CHIP", "TEX", "ACE")


@pytest.fixture(autouse=True)
def go_to(monkeypatch):
    def go(day):
        monkeypatch.setattr(calendar, "today", lambda: day)

    go(DAY)
    return go


def play(start, players="ANN", **how):
    return start("--game roll-five --seed today --players", players, **how)


def turns_of(game, seat=0):
    """Each turn of a seat, as the dice that were scored and the total after them."""
    return [
        (before.dice, before.after(move).totals[seat])
        for before, move in game.table.session.match.history()
        if isinstance(move, Score) and before.player == seat
    ]


@pytest.fixture
def standings(start):
    """The rivals' totals after each number of turns, from games in which they really sit."""
    columns = [[total for _, total in turns_of(play(start, f"cpu:{level}"))] for level in LEVELS]
    return [(0, 0, 0, 0), *zip(*columns, strict=True)]


def totals_in(game):
    """The four figures under the rivals' faces."""
    figures = [each.words for each in game.canvas.writings if each.area.top == 31]
    return tuple(int(words) if words.isdigit() else None for words in figures)


def places(page):
    """Each name that is on show on the podium, with its place and total."""
    writings, found = page.canvas.writings, {}
    figures = [each.words for each in writings if re.fullmatch(r"\d+\*?", each.words)]
    names = [each.words for each in writings if 154 < each.area.top < 177]
    for name, rank, total in zip(names, figures[::2], figures[1::2], strict=True):
        found[name] = (int(rank), total)
    return found


# The standings


def test_the_rivals_keep_step_with_the_turns_on_show(start, standings):
    game = play(start)
    assert "22 DECEMBER" in game.room
    for turn in range(13):
        assert totals_in(game) == standings[turn]
        assert totals_in(game.press("1 SPACE")) == standings[turn]
        assert "22 DEC" in game.room or "NEED" in game.room
        game.press("ENTER")
    assert tuple(int(places(game)[name][1]) for name in RIVALS) == standings[13]


def test_a_replay_does_not_run_ahead_of_the_turn_on_show(start, standings):
    game = play(start).finish()
    table = game.table
    table.host.close()
    table.begin(replay=True)
    seen = []
    while table.host.top is table:
        if table.tick() and not table.shown_game.over:
            game.display.redraw()
            boxes_filled = len(table.shown_game.cards[0].rows)
            seen += [(boxes_filled, totals)] if (totals := totals_in(game)) else []
    assert list(dict.fromkeys(seen)) == list(enumerate(standings))


def test_a_take_back_takes_the_rivals_back(start, standings):
    game = play(start).press("ENTER ENTER ENTER U")
    assert totals_in(game) == standings[2]
    assert totals_in(game.finish().press("U")) == standings[12]


def test_a_game_that_is_continued_later_is_still_its_own_days_race(start, standings, go_to):
    play(start).press("ENTER ENTER")
    go_to(date(1984, 3, 1))
    game = start("--resume")
    assert "22 DECEMBER" in game.room
    assert totals_in(game) == standings[2]
    assert places(game.finish())["TEX"][1] == str(standings[13][2])


def test_nothing_waits_for_the_rivals(start, standings):
    jobs = []
    game = play(start, launch=jobs.append).press("ENTER")
    assert totals_in(game) == (None,) * 4
    for _ in range(12):
        game.press("ENTER", wait=False).frames(400)
    assert list(places(game)) == ["ANN"]
    assert game.press("S", wait=False).line("THE RIVALS ARE STILL PLAYING")
    while jobs:
        at_once(jobs.pop())
        game.frames(200)
    assert set(places(game)) == {"ANN", *RIVALS}


@pytest.mark.parametrize(
    "options",
    [
        "--game roll-five --seed 7",
        "--game roll-five --seed 19831232",
        "--game roll-five --seed 19831223",  # tomorrow's
        "--game roll-five --seed today --dice 66666",
        "--game roll-five --seed today --players ANN,BOB",
        "--game roll-five --seed today --players cpu:novice",
        "--game boxed --seed today",
    ],
)
def test_other_games_are_no_race(start, options):
    game = start(options)
    assert "DEC" not in game.room
    assert "SHARE" not in game.finish().text


# The podium


def test_the_game_ends_on_a_podium_with_the_rivals(start, standings):
    page = play(start).play_turns(11).finish()
    totals = dict(zip(RIVALS, standings[13], strict=True)) | {"ANN": page.game.totals[0]}
    assert places(page) == {
        name: (1 + sum(other > total for other in totals.values()), str(total))
        for name, total in totals.items()
    }
    assert page.line("YOU BEAT CHIP!")
    assert places(page.press("ENTER")) == places(start().press("SPACE T ENTER"))


def test_the_whole_household_is_there_with_its_first_goes(start):
    first = play(start, "BOB").finish().game.totals[0]
    play(start, "Bob").play_turns(13)
    helped = play(start, "CY").press("F6").play_turns(9).finish().game.totals[0]
    page, seen = play(start).play_turns(13), {}
    for _ in range(7):
        seen |= places(page.press("RIGHT"))
        check_house_rules(page)
    assert set(seen) == {"ANN", "BOB", "CY", *RIVALS}
    assert (seen["BOB"][1], seen["CY"][1]) == (str(first), f"{helped}*")


def test_the_joystick_and_the_mouse_reach_those_out_of_view(start):
    for name in ("BOB", "CY", "DI"):
        play(start, name).finish()
    page, seen = play(start).play_turns(13), set()
    for _ in range(8):
        seen |= set(places(page.push("RIGHT")))
    assert seen == {"ANN", "BOB", "CY", "DI", *RIVALS}
    page = start().press("SPACE T ENTER")
    before = set(places(page))
    assert len(set(places(page.click_on("MORE"))) - before) == 1


def test_the_podium_opens_on_the_household_and_leaves_a_rival_out_of_view(start):
    play(start, "BOB").finish()
    assert {"ANN", "BOB"} < set(places(play(start).play_turns(13)))


def test_nobody_sees_the_rivals_scores_before_playing(start, standings):
    play(start, "BOB").play_turns(5).finish()
    start("--game poker --players ANN").finish()
    page = start().press("SPACE T RIGHT")
    assert page.line("ANN")
    assert not re.search(r"\d{3}", page.text)
    assert page.press("ENTER").state["turn"] == 1


def test_a_person_on_the_podium_opens_their_results(start):
    bob = play(start, "BOB").play_turns(9).finish().game.totals[0]
    page = play(start).play_turns(13).click_on("BOB")
    assert page.line(f"{bob} POINTS")


def test_space_on_the_podium_says_what_to_press_instead(start):
    page = play(start).finish()
    assert page.press("SPACE").line("FIRST PICK WITH THE ARROWS")
    assert page.press("RIGHT SPACE").line("PRESS ENTER")


def test_the_keys_of_other_results_work_on_the_podium(start):
    page = play(start).finish()
    assert page.press("C").line("FULL HOUSE")
    assert page.press("ENTER").line("SHARE")
    assert not page.press("P").state["over"]


# Watching a rival


@pytest.mark.parametrize("before", ["", "cpu:novice,"])
def test_a_rival_is_seen_to_play_the_dice_of_ones_own_seat(start, data, before):
    seat = before.count(",")
    tex = turns_of(play(start, f"{before}cpu:perfect"), seat)
    ann = turns_of(play(start, f"{before}ANN").play_turns(4).finish(), seat)
    with closing(sqlite3.connect(data / "games.sqlite")) as database:
        stored = list(database.iterdump())
        page = start().press("SPACE T ENTER")
        while "TEX" not in places(page):
            page.press("RIGHT")
        page.click_on("TEX")
        for (dice, total), (_, own_total) in zip(tex, ann, strict=True):
            assert page.host.top.shown_game.dice == dice
            assert page.room.split()[-2:] == [str(own_total), str(total)]
            page.press("SPACE")
        assert {"TEX", str(tex[-1][1]), "ANN", str(ann[-1][1])} <= set(
            re.findall(r"\w+", page.text)
        )
        assert page.line("FULL HOUSE")
        assert page.press("ESC").line("SHARE")
        assert list(database.iterdump()) == stored


def test_a_key_hurries_a_turn_and_the_arrows_choose_one(start):
    page = play(start).play_turns(13).click_on("TEX", wait=False)
    assert page.frames(5).line("HURRY")
    assert "HURRY" not in page.press("SPACE", wait=False).text
    assert page.host.top.shown_game.turn == 1
    assert page.press("RIGHT RIGHT", wait=False).press("LEFT").host.top.shown_game.turn == 2
    assert page.press("ESC").line("SHARE")


# The result to send


def sent(page):
    copies = []
    page.machine.copy_text = lambda text: copies.append(text) or True
    assert page.press("S").line("COPIED!")
    (text,) = copies
    return text.split("\n")


def test_one_key_copies_the_date_total_rivals_and_a_square_a_turn(start, data):
    page = play(start, "Zoë").play_turns(13)
    assert sent(page) == [
        "Roll Five, 22 December 1983",
        f"Zoë: {page.game.totals[0]} points",
        "Beat Bitsy and Chip",
        "🟩" * 13,
    ]
    assert not (data / "screenshots").exists()


@pytest.mark.parametrize(("players", "slips"), [("ANN", "🟨🟥"), ("cpu:perfect,ANN", "🟥")])
def test_the_squares_follow_what_each_of_ones_own_turns_cost(start, coach, players, slips):
    table, costs = play(start, players).play_turns(5).finish().table, []
    adviser, page = coach("roll-five"), start().press("SPACE T ENTER")
    own = [(game, move) for game, move in table.session.match.history() if not game.seat.level]
    for game, move in own[-8:]:  # each is a whole turn
        costs.append(adviser.advise_in(game).cost(move))
    expected = ["🟩" if cost < 0.5 else "🟨" if cost < 4 else "🟥" for cost in costs]
    assert set(slips) <= set(expected)
    _, points, _, squares = sent(page)
    assert points == f"ANN: {table.game.totals[-1]} points"
    assert list(squares) == ["🟩"] * 5 + expected


def test_help_and_a_second_go_are_owned_up_to(start):
    assert sent(play(start).press("F6").finish())[1].endswith("points (with help)")
    lines = sent(play(start).finish())
    assert lines[1].endswith("points (knew the dice)")
    assert lines[2] == "No rival beaten"


def test_a_name_stays_text_on_its_own_line(start):
    lines = sent(play(start, "{0}<b>%s\u2028../A\u202e").finish())
    assert lines[1].startswith("{0}<b>%s ../A\\u202e: ")
    assert len("\n".join(lines).splitlines()) == 4


def test_with_no_clipboard_it_is_saved_and_the_screen_says_where(start, data):
    page = play(start, "Zoë").finish().press("S")
    (file,) = (data / "screenshots").iterdir()
    assert "COPIED" not in page.text
    assert file.name in "".join(page.text.split())
    assert file.read_text(encoding="utf-8").splitlines() == sent(page.press("ESC"))


def test_a_folder_that_cannot_be_written_is_named(start, data):
    (data / "screenshots").write_text("in the way")
    assert play(start).finish().press("S").line("Cannot save in")


@pytest.mark.parametrize(("keys", "goal"), [("", "TEX"), ("H ESC", "BITSY")])
def test_rivals_beaten_in_the_race_with_no_help_count_on_the_ladder(start, keys, goal):
    podium = play(start).press(keys).play_turns(11).finish()
    assert "YOU BEAT CHIP!" in podium.text
    assert re.search(rf"NOW BEAT\W+{goal}", podium.press("L").text)


def test_a_podium_that_is_opened_again_leads_straight_to_ones_own_results(start):
    assert "R REVIEW" in play(start).finish().lines[23]
    assert "22 POINTS" in start().press("SPACE T ENTER ENTER").text


def test_a_race_still_counts_on_the_ladder_after_the_database_is_rescued(start, data):
    play(start).play_turns(11).finish().close()
    set_aside(data / "games.sqlite")
    assert re.search(r"NOW BEAT\W+TEX", start().press("SPACE R ENTER L").text)
