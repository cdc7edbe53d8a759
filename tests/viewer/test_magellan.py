"""Magellan's projects, written here as it writes them."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ti99roll import Console, Television, load_screen
from ti99roll.viewer.cartridge import Viewer

BLANK, SOLID, LEFT_HALF = 32, 33, 40


def a_map(width=32, height=24, backdrop=4, cells=(), sprites=()):
    rows = np.full((height, width), BLANK)
    for column, row, character in cells:
        rows[row, column] = character
    return [
        *("M+", "* MAP SIZE", f"MS:{width}|{height}", f"MB:{backdrop}"),
        *("MP:" + "|".join(map(str, row)) for row in rows),
        "SX:1",
        *(f"SL:{x}|{y}|{sprite}" for x, y, sprite in sprites),
        "M-",
    ]


def project(*maps, mode=0):
    patterns = ["00" * 8, "FF" * 8, *["00" * 8] * 6, "F0" * 8]
    lines = [
        *("* COLOR MODE", f"CM:{mode}", "CR:32|40", "CC:6|0", "CC:2|15"),
        *(f"CH:{pattern}" for pattern in patterns),
        *(["CO:1020304050607080"] * len(patterns) if mode == 1 else []),
        f"MC:{len(maps)}",
        *(line for each in maps for line in each),
        *("SP:" + "FF" * 16 + "00" * 16, "SP:" + "FF" * 32, "SC:10", "SC:13"),
    ]
    return "\n".join(lines) + "\n"


def save(text):
    Path("a.mag").write_bytes(text.encode())
    return Path("a.mag")


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_characters_have_their_sets_colours_on_the_maps_backdrop(saved):
    expected = np.full((192, 256), 4)
    expected[8:16, 16:24], expected[:8, :4], expected[:8, 4:8] = 6, 2, 15
    text = project(a_map(5, 3, cells=[(2, 1, SOLID), (0, 0, LEFT_HALF), (4, 2, -1)]))
    assert np.array_equal(load_screen(save(saved(text))).render(), expected)


def test_in_the_bitmap_mode_each_line_has_its_own_colours():
    picture = load_screen(save(project(a_map(cells=[(0, 20, SOLID)]), mode=1))).render()
    assert picture[160:168, 0].tolist() == [1, 2, 3, 4, 5, 6, 7, 8]


def test_the_last_sprite_is_in_front_and_may_hang_over_an_edge():
    expected = np.full((192, 256), 4)
    expected[50:66, 40:56], expected[50:66, 44:52], expected[:11, :13] = 13, 10, 13
    text = project(a_map(sprites=[(40, 50, 1), (44, 50, 0), (-3, -5, 1)]))
    assert np.array_equal(load_screen(save(text)).render(), expected)


def test_map_chooses_one(cli):
    save(project(a_map(), a_map(backdrop=7, cells=[(0, 3, SOLID)])))
    british = ["--standard", "pal", "--overscan", "on", "--json"]
    assert cli("show", "a.mag", *british).json["lost_dots"] == 0
    shown = cli("show", "a.mag", "--map", 2, "--frame", "f.png", *british).json
    assert (shown["format"], shown["lost_dots"]) == ("magellan", 64)
    with Image.open("f.png") as frame:
        assert frame.getpixel((99, 99)) == 7
    refused = cli("show", "a.mag", "--map", 3, "--json")
    assert refused.status == 2
    assert "no map 3" in refused.err


def test_keys_turn_the_maps_and_scroll_one_as_far_as_it_goes():
    large = a_map(34, 25, 7, cells=[(33, 24, SOLID)], sprites=[(16, 8, 1)])
    console = Console(Viewer(save(project(a_map(), large)), None))
    console.press("N RIGHT RIGHT RIGHT DOWN DOWN")
    picture = console.vdp.render()
    assert [picture[0, 0], picture[99, 99], picture[191, 255]] == [13, 7, 6]
    console.press("LEFT")
    assert console.vdp.render()[0, 7:9].tolist() == [7, 13]
    console.press("P")
    assert np.all(console.vdp.render() == 4)


def test_each_map_opens_at_its_top_left():
    large = a_map(34, 25, cells=[(0, 0, SOLID)])
    console = Console(Viewer(save(project(large, large)), None))
    console.press("RIGHT DOWN N")
    assert console.vdp.render()[0, 0] == 6


def test_saving_in_magellan_changes_the_british_picture_and_keeps_the_place():
    console = Console(Viewer(save(project(a_map(), a_map())), None, 2), Television("pal", 12))
    whole = project(a_map(), a_map(cells=[(0, 0, SOLID)]))
    for text, lost in [(whole[:3000], 0), (whole, 64), (project(a_map()), 0)]:
        save(text)
        console.step(30)
        assert console.lost_dots() == lost


WHOLE = project(a_map(sprites=[(0, 0, 1)]), a_map())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (project(a_map(), mode=2), "F18A"),
        ("MAKI02  ", "MAKI-chan"),
        (WHOLE[:1000], "cut short in line"),
        (WHOLE[: WHOLE.rindex("M+")], "1 of its 2 maps"),
        (WHOLE[: WHOLE.index("SP:")], "sprite 1 is missing"),
        (WHOLE.replace("MB:4", "MB:99"), "damaged in line"),
        (WHOLE * 900, "too large"),
    ],
    ids=range(7),
)
def test_a_bad_project_gets_its_cause(cli, text, cause):
    outcome = cli("show", save(text), "--json")
    assert outcome.status == 2
    assert cause in outcome.err


@given(st.integers(0, len(WHOLE.splitlines()) - 1), st.text("-|09F", max_size=12))
def test_any_value_gives_a_screen_or_a_clear_error(number, value):
    lines = WHOLE.splitlines()
    lines[number] = lines[number][:3] + value
    try:
        assert load_screen(save("\n".join(lines))).render().max() < 16
    except ValueError as error:
        assert str(error).startswith("a.mag")
