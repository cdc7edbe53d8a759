"""Known players, spelling with a pad, the tally of wins, today's game and past games."""

import datetime
import re

import pytest
from numpy.lib.stride_tricks import sliding_window_view

from house_rules import (
    check_house_rules,
    check_joystick_reaches_every_hotspot,
    check_the_chip_can_show_it,
)
from ti99roll.dice.screens.drawing.cast import faces_of
from ti99roll.machine.chips.colours import Colour
from ti99roll.system import calendar
from ti99roll.system.assets import pictures

GOOD, POOR = "66666", "12346"


def names(driver):
    return [player["name"] for player in driver.state["players"]]


def play(start, players, *hands):
    """Each seat rolls its own hand in every turn."""
    return start("--game roll-five --players", players, "--dice", "".join(hands) * 13).finish()


def tally(results):
    """Each pair's wins, from all the pages."""
    pairs = set()
    for _ in range(12):
        for one, other, won, lost in re.findall(
            r"(\w+) (?:LEADS|TIES) (\w+) (\d+)-(\d+)", results.text
        ):
            pairs.add(f"{one} {won}-{lost} {other}")
        results.press("RIGHT")
    return pairs


def test_known_players_are_picked_from_a_list_and_seated_once(start):
    start("--game poker --players Zoë,cpu:novice").finish()
    start("--game yahtzee --players Ann").finish()
    seating = start().press("SPACE 1 2 F6")
    assert re.findall(r"(\d) (ANN|ZOE)", seating.text) == [("1", "ANN"), ("2", "ZOE")]
    assert "ZOE" not in seating.press("2 ENTER F6").text
    assert names(seating.press("1 ENTER")) == ["Zoë", "Ann"]


def test_picking_somebody_from_another_seat_changes_their_places(start, data):
    (data / "settings.toml").write_text('players = ["ANN", "BOB"]')
    assert names(start().press("SPACE 1 2 F6 2 ENTER ENTER")) == ["BOB", "ANN"]


def test_a_name_and_a_game_number_are_spelt_with_a_pad_alone(start):
    pad = start().push("FIRE FIRE FIRE UP FIRE")
    pad.push("RIGHT FIRE LEFT FIRE FIRE DOWN DOWN DOWN DOWN FIRE")  # B, A, A, and rub one out
    assert re.search(r"(?<![A-Z])BA(?![A-Z])", pad.text)
    pad.push("RIGHT RIGHT FIRE RIGHT FIRE RIGHT FIRE RIGHT FIRE DOWN RIGHT FIRE FIRE")
    assert (names(pad), pad.state["seed"]) == (["BA"], 12)


def faces(game):
    return faces_of(game.game.setup.seats, game.settings)


def test_an_animal_is_chosen_before_or_after_the_name_and_kept(start):
    assert faces(start().press("SPACE 1 2 + + A N N ENTER B O B + ENTER")) == ["panda", "bear"]
    assert faces(start("--game poker --players Bob,Ann")) == ["bear", "panda"]
    assert faces(start().press("SPACE 1 1 B O B ENTER")) == ["bear"]


def test_a_newcomer_keeps_the_animal_that_was_in_the_chair(start):
    assert faces(start().press("SPACE 1 2 A N N ENTER B O B ENTER")) == ["fox", "frog"]


def test_the_animals_on_offer_pass_over_those_at_the_table(start):
    offered = [faces(start().press("SPACE 1 4 + ENTER ENTER ENTER ENTER")) for _ in range(3)]
    assert offered == [[first, "frog", "bear", "panda"] for first in ("cat", "rabbit", "fox")]


def test_an_animal_and_a_rival_are_chosen_by_mouse_and_by_pad(start):
    mouse = start().press("SPACE 1 2").click(10, 8).click(22, 8).click_on("COMPUTER")
    assert faces(mouse.click(16, 17)) == ["bear", "bitsy"]
    pad = start().press("SPACE 1 2").steer_to(10, 8).push("FIRE").steer_to(22, 5).push("FIRE")
    assert faces(pad.steer_to(16, 17).push("FIRE")) == ["panda", "chip"]


def test_the_arrows_move_along_the_count_of_players(start):
    assert len(names(start().press("SPACE 1 RIGHT RIGHT LEFT ENTER ENTER ENTER"))) == 2


def test_a_name_is_typed_in_any_script(start):
    game = start().press("SPACE 1 1 R E N é - ł ENTER")
    assert names(game) == ["RENÉ-Ł"]
    assert "RENE-L" in game.text


