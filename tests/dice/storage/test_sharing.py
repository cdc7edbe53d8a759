import codecs
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ti99roll.dice.storage.game_file import dump_match, parse_match

SAMPLE = (Path(__file__).parents[2] / "data/version-2/game.json").read_text(encoding="utf-8")


def edited(**changes):
    return json.dumps(json.loads(SAMPLE) | changes).encode()


def test_a_typed_game_number_gives_that_games_dice(start):
    typed = start().press("SPACE 1 1 DOWN 1 9 A 8 3 ENTER")
    assert typed.state["dice"] == start("--game roll-five --seed 1983").state["dice"]
    assert typed.state["seed"] == 1983


def test_an_export_loads_at_its_last_move_and_exports_the_same(cli, tmp_path):
    one, two = tmp_path / "one.json", tmp_path / "two.json"
    options = ("--game", "triple", "--players", "Zoë,cpu:regular", "--keys", "ENTER " * 9 + "F3")
    played = cli("run", *options, "--seed", "1", "--export", one, "--json").json
    loaded = cli("run", "--load", one, "--export", two, "--json").json
    assert played | {"screen": 0} == loaded | {"screen": 0}
    assert one.read_bytes() == two.read_bytes()


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace('"roll"', '" Roll "').replace('"game": "poker"', '"Game": "POKER"').encode(),
    ],
)
def test_an_export_as_an_editor_saves_it(cli, tmp_path, content):
    (tmp_path / "in.json").write_bytes(content)
    cli("run", "--load", tmp_path / "in.json", "--export", tmp_path / "out.json")
    assert (tmp_path / "out.json").read_text(encoding="utf-8") == SAMPLE


BAD_EXPORTS = {
    "move 4 ('roll') is illegal: no rolls left": edited(moves=["roll"] * 4),
    "move 1 ('score pair') is illegal: roll the dice first": edited(moves=["score pair"]),
    "move 2 ('score joker') is illegal: no joker": edited(moves=["roll", "score joker"]),
    "move 2 ('score pair x2') is illegal: there is no card": edited(
        moves=["roll", "score pair x2"]
    ),
    "move 2 ('hold 6') is illegal": edited(moves=["roll", "hold 6"]),
    "move 1 (7) is illegal": edited(moves=[7]),
    "newer ti99roll": edited(version=3),
    '"seed" must be a whole number': edited(seed=True),
    "game number is 0 to": edited(seed=-1),
    "1 to 4 players": edited(players=[]),
    "not text": edited(players=[{"name": "\ud800"}]),
    "not a level": edited(players=[{"name": "A", "level": "god"}]),
    '"assisted" must be true or false': edited(players=[{"name": "A", "assisted": 1}], moves=[]),
    "needs a suit": edited(loaded_dice="1"),
    "'Seed' is given twice": SAMPLE.replace('"seed"', '"seed": 0, "Seed"').encode(),
    "not an exported game": b"[]",
    "not JSON": SAMPLE[:50].encode(),
    "nested too deeply": b"[" * 900_000,
    "larger than 1 MB": b" " * 1_000_001,
}


@pytest.mark.parametrize("cause", BAD_EXPORTS)
def test_a_bad_export_is_refused_with_its_cause(cli, tmp_path, cause):
    (tmp_path / "bad.json").write_bytes(BAD_EXPORTS[cause])
    outcome = cli("run", "--load", tmp_path / "bad.json")
    assert (outcome.status, outcome.out) == (2, "")
    assert "bad.json" in outcome.err
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"loaded-dice": "6H"}, "'loaded-dice'"),
        ({"players": [{"name": "CPU", "levle": "novice"}], "moves": []}, "'levle'"),
        ({"players": [{"name": "cpu:novice"}], "moves": []}, "taken for a person"),
    ],
)
def test_what_an_export_may_not_mean_gets_a_warning(cli, tmp_path, changes, doubt):
    (tmp_path / "in.json").write_bytes(edited(**changes))
    outcome = cli("run", "--load", tmp_path / "in.json")
    assert outcome.status == 0
    assert doubt in outcome.err


