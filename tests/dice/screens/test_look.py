"""The look, beyond what the golden frames' test holds every screen to."""

import re
import sqlite3
from contextlib import closing
from copy import copy
from itertools import pairwise

import numpy as np
import pytest

from house_rules import check_all_reads_back, check_house_rules
from scenes import SCENES
from scenes.common import LONGEST, highest
from ti99roll import Cartridge, Console
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.drawing.font import find_letters, pattern_plane
from ti99roll.dice.screens.help import help_pages
from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import asset_text
from ti99roll.system.setting import Line

HIGHEST = {
    "roll-five": highest("roll-five", "66666", 47),
    "boxed": highest("boxed", "66666", 47, "E E"),
    "yahtzee": highest("yahtzee", "66666", 48, "UP"),
    "triple": highest("triple", "66666", 16, "3 UP"),
    "poker": highest("poker", "6H" * 5, 80, "UP"),
}


@pytest.mark.parametrize(
    ("game", "edition"), [*((game, "cartridge") for game in HIGHEST), ("roll-five", "1983")]
)
def test_every_screen_with_four_long_names_and_the_highest_scores(start, data, game, edition):
    def visit(driver, *steps):
        for keys in steps:
            check_house_rules(driver.press(keys))

    (data / "settings.toml").write_text(f'edition = "{edition}"\nspeed = "none"')
    table = HIGHEST[game](start)
    visit(table, "", "C", "C F6", "W", "ESC ESC", "N F8", "Z")
    number = GAMES[game].list_key
    start(f"--game {game} --players {LONGEST}")
    visit(start(), "SPACE", "S", "F3", f"N ESC {number} 4", "F6")
    visit(table.finish(), "", "C", "ENTER R", "SPACE")
    for seed in range(1 if game == "triple" else 2):  # its games are three times as long
        visit(start(f"--game {game} --players {LONGEST} --seed {seed}").finish(), "", "RIGHT")
    with closing(sqlite3.connect(data / "games.sqlite")) as database, database:
        database.execute("UPDATE results SET assisted = 0")
    turns = ["roll-five", "yahtzee", "triple", "poker", "boxed"].index(game)
    visit(start().press("SPACE R" + " RIGHT" * turns), "", "G", "ESC ENTER", "P", "ENTER")


@pytest.mark.parametrize(
    ("edition", "y"), [*(("cartridge", y) for y in (0, 4, 5, 99, 185)), ("1983", 0), ("1983", 184)]
)
def test_every_sign_reads_back_in_the_row_of_its_middle(start, monkeypatch, edition, y):
    title = start("--edition", edition)
    for signs in ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789 !%&'()+,-./:=>?x_"):
        monkeypatch.setattr(title.host.top, "draw", lambda canvas: canvas.text(2, y, signs))  # noqa: B023
        title.display.redraw()
        assert {row: line.strip() for row, line in enumerate(title.lines) if line.strip()} == {
            (y + 3) // 8: signs
        }


@pytest.mark.parametrize("words", ["WHO?", "ANN'S GO", "IT'S 12?", "? A '"])
@pytest.mark.parametrize("size", ["tall_text", "large_text"])
def test_a_headings_question_mark_and_apostrophe_read_back(start, monkeypatch, size, words):
    title = start()
    monkeypatch.setattr(title.host.top, "draw", lambda canvas: getattr(canvas, size)(14, 40, words))
    title.display.redraw()
    assert [line.strip() for line in title.lines if line.strip()] == [words]


def test_another_cartridges_letters_still_read_only_in_their_cells():
    class Sunken(Cartridge):
        def start(self, hardware):
            hardware.vdp.write_register(4, 1)
            hardware.vdp.write_vram(0x808, hardware.font["A"] + hardware.font["A"][1:])
            hardware.vdp.write_vram(0, b"\1\2")

    assert Console(Sunken()).text()[0][:3] == "A# "


@pytest.mark.parametrize(
    ("scene", "names"),
    [
        ("roll-five-4", "ONES,TWOS,THREES,FOURS,FIVES,SIXES"),
        ("triple-4", "CHANCE,3 ALIKE,4 ALIKE,HOUSE,SM RUN,LG RUN,YAHTZEE"),
        ("cards-poker", "PAIR,2 PAIR,3 ALIKE,SM RUN,LG RUN,FLUSH"),
        ("cards-4", "3 OF A KIND,4 OF A KIND,FULL HOUSE,SM STRAIGHT,LG STRAIGHT,YAHTZEE,CHANCE"),
        ("selection", "1 ROLL FIVE,2 YAHTZEE,3 TRIPLE YAHTZEE,4 POKER YAHTZEE,5 BOXED YAHTZEE"),
    ],
)
def test_a_list_has_one_even_pitch(start, scene, names):
    tops = {words: area.top for words, area in SCENES[scene](start).canvas.writings}
    ys = [tops[name] for name in names.split(",")]
    assert len({below - above for above, below in pairwise(ys)}) == 1, ys