def test_the_tally_counts_who_has_beaten_whom(start):
    assert not tally(play(start, "ANN,BOB", GOOD, POOR))  # one game is no rivalry
    play(start, "CY,Bob,ann", GOOD, GOOD, POOR)
    play(start, "ANN,CY", GOOD, POOR)
    play(start, "ANN,BOB", POOR, POOR)
    assert tally(play(start, "BOB,ANN", POOR, GOOD)) == {"ANN 2-1 BOB"}
    assert tally(play(start, "ANN,BOB,CY", POOR, POOR, POOR)) == {"ANN 2-1 BOB", "ANN 1-1 CY"}


def test_the_tally_counts_each_level_of_computer_and_pages_for_four(start):
    for level in ("perfect", "perfect", "novice", "regular"):
        start(f"--game roll-five --players ANN,cpu:{level}").finish()
    game = start("--game roll-five --players cpu:perfect,ANN,BOB,cpu:regular --seed 1").finish()
    assert tally(game) == {"TEX 3-0 ANN", "CHIP 2-0 ANN"}


@pytest.mark.parametrize("day", [(1983, 12, 25), (2026, 1, 2)])
def test_todays_game_is_numbered_by_the_date(start, monkeypatch, day):
    monkeypatch.setattr(calendar, "today", lambda: datetime.date(*day))
    seating = start().press("SPACE 1 1 DOWN RIGHT")
    assert "TODAY" in seating.line("{}{:02}{:02}".format(*day))
    state = seating.press("ENTER").state
    assert state["seed"] == day[0] * 10_000 + day[1] * 100 + day[2]
    assert state["dice"] == start("--game roll-five --seed today").state["dice"]


@pytest.mark.parametrize("keys", ["G 2", "1"], ids=["from the list", "from the hall of fame"])
def test_a_past_game_opens_with_its_cards_and_review_and_stays_as_it_was(start, cli, data, keys):
    first = start("--game roll-five --players ANN --seed 5").play_turns(13)
    start("--game roll-five --players BOB --seed 6").finish()
    before = cli("records", "--json", "--data-dir", data).json
    past = start().press("SPACE R").press(keys)
    assert "GAME 5" in past.news
    assert past.press("C").lines[:-2] == first.press("C").lines[:-2]  # but for the keys
    assert past.press("C R").lines == first.press("ENTER R").lines
    assert "ANN" in past.press("ESC F8 ESC").text
    assert cli("records", "--json", "--data-dir", data).json == before


def test_high_contrast_is_chosen_in_the_options_and_lasts(start):
    start().press("SPACE O X X X RIGHT")
    assert (start().settings.contrast, start().press("SPACE").machine.frame()[0, 0]) == ("high", 1)


def test_the_list_switches_off_by_mouse_and_by_pad(start):
    assert not start().press("SPACE").click_on("QUIT").machine.is_on
    assert not start().push("FIRE").fire_on("QUIT").machine.is_on


LIST = {
    "1": "ROLL FIVE",
    "2": "YAHTZEE",
    "3": "TRIPLE YAHTZEE",
    "4": "POKER YAHTZEE",
    "5": "BOXED YAHTZEE",
    "T": "TODAY'S GAME",
    "C": "CONTINUE",
    "S": "SAVED GAMES",
    "R": "RECORDS",
    "O": "OPTIONS",
}


def test_each_key_of_the_list_leads_to_its_screen(start):
    games = [start().press(f"SPACE {key} 1 ENTER").state["game"] for key in "51234"]
    assert games == ["boxed", "roll-five", "yahtzee", "triple", "poker"]
    assert "HALL OF FAME" in start().press("SPACE R").text
    assert start().press("SPACE O X LEFT").machine.knobs.volume == 6
    assert start().press("SPACE O T X X X RIGHT").machine.tuning.signal != "clean"
    assert start().press("SPACE C").state["game"] == "poker"
    assert start().press("SPACE S 2").state["game"] == "triple"


@pytest.mark.parametrize(
    ("unfinished", "order"), [(0, "12345TRO"), (1, "CRO12345T"), (2, "CSRO12345T")]
)
def test_the_pointer_starts_on_a_game_to_continue_and_meets_every_line(start, unfinished, order):
    for seed in range(unfinished):
        start(f"--game poker --seed {seed}").press("ENTER")
    menu = start().press("SPACE")
    for key in order:
        assert menu.pointed.startswith(f"{key} {LIST[key]}")
        menu.press("DOWN")
    assert "".join(menu.press("UP").pointed[0] for _ in order) == order[::-1]


@pytest.mark.parametrize("unfinished", [0, 2])
def test_every_entry_of_the_list_is_shown_off_within_the_house_rules(start, unfinished):
    for seed in range(unfinished):
        start(f"--game triple --seed {seed}").press("ENTER")
    menu = start().press("SPACE")
    for _ in LIST:
        check_house_rules(menu.press("DOWN"))


