"""Roll Five in character cells, and the page of the TI's keys."""

import numpy as np
import pygame
import pytest

from desk import Desk, down, up
from ears import honks
from ti99roll import Console, DiceGames
from ti99roll.dice.screens.drawing.theme import GOLD

GAME = "--game roll-five --seed 4 --players ANN,cpu:regular,BOB"


def arrow(game):
    """Its column, and the box beside it."""
    (line,) = [line for line in game.lines if ">" in line]
    return line.index(">"), game.pointed.split()[0]


def without_screen(game):
    return game.state | {"screen": None}


def test_the_manuals_example(start):
    game = start("--game roll-five --edition 1983 --dice '65512 145 56'")
    assert game.press("2 3 SPACE").lines[0][2:11] == "SAVED 2 3"
    game.press("5 SPACE")
    assert [game.figure(box) for box in ("FIVES", "SIXES")] == ["+20", "+6"]


def test_cells_appear_one_after_another_and_a_key_brings_the_rest(start):
    game = start("--game roll-five --edition 1983 --dice 65512", wait=False)
    cells = [game.frames(1).machine.vdp.read_vram(0, 768) for _ in range(60)]
    changes = (np.diff(np.frombuffer(b"".join(cells), np.uint8).reshape(60, -1), axis=0) > 0).sum(1)
    assert changes.max() <= 4
    assert changes.sum() > 200
    whole = start("--game roll-five --edition 1983 --dice 65512").lines
    assert game.lines != whole
    assert game.press("ENTER", wait=False).lines == whole
    assert game.state["turn"] == 1  # those dice had not been seen


def test_pal_with_overscan_loses_the_arrow_and_the_screen_says_why(start):
    def shows_a_move(options):
        game = start(f"--game roll-five --edition 1983 --dice 12346 {options}")
        before = game.machine.frame()
        return (game.press("X").machine.frame() != before)[:150, :24].any(), game

    assert shows_a_move("--standard pal")[0]
    assert shows_a_move("--overscan on")[0]
    is_seen, game = shows_a_move("--standard pal --overscan on")
    assert not is_seen
    assert arrow(game) == (0, "TWOS")
    assert "BRITISH" in game.click_on("TO SEE WHY").text


@pytest.mark.parametrize("standard", ["ntsc", "pal"])
def test_a_lost_arrow_is_spoken_of_only_when_the_set_hides_it(start, standard):
    for overscan in range(17):
        game = start(f"--game roll-five --edition 1983 --standard {standard} --overscan {overscan}")
        top, visible = game.cell_of(">")[1] * 8, game.machine.tuning.visible
        cell = game.machine.vdp.render()[top : top + 8, :8]
        dots_in_view = (cell != cell[0, 0])[:, max(visible.left, 0) :].sum()
        is_hidden = dots_in_view <= 1  # one dot is no arrow
        assert ("NO ARROW" in game.text) == is_hidden, overscan
        assert ("LOST ARROW" in game.press("F7").text) == is_hidden, overscan


def test_word_of_the_lost_arrow_goes_when_the_arrow_comes_back(start):
    hiding = "--game roll-five --standard pal --overscan on --edition"
    for edition, key in (("1983", "CTRL+O"), ("1983-uk", "X"), ("1983-uk", "CTRL+E")):
        game = start(hiding, edition)
        assert "NO ARROW" in game.text
        assert "NO ARROW" not in game.press(key).frames(300).text


def test_the_british_arrow_moves_in_at_the_first_e_or_x_of_each_turn(start):
    game = start("--game roll-five --edition 1983-UK --seed 1")
    places = [arrow(game.press(keys)) for keys in ("1 SPACE", "X", "SPACE", "ENTER", "E", "F8")]
    assert [column for column, _ in places] == [0, 2, 2, 0, 2, 2]
    assert [box for _, box in places] == ["ONES", "TWOS", "TWOS", "ONES", "CHANCE", "TWOS"]


@pytest.mark.parametrize("edition", ["1983", "1983-uk"])
def test_it_is_the_same_game_underneath(start, edition):
    keys = "1 2 SPACE F6 X X ENTER 3 SPACE ENTER F8 E C ESC ENTER ESC N F7 SPACE ESC"
    old, new = start(GAME, "--edition", edition).press(keys), start(GAME).press(keys)
    assert without_screen(old) == without_screen(new)
    resumed = start("--resume --edition", edition)
    assert resumed.game == new.game
    assert without_screen(resumed.finish()) == without_screen(new.finish())
    assert "WINS!" in resumed.text


def test_ctrl_e_changes_the_edition_in_mid_game_and_is_remembered(start):
    game = start(GAME).press("2 X")
    state, table = without_screen(game), game.machine.frame()
    assert "ROLL FIVE: 1983" in game.press("CTRL+E").text
    assert (arrow(game), without_screen(game)) == ((0, "TWOS"), state)
    assert arrow(game.press("CTRL+E")) == (2, "TWOS")
    assert start().settings.edition == "1983-uk"
    assert (game.press("CTRL+E").frames(200).machine.frame() == table).all()


