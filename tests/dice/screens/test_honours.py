"""Badges and the ladder: what wins each, that it is celebrated once, and that old games count."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from house_rules import check_house_rules
from scenes.common import GAME_IDS
from scenes.honours import to_the_end
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Roll, Score
from ti99roll.dice.rules.setup import Setup, parse_seats
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.honours.celebration import Award, Celebration
from ti99roll.dice.session.honours import BADGES, HONOURS
from ti99roll.dice.storage import feat_book, library
from ti99roll.dice.storage.summaries import summarise
from ti99roll.machine.jobs import at_once
from ti99roll.system import calendar

SAMPLES = Path(__file__).parents[2] / "data"
DUEL = "--game roll-five --players ANN,cpu:novice"
SHOWN = 360  # frames


def won(game):
    """Read the names of the badges that the page shows as won."""
    game.press("B")
    plaques = ["".join(game.press("RIGHT").lines[14:18]) for _ in BADGES]
    game.press("ESC")
    names = {badge.id for badge in BADGES for each in plaques if badge.id.upper() in each}
    assert len(names) == 12
    return {n for n in names for each in plaques if n.upper() in each and "WON" in each}


def goal(game):
    words = game.press("L").lines[6].replace("#", " ").split()[0]
    game.press("ESC")
    return words


def celebrated(game):
    """Watch the celebrations go by, and return the words of each."""
    seen = []
    while isinstance(game.host.top, Celebration):
        seen.append(" ".join(game.text.replace("#", " ").split()))
        game.frames(SHOWN)
    return seen


def sql(data, script):
    with closing(sqlite3.connect(data / "games.sqlite")) as database:
        database.executescript(script)


def as_the_last_release_stored_it(data):
    drops = "".join(f"DROP TABLE {table};" for table in ("summaries", "feats", "celebrations"))
    sql(data, f"{drops} PRAGMA user_version = 3")


@pytest.mark.parametrize(
    ("options", "badges"),
    [
        (f"{DUEL} --seed 1", set()),
        (f"{DUEL} --seed 6", {"top hat", "yahtzee!", "clover", "rocket"}),
        (f"{DUEL} --seed 34", {"comeback"}),
        (f"{DUEL} --seed 46", set()),  # far behind, but only early on
        (f"{DUEL} --seed 69", {"close call"}),
        (f"{DUEL} --seed 4", {"top hat"}),  # a tie
        (f"{DUEL},cpu:regular,cpu:novice --seed 7", {"top hat", "close call", "crown", "comeback"}),
    ],
)
def test_a_game_wins_the_badges_that_it_deserves(start, options, badges):
    assert won(start(options).play_turns(13)) == badges | {"faultless"}


@pytest.mark.parametrize(
    ("rules", "seed", "behind", "is_comeback"),
    [
        ("roll-five", 375, 39, False),
        ("roll-five", 7616, 40, True),
        ("triple", 42, 229, False),
        ("triple", 153, 240, True),
    ],
)
def test_a_comeback_is_from_40_behind_or_240_in_triple(rules, seed, behind, is_comeback):
    """Each takes the most that a first roll offers. Only BOB fills his richest card first."""
    match, gaps = Match.start(Setup(GAMES[rules], parse_seats(["ANN", "BOB"]), seed)), []
    while not match.game.over:
        match = match if match.game.dice else match.after(Roll())
        game = match.game
        gaps += [] if game.player else [game.totals[1] - game.totals[0]]
        card = (max if game.player else min)(filter(game.offers, range(len(game.cards))))
        offers = game.offers(card)
        match = match.after(Score(max(offers, key=offers.get), card))
    assert (match.game.winners, max(gaps[len(gaps) // 2 + 1 :])) == ([0], behind)
    assert ("comeback" in summarise(match).feats[0]) == is_comeback


def test_two_yahtzees_are_lightning(start):
    game = start("--game triple --seed 2").play_turns(60)
    assert sum(card.yahtzees for card in game.game.sheets[0]) > 1
    assert "lightning" in won(game)


def test_one_mistake_is_not_faultless(start):
    assert "faultless" not in won(start(f"{DUEL} --seed 6").press("ENTER").play_turns(13))


def test_help_wins_nothing_and_neither_does_the_repeat(start):
    for keys in ("F6", ""):
        game = to_the_end(start(f"{DUEL} --seed 6").press(keys))
        assert celebrated(game) == []
        assert won(game) == set()
        assert goal(game) == "BITSY"


def test_taking_the_last_score_back_takes_its_badges_too(start):
    game = start(f"{DUEL} --seed 6").play_turns(13).press("U").play_turns(1)
    assert won(game) == set()


def test_the_explorer_has_finished_all_five_games(start):
    for game in GAME_IDS:
        assert ("explorer" in won(start(f"--game {game} --seed 1").finish())) == (game == "boxed")


def test_the_fiftieth_game_is_a_jubilee(start):
    game = start("--game roll-five --seed 1")
    game.settings.speed = "none"
    for _ in range(48):
        game.finish().press("P")
    assert "jubilee" not in won(game.finish())
    assert "jubilee" in won(game.press("P").finish())


def test_a_week_of_todays_games_stays_won_and_a_gap_is_no_week(start, monkeypatch):
    def play(day, last_day):
        monkeypatch.setattr(calendar, "today", lambda: date(1983, 12, day))
        game = start("--game roll-five --seed today").press("ENTER")
        monkeypatch.setattr(calendar, "today", lambda: date(1983, 12, last_day))
        return won(game.finish())

    days = [1, 2, 3, 4, 5, 6, 7, 8, 9, 25]
    late = {2: 4, 5: 6}  # a game may run past one midnight, but not two
    assert [day for day in days if "on fire" in play(day, late.get(day, day))] == [9, 25]


def test_the_ladder_is_climbed_by_outscoring_each_rival(start):
    assert goal(start(f"{DUEL} --seed 11").play_turns(13)) == "BITSY"  # lost
    assert goal(start(f"{DUEL} --seed 4").play_turns(13)) == "BITSY"  # tied
    rivals = "--game roll-five --players ann,cpu:perfect"
    assert goal(start(f"{rivals} --seed 6").play_turns(13)) == "BITSY"  # out of order
    assert goal(start(f"{DUEL} --seed 1").play_turns(13)) == "CHIP"
    assert goal(start(f"{DUEL},cpu:regular --seed 10").play_turns(13)) == "ACE"


@pytest.mark.parametrize("is_old", [False, True])
def test_seating_offers_the_next_rival_first_and_locks_none(start, data, is_old):
    def offers(name):
        game = start().press(f"SPACE 1 2 {' '.join(name)} ENTER")
        return [game.press("RIGHT").text.replace("#", " ").split()[0] for _ in range(5)]

    start(f"{DUEL} --seed 3").play_turns(13)
    if is_old:
        as_the_last_release_stored_it(data)
    assert offers("ANN") == ["CHIP", "TEX", "ACE", "BITSY", "WHO"]
    assert offers("BOB") == ["BITSY", "CHIP", "TEX", "ACE", "WHO"]


def test_each_is_celebrated_after_the_podium_and_only_once(start):
    game = to_the_end(start(f"{DUEL} --seed 3"))
    step, bonus, faultless = celebrated(game)
    assert "ANN BEAT BITSY NOW BEAT CHIP" in step
    assert "TOP HAT ANN EARNED THE TOP BONUS" in bonus
    assert "FAULTLESS" in faultless
    assert "ANN WINS!" in game.text
    assert celebrated(game.press("C").press("ENTER", wait=False)) == []
    (only,) = celebrated(to_the_end(start(f"{DUEL} --seed 8")))
    assert "YAHTZEE!" in only


def test_loading_a_finished_game_celebrates_nothing_again(start, data, tmp_path):
    start(f"{DUEL} --seed 3").play_turns(13)
    with closing(sqlite3.connect(data / "games.sqlite")) as database:
        ((document,),) = database.execute("SELECT document FROM games")
    (tmp_path / "game.json").write_text(document)
    game = start("--load", tmp_path / "game.json", wait=False)
    assert not any("BEAT" in game.frames(60).text for _ in range(15))
    assert "ANN WINS!" in game.text


def test_a_key_goes_on_but_not_before_the_badge_has_been_seen(start):
    game = to_the_end(start(f"{DUEL} --seed 3"))
    assert "ANN BEAT BITSY" in game.press("P", wait=False).text
    assert "TOP HAT" in game.frames(30).press("P", wait=False).text
    assert game.game.over


def test_playing_again_at_once_does_not_lose_the_celebration(start):
    game = start(f"{DUEL} --seed 3").play_turns(12).press("X ENTER DOWN", wait=False).frames(70)
    assert "ADDING UP" in game.text
    assert "ANN BEAT BITSY" in celebrated(game.press("P", wait=False))[0]
    assert game.game.turn == 0


def test_each_player_has_their_own(start):
    game = start("--game roll-five --players ANN,BOB --seed 6").play_turns(26).press("B")
    assert "ANN'S BADGES" in game.text
    assert "NOT YET" not in game.press("LEFT LEFT LEFT LEFT").line("ROCKET")
    assert "BOB'S BADGES" in game.press("N").text
    assert "NOT YET" in game.press("LEFT LEFT LEFT LEFT").line("ROCKET")


def test_old_games_count_and_are_not_celebrated(start, data):
    start(f"{DUEL} --seed 3").play_turns(13)
    as_the_last_release_stored_it(data)
    (only,) = celebrated(game := to_the_end(start(f"{DUEL} --seed 8")))
    assert "YAHTZEE!" in only
    assert won(game) == {"top hat", "yahtzee!", "faultless"}


def test_old_games_are_replayed_only_in_jobs_and_only_once(start, data, monkeypatch):
    start(f"{DUEL} --seed 3").play_turns(13)
    as_the_last_release_stored_it(data)
    monkeypatch.setattr(library, "parse_match", pytest.fail)
    jobs = []
    game = start(launch=jobs.append).press("SPACE R G")
    assert "261 POINTS" in game.text
    at_once(*jobs)
    assert "261 TO 187" in game.frames(1).text
    monkeypatch.setattr(feat_book, "parse_match", pytest.fail)
    game = start().press("SPACE R G")
    assert "261 TO 187" in game.text
    assert goal(game.press("ESC ENTER")) == "CHIP"


def test_the_page_says_when_it_is_still_reading(start, data):
    game = start(f"{DUEL} --seed 3").play_turns(13)
    sql(data, "DELETE FROM summaries; DELETE FROM feats")
    game._launch = (jobs := []).append
    assert "READING OLD GAMES" in game.press("L").text
    check_house_rules(game)
    at_once(*jobs)
    assert "READING" not in game.frames(1).text
    assert "CHIP" in game.lines[6]


def test_a_damaged_old_game_is_passed_over(start, data):
    for seed in (6, 3):
        start(f"{DUEL} --seed {seed}").play_turns(13)
    as_the_last_release_stored_it(data)
    sql(data, "UPDATE games SET document = '{' WHERE key = 1")
    assert won(start().press("SPACE R ENTER")) == {"top hat", "faultless"}


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_versions_database_has_its_games_summed_up(start, data, version):
    shutil.copy(SAMPLES / f"version-{version}" / "games.sqlite", data)
    game = start("--game roll-five --players ANN --seed 1").finish().press("B")
    feats = game.host.services.feats
    assert feats.unsummarised() == []
    assert feats.feats_of("ann")["game"] == sum(
        result.is_fair for result in game.host.services.records.results() if result.name == "ANN"
    )


@pytest.mark.parametrize("honour", HONOURS)
def test_every_celebration_keeps_the_house_rules(start, honour):
    game = start("--game roll-five --seed 1")
    game.host.open(Celebration(game.host, [Award("WILHELMINA", "rabbit", honour)]))
    check_house_rules(game.frames(16))


@pytest.mark.parametrize("beaten", range(5))
def test_every_page_keeps_the_house_rules(start, beaten):
    game = start("--game roll-five --players HARRY --seed 1").finish().press("B")
    game.host.top._honours = {*HONOURS[:beaten], *HONOURS[4 + beaten % 2 :: 2]}
    for key in ["RIGHT"] * (12 if beaten < 2 else 0) + ["L"]:
        check_house_rules(game.press(key))
