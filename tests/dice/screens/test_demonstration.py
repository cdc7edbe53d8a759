"""The title's demonstration: when it starts, what ends it, and that it leaves no trace."""

import pytest

from house_rules import check_house_rules
from scenes.honours import HALF_A_MINUTE

DEMO, TITLE = "DEMO. PRESS ANY KEY", "TOM KROHN"


def demonstration(start, options="", **how):
    game = start(options, wait=False, **how).frames(HALF_A_MINUTE + 100)
    assert DEMO in game.text
    return game


@pytest.mark.parametrize(("options", "frames"), [("", 1797), ("--standard pal", 1504)])
def test_it_starts_after_half_a_minute_on_either_set(start, options, frames):
    game = start(options, wait=False).frames(frames)
    assert TITLE in game.text
    assert DEMO in game.frames(1).text


@pytest.mark.parametrize("key", ["SPACE", "1", "H", "F7", "ESC", "ALT+=", "CTRL+E"])
def test_any_key_returns_to_the_title_and_does_nothing_else(start, key):
    game = demonstration(start)
    game.machine.take_tune()
    assert TITLE in game.press(key).frames(HALF_A_MINUTE - 2).text
    assert game.chosen == {}
    assert game.machine.take_tune() is None


def test_so_do_a_click_and_the_joystick(start):
    game = demonstration(start)
    assert TITLE in game.click(8, 6).text
    for switch in ("FIRE", "LEFT"):
        assert DEMO in game.frames(HALF_A_MINUTE).text
        assert TITLE in game.push(switch).text


def test_it_is_silent_stores_nothing_solves_nothing_and_ends_by_itself(start, data):
    game = start("--speech all", launch=pytest.fail)
    game.machine.take_tune()
    seen = ""
    for _ in range(150):
        seen += game.frames(30).text
        assert not game.machine.speech.is_speaking
        assert game.machine.take_tune() is None
    assert [name for name in ("BITSY", "CHIP", "TEX", "ACE", "YAHTZEE!") if name not in seen] == []
    assert TITLE in game.text
    assert list(data.iterdir()) == []


def test_each_showing_goes_on_with_the_game_and_the_last_starts_it_again(start):
    game, turns = demonstration(start), []
    for _ in range(7):
        turns.append(game.host.top.game.turn_number)
        while len(game.host.screens) > 1:
            game.frames(1)
        check_house_rules(game.frames(HALF_A_MINUTE + 20))
    assert turns == [1, 3, 5, 7, 9, 11, 1]


def test_it_is_seen_even_with_animation_off(start, data):
    (data / "settings.toml").write_text('speed = "none"')
    assert DEMO in demonstration(start).frames(600).text


def test_a_script_never_meets_it(cli):
    state = cli("run", "--json", "--keys", "ESC " * 80).json
    assert TITLE in "".join(state["screen"])