@pytest.mark.parametrize(
    ("scene", "left", "top"), [("options-more", 56, 24), ("test-card", 32, 90)]
)
def test_a_list_of_settings_has_one_even_pitch(start, scene, left, top):
    letters = find_letters(pattern_plane(SCENES[scene](start).machine.vdp))
    ys = sorted({y for x, y in letters if x == left and top < y < 160})
    assert len(ys) >= 5
    assert len({below - above for above, below in pairwise(ys)}) == 1


def test_a_longer_list_of_options_is_drawn_whole(start, monkeypatch):
    extra = copy(ALL_SETTINGS["volume"])
    extra.line = Line("ONE MORE", "")
    monkeypatch.setitem(ALL_SETTINGS, "extra", extra)
    page = start().press("SPACE O UP")
    assert page.pointed == "ONE MORE"
    check_house_rules(page)


@pytest.mark.parametrize(("contrast", "least"), [("normal", 4.5), ("high", 7)])
def test_triples_pointer_and_star_touch_nothing_in_any_box(start, data, contrast, least):
    (data / "settings.toml").write_text(f'contrast = "{contrast}"')
    table = start("--game triple --dice 66666").press("ENTER F6")
    for keys in [f"{card} DOWN" for card in "123" for _ in range(13)]:
        check_house_rules(table.press(keys), least)
        chosen = table.table.cursor
        assert table.pointed == f"{GAMES['triple'].box(chosen.box).name} x{chosen.card + 1}"


def test_a_wait_covers_the_play_button_whole(start):
    jobs = []
    seating = start(launch=jobs.append).press("SPACE 1 1 RIGHT ENTER", wait=False).frames(20)
    assert "GETTING READY" in seating.text
    assert Colour.LIGHT_GREEN not in seating.machine.vdp.render()[120:]


def test_a_card_of_fifteen_boxes_is_drawn_whole(start, monkeypatch):
    extra = [GAMES["poker"].box(box) for box in ("pair", "two_pair")]
    monkeypatch.setattr(type(GAMES["yahtzee"]), "boxes", (*GAMES["yahtzee"].boxes, *extra))
    table = start("--game yahtzee --players JO")
    assert "ONES" in table.text  # on the clipboard a die stands for it
    for page in (table.text, table.press("C").text):
        assert all(name in page for name in ("CHANCE", "YAHTZ", " PAIR")), page
    check_all_reads_back(table.press("C"))


@pytest.mark.parametrize("game", ["roll-five", "poker"])
def test_tumbling_dice_touch_no_letter(start, game):
    table = start(f"--game {game}").press("SPACE" if game == "roll-five" else "ENTER", wait=False)
    pictures = set()
    while table.table.animation.is_running:
        pictures.add(table.frames(2).machine.vdp.render().tobytes())
        check_house_rules(table, 4.5)
    assert len(pictures) > 12


@pytest.mark.parametrize("game", ["roll-five", "poker"])
def test_computers_do_not_make_the_table_flash_without_animation(start, data, game):
    (data / "settings.toml").write_text('speed = "none"')
    table = start(f"--game {game} --players " + "cpu:novice," * 3 + "cpu:novice", wait=False)
    frames = [table.frames(1).machine.frame() for _ in range(130)]
    changes = np.flatnonzero([(one != other).any() for one, other in pairwise(frames)])
    assert len(changes) >= 4
    assert np.diff(changes).min() >= 20


def test_every_help_page_fits():
    headings = [line for line in asset_text("help.txt").splitlines() if line.startswith("= ")]
    for topic in {topic for line in headings for topic in line[2:].split(":")[0].split()}:
        for title, speech, picture, lines in help_pages(topic):
            words = [re.sub("[{}<>]", "", line).rstrip("])") for line in lines]
            assert len(speech) <= 4, title
            assert max(map(len, speech)) <= 20, title
            assert len(lines) <= (4 if picture else 7), title
            assert max(map(len, words)) <= 28, title