def test_spaces_around_a_name_make_no_second_player(start, tmp_path):
    start("--game poker --players Bob").finish()
    (tmp_path / "in.json").write_bytes(edited(players=[{"name": " Bob "}], moves=[]))
    game = start("--load", tmp_path / "in.json").finish()
    assert game.host.services.records.names("poker") == ["Bob"]


def test_a_card_grows_no_larger_with_repeats():
    export = edited(
        game="yahtzee",
        players=[{"name": "A"}],
        loaded_dice="66666" * 9000,
        moves=["roll", "score yahtzee"] * 9000,
    )
    (card,) = parse_match(export.decode()).game.cards
    assert (card.written, card.yahtzees, len(card.rows)) == (899_950, 9000, 1)


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["name", "level", "assisted"]), inner)
    ),
    max_leaves=5,
)
SPLICED = st.builds(
    lambda at, cut, text: SAMPLE[:at] + text + SAMPLE[at + cut :],
    st.integers(0, len(SAMPLE)),
    st.integers(0, 6),
    st.text('0123456789"{}[],: xH\\', max_size=3),
)
RETYPED = st.dictionaries(st.sampled_from(list(json.loads(SAMPLE))), JSON_VALUES, max_size=2)


@settings(max_examples=500)
@given(SPLICED | RETYPED.map(lambda changes: edited(**changes).decode()))
def test_any_text_is_a_whole_game_or_a_clear_error(text):
    try:
        match = parse_match(text)
    except ValueError as error:
        assert 0 < len(str(error)) < 400
    else:
        assert parse_match(dump_match(match)) == match


def test_a_gif_animates_a_loaded_game_and_ends_on_its_last_picture(cli, tmp_path):
    (tmp_path / "game.json").write_text(SAMPLE, encoding="utf-8")
    outputs = ("--gif", tmp_path / "run.gif", "--png", tmp_path / "last.png")
    assert cli("run", "--load", tmp_path / "game.json", "--keys", "CTRL+P", *outputs).status == 0
    with Image.open(tmp_path / "run.gif") as gif, Image.open(tmp_path / "last.png") as last:
        assert gif.n_frames > 30
        gif.seek(gif.n_frames - 1)
        small = [np.asarray(image.convert("RGB").resize((40, 30)), float) for image in (gif, last)]
        gif_colours = {colour for _, colour in gif.convert("RGB").getcolors()}
        true_colours = {c for count, c in last.getcolors(99_999) if count > 20_000}
    assert true_colours <= gif_colours
    assert np.abs(small[0] - small[1])[:, 2:-2].mean() < 3


def test_screenshots_say_where_and_never_overwrite(start, data):
    (data / "screenshots").mkdir()
    (data / "screenshots/ti99roll-002.png").write_text("mine")
    game = start("--game roll-five").press("F12 F12")
    assert "screenshots/ti99roll-003.png" in "".join(game.text.split()).replace("\\", "/")
    first, mine, second = (path.read_bytes() for path in sorted((data / "screenshots").iterdir()))
    assert (mine, first[1:4]) == (b"mine", b"PNG")
    assert first == second  # the first one's caption is not in the second


def test_a_gifs_changes_land_in_their_place_on_the_narrower_pal_picture(cli, tmp_path):
    (tmp_path / "a.bas").write_text('10 PRINT "ABC"\n20 CALL KEY(0,K,S)\n30 GOTO 20')
    cli("basic", tmp_path / "a.bas", "--standard", "pal", "--gif", tmp_path / "1.gif")
    keys = ["--keys", "CTRL+P"]  # which has the whole picture painted afresh
    cli("basic", tmp_path / "a.bas", *keys, "--gif", tmp_path / "2.gif")
    is_all_on_disk = []
    for name in ("1.gif", "2.gif"):
        with Image.open(tmp_path / name) as gif:
            gif.seek(gif.n_frames - 1)
            is_all_on_disk.append(gif.convert("RGB").tobytes())
    assert is_all_on_disk[0] == is_all_on_disk[1]