@pytest.mark.parametrize("name", ["ANN", "WILHELMINA"])
def test_a_rivals_strength_shows_in_stars_however_long_the_names(start, data, name):
    star, counts = pictures("sprites.txt")["star"], []
    (data / "settings.toml").write_text(f'players = ["{name}", "B", "C", "D"]')
    seating = start().press("SPACE 1 4 DOWN")
    for _ in range(5):
        check_house_rules(seating.press("RIGHT"))
        is_gold = seating.canvas.dots == Colour.LIGHT_YELLOW
        counts.append((sliding_window_view(is_gold, star.shape) == star).all(axis=(2, 3)).sum())
    assert counts == [1, 2, 3, 4, 0]


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_seating_keeps_the_house_rules_for_every_face_and_length_of_name(start, data, count):
    (data / "settings.toml").write_text('players = ["A", "B", "C", "D"]')
    seating = start().press(f"SPACE 1 {count}")
    for key in [*"WILHELMINA++++++", *["RIGHT"] * 4, "DOWN", "RIGHT"]:
        check_house_rules(seating.press(key))
    check_joystick_reaches_every_hotspot(seating)


def test_the_chip_can_show_every_frame_of_the_titles_throw(start):
    title = start(wait=False).frames(1)
    assert title.host.top.busy
    while title.host.top.busy:
        check_the_chip_can_show_it(title.frames(2))


def test_a_full_page_of_saved_games_keeps_the_house_rules_and_turns(start):
    for seed in range(6):
        start(f"--game triple --players WILHELMINA,MAXIMILIAN,A,B --seed {seed}").press("ENTER")
    saved = start().press("SPACE S")
    check_house_rules(saved)
    assert saved.text.count("TRIPLE") == 5
    assert saved.click(29, 1).text.count("TRIPLE") == 1


def test_a_name_is_one_player_however_its_accent_is_coded(start, data):
    start("--game roll-five --players Zo\u00eb").finish()
    (data / "settings.toml").write_text('players = ["ANN", "Zoe\\u0308"]')
    assert start().press("SPACE 1 1 F6").text.count("ZOE") == 1


def test_a_name_that_looks_like_a_key_is_no_button(start):
    game = start("--game roll-five --players {F9},BOB --seed 1")
    assert "(F9)" in game.text
    assert "(F9)" in game.finish().text


def test_of_two_computers_at_one_level_the_better_counts(start):
    game = start("--game roll-five --players ANN,cpu:novice,cpu:novice --seed 18")
    ann, better, worse = game.play_turns(13).game.totals
    for _ in range(2):
        results = play(start, "ANN,cpu:novice", POOR, GOOD)
    assert better > ann > worse
    assert [pair.split()[1] for pair in tally(results)] == ["3-0"]


def test_a_shorter_page_of_names_starts_at_its_top(start):
    for names in ("A,B,C,D", "E,F,G,H", "I,J"):
        start("--game poker --players", names).finish()
    listed = start().press("SPACE 1 1 F6 UP")
    check_house_rules(listed)  # with a full page
    listed.press("RIGHT")
    assert listed.line("PAGE 2/2")
    assert listed.pointed.startswith("1 ")


def test_a_capital_of_two_letters_does_not_make_a_name_too_long(start):
    assert names(start().press("SPACE 1 1 A B C D E F G H I ß ENTER")) == ["ABCDEFGHI"]


def test_past_games_say_who_won_even_if_it_was_a_computer(start):
    start("--game roll-five --players ANN,BOB --dice", "12346" * 26).finish()
    start("--game roll-five --players BOB").finish()
    ann, tex = start("--game roll-five --players ANN,cpu:perfect --seed 1").finish().game.totals
    page = start().press("SPACE R G")
    assert re.findall(r"\w+ (?:WON|SOLO|TIE)", page.text) == ["TEX WON", "BOB SOLO", "A TIE"]
    assert re.findall(r"\d+", page.line(str(tex))) == [str(tex), str(ann)]


@pytest.mark.parametrize("presses", range(6))
def test_every_animal_keeps_the_house_rules_in_the_records(start, presses):
    start().press("SPACE 1 1 J O" + " +" * presses + " ENTER").finish()
    page = start().press("SPACE")
    for keys in ("R", "G", "ESC ENTER"):
        check_house_rules(page.press(keys))


def test_the_seatings_bottom_line_tells_of_names_faces_and_computers_in_turn(start):
    seating = start().press("SPACE 1 2")
    assert "TYPE A NAME" in seating.lines[-1]
    assert "NEXT" in seating.text
    assert "PLAY" in seating.hover(1, 1).lines[18]
    assert "NEW FACE" in seating.press("A N N").lines[-1]
    assert "COMPUTER" in seating.press("ENTER").lines[-1]
    seating.press("B O B ENTER")
    assert "COMPUTER" in start().press("SPACE 1 2 ENTER").lines[-1]