def test_it_is_found_in_the_menus_and_other_games_ignore_it(start):
    poker = start("--game poker --seed 1").machine.frame()
    count = start().press("SPACE 1 CTRL+E")
    assert "EDITION: 1983-UK" in count.click_on("EDITION").text
    assert "EDITION: 1983 " in count.press("CTRL+E CTRL+E").text
    assert arrow(start().press("SPACE 1 1 ENTER")) == (0, "ONES")
    assert (
        start().press("SPACE O").click_on("MORE").click_on("EDITION").settings.edition == "1983-uk"
    )
    assert (start("--game poker --seed 1").machine.frame() == poker).all()
    assert start("--game boxed").press("CTRL+E").settings.edition == "1983-uk"


@pytest.mark.parametrize("keys", ["F7", "C", "FINISH", "FINISH F7", "FINISH R"])
def test_ctrl_e_is_refused_on_every_page_of_poker(start, keys):
    page = start("--game poker --seed 1")
    for key in keys.split():
        page.finish() if key == "FINISH" else page.press(key)
    before = page.lines
    assert "ONLY ROLL FIVE" in page.press("CTRL+E").text
    assert honks(page)
    assert (page.settings.edition, page.frames(200).lines) == ("cartridge", before)


def test_mouse_and_joystick_work_in_cells(start):
    game = start("--game roll-five --edition 1983 --seed 1")
    game.click(*game.die_cell(2)).click_on("2 ROLLS")
    assert (game.state["held"], game.state["rolls"]) == ([2], 2)
    game.click_on("CHANCE").click_on("CHANCE").steer_to(*game.die_cell(1)).push("FIRE")
    assert game.state["held"] == [1]
    game.fire_on("TWOS")
    assert list(game.state["players"][0]["cards"][0]["boxes"]) == ["twos", "chance"]


def test_the_prompts_keys_can_be_clicked_again_once_a_caption_has_gone(start):
    game = start("--game roll-five --edition 1983 --players 2 --seed 1")
    key = game.cell_of("SPACE")
    assert game.press("Z").click(*key).state["rolls"] == 1  # the caption is in the way
    game.press("Z")
    assert game.frames(200).click_on("SPACE").state["rolls"] == 2


def test_python_can_choose_the_edition():
    console = Console(DiceGames("roll-five", edition=1983))
    console.press("")
    assert any(line.startswith(">  ONES") for line in console.text())
    with pytest.raises(ValueError, match="edition: '1984' is not one of"):
        DiceGames(edition="1984")


def lit_keys(page):
    picture = page.machine.vdp.render()
    return {
        words
        for words, area in page.canvas.writings
        if area.top > 90 and picture[area.top - 1, area.left] == GOLD
    }


@pytest.mark.parametrize(
    ("key", "lit", "words"),
    [
        ("A", {"A"}, "a IS CODE 97"),
        ("SHIFT+A", {"A", "SHIFT"}, "A IS CODE 65"),
        ("UP", {"FCTN", "E"}, "UP IS CODE 11"),
        ("F7", {"FCTN", "7"}, "AID IS CODE 1"),
        ("-", {"SHIFT", "/"}, "- IS CODE 45"),
        ("CTRL+E", {"CTRL", "E"}, "KEY CODE 133"),
        ("ESC", {"FCTN", "9"}, "BACK IS CODE 15"),
    ],
)
def test_a_pc_key_lights_the_ti_keys_that_it_presses(start, key, lit, words):
    page = start("--game roll-five").press(f"F7 K {key}")
    assert (lit_keys(page), page.lines[6].strip(" #")) == (lit, words)
    assert page.settings.edition == "cartridge"


def test_the_page_has_48_keys_that_can_be_clicked_and_a_way_back(start):
    page = start().press("SPACE F7 K")
    assert len(page.display.hotspots) == 48 + 1
    strip = page.click_on("FCTN").text
    legends = ["DEL", "INS", "ERASE", "CLEAR", "BEGIN", "PROC'D", "REDO", "QUIT"]
    assert [legend for legend in legends if legend not in strip] == []
    assert "REDO IS CODE 6" in page.click(17, 12).text
    assert "WELCOME" in page.press("ESC ESC").text
    assert "WELCOME" in page.press("K").push("FIRE").text


def test_modifiers_light_while_they_are_held(start):
    page = start().press("SPACE F7 K")
    desk = Desk(page.machine, page.cartridge).send(down(pygame.K_LALT, pygame.KMOD_LALT))
    assert (lit_keys(page), page.lines[6].strip(" #")) == ({"FCTN"}, "6 PROC'D 7 AID")
    desk.send(up(pygame.K_LALT), down(pygame.K_q, pygame.KMOD_CAPS), up(pygame.K_q))
    assert (lit_keys(page), page.lines[6].strip(" #")) == ({"ALPHA", "Q"}, "Q IS CODE 81")
    pygame.quit()
