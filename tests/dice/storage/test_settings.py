import codecs
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.dice.storage.settings_file import read_settings, write_settings
from ti99roll.system.files import RefusedFileError

CLEAN = (
    '# mine\nstandard = "pal"  # as in 1983\noverscan = 12\ntube = true\n\n[keys]\nr = "space"\n'
)


@pytest.fixture
def file(data):
    return data / "settings.toml"


def test_options_and_names_last(start, file):
    start().press(
        "SPACE O T RIGHT X RIGHT X RIGHT ESC X LEFT X LEFT LEFT F9 1 2 A L ENTER RIGHT ENTER"
    )
    assert tomllib.loads(file.read_text()) == {
        "animals": ["AL:fox"],
        **{"version": 1, "standard": "pal", "overscan": 1, "tube": True, "volume": 6},
        **{"speed": "none", "players": ["AL", "cpu:novice"], "keys": {}, "animals": ["AL:fox"]},
    }
    game = start().press("SPACE 1 ENTER ENTER ENTER")
    assert [player["name"] for player in game.state["players"]] == ["AL", "CPU"]
    assert not game.press("SPACE", wait=False).table.animation.is_running


def test_the_options_offer_three_sets_and_the_choice_lasts(start):
    def shown(page):
        television = page.machine.knobs.television
        return page.pointed, television.standard, television.overscan, television.tube

    page = start().press("SPACE O")
    assert [shown(page.press("RIGHT")) for _ in range(3)] == [
        ("AMERICAN", "ntsc", 0, True),
        ("BRITISH", "pal", 12, True),
        ("MONITOR", "ntsc", 0, False),
    ]
    page.click_on("BRITISH")
    assert shown(start().press("SPACE O")) == ("BRITISH", "pal", 12, True)
    assert "TUNED BY HAND" in page.press("T DOWN LEFT ESC").text
    assert shown(page.press("RIGHT")) == ("AMERICAN", "ntsc", 0, True)


@pytest.mark.parametrize(
    ("text", "in_the_window", "in_run"),
    [("", True, False), ("tube = false", False, False), ("Tube = on", True, True)],
)
def test_the_tube_is_on_in_the_window_unless_the_file_says(
    start, file, text, in_the_window, in_run
):
    file.write_text(text)
    assert start(is_live=True).machine.tuning.tube == in_the_window
    assert start().machine.tuning.tube == in_run


def test_the_tube_is_saved_only_once_it_is_chosen(start, file):
    start(is_live=True).press("CTRL+Q")
    assert not file.exists()
    window = start(is_live=True).press("CTRL+P")
    assert window.machine.tuning.tube
    assert not start().machine.tuning.tube
    assert "tube" not in tomllib.loads(file.read_text())
    for chosen in (False, True):
        window.press("CTRL+T")
        assert tomllib.loads(file.read_text())["tube"] is chosen


def test_flags_override_the_file_for_one_run(start, file):
    file.write_text(CLEAN)
    assert start("--standard ntsc --overscan off").press("CTRL+T").state["overscan"] == 0
    assert start().chosen == {"standard": "pal", "overscan": 12}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_saving_keeps_comments_and_line_ends(start, file, line_end):
    original = "version = 1\n" + CLEAN.replace("standard", "Standard")
    file.write_bytes(original.replace("\n", line_end).encode())
    start().press("CTRL+P")
    assert file.read_bytes() == original.replace('"pal"', '"ntsc"').replace("\n", line_end).encode()


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.upper().encode(),
        CLEAN.replace("\n", "  \n\t ").replace('"pal"', '" Pal "').encode(),
        CLEAN.replace('"', "").replace("12", "12 %").replace("true", "On").encode(),
        CLEAN.replace('"pal"', "\u201cpal\u201d").replace(" = ", "\u00a0= ").encode(),
        CLEAN.replace("12", '"on"').rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(start, file, content, capsys):
    file.write_bytes(content)
    game = start("--game roll-five").press("R")
    assert game.chosen == {"standard": "pal", "overscan": 12, "tube": True}
    assert (game.state["rolls"], capsys.readouterr().err) == (2, "")
    game.press("CTRL+T")
    assert start().chosen == {"standard": "pal", "overscan": 12}


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ('standard = "secam"', "standard"),
        ("overscan = 17", "overscan"),
        ("volume = -1", "volume"),
        ("volume = true", "volume"),
        ("window = [0, 5]", "window"),
        ('players = ["cpu:god"]', "players"),
        ('tutors = ["ANN:3, BOB:1"]', "tutors"),
        ('tutors = "ANN:3; BOB:1"', "tutors"),
        ("colour = 3", "colour"),
        ("volume =", "volume"),
        ("tube = very much", "tube"),
        ('signal = "scart"', "signal"),
        ("glass = 1", "glass"),
        ("version = 2", "version"),
        ('[keys]\nq = "nonesuch"', "keys.q: 'nonesuch'"),
        ('[keys]\nq = "1"\nQ = "2"', "bound twice"),
        ('[keys]\nstandard = "pal"', "standard is a setting"),
    ],
)
def test_a_wrong_value_is_reported_and_the_file_left_alone(start, file, capsys, line, key):
    file.write_text(f'speed = "fast"\n{line}\n')
    before = file.read_bytes()
    driver = start()
    assert driver.chosen == {"speed": "fast"}
    assert "settings.toml" in "".join(driver.text.split())
    assert key in capsys.readouterr().err.split("settings.toml: ")[1]
    driver.press("CTRL+P")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "text",
    ["#" * 1_000_001, "a = " + "[" * 400_000, "a." * 400_000 + "a = 1", "a = " + "{a=" * 9000],
    ids=["large", "brackets", "dots", "tables"],
)
def test_an_absurd_file_is_refused(cli, data, file, text):
    file.write_text(text)
    outcome = cli("run", "--data-dir", data)
    assert outcome.status == 2
    assert "settings.toml is refused" in outcome.err


def test_unquoted_lists_and_keys_are_read_and_one_bad_binding_spares_the_rest(start, file):
    file.write_text("players = [ANN, BOB]\nwindow = 800 x 600\n[keys]\nCTRL+Z = 1\nQ = NOPE\n")
    game = start("--game roll-five").press("CTRL+Z")
    assert game.chosen == {"window": (800, 600), "players": (("ANN", ""), ("BOB", ""))}
    assert game.state["held"] == [1]


def test_a_line_that_is_broken_off_is_reported_by_number(start, file, capsys):
    file.write_text('tube = true\nstandard = "pal\n')
    assert start().chosen == {}
    assert "line 2" in capsys.readouterr().err


def test_saving_keeps_comments_within_a_list(start, file):
    file.write_text('players = [\n  "ANN",  # the eldest\n]  # all of us\n')
    start().press("SPACE 1 1 J O ENTER")
    assert tomllib.loads(file.read_text())["players"] == ["JO"]
    assert all(comment in file.read_text() for comment in ("# the eldest", "# all of us"))


def test_a_file_broken_during_play_is_reported_and_left(start, file):
    driver = start()
    file.write_text("volume = 99\n")
    assert "not saved" in driver.press("CTRL+P").text
    assert "PAL" in driver.text
    assert file.read_text() == "volume = 99\n"


def test_a_rebound_letter_can_still_be_typed_in_a_name(start, file):
    file.write_text(CLEAN)
    assert start().press("R 1 1 R A Y ENTER").state["players"][0]["name"] == "RAY"


WORDS = st.sampled_from(
    [*ALL_SETTINGS, "keys", "version", "pal", "12", "1e400", "true", "nan", "1983-12-25", "'''"]
)
SCRAPS = st.lists(WORDS | st.sampled_from([" = ", "\n", *'[]{}",.#\\\r']) | st.text(max_size=2))
LINES = st.lists(st.builds("{} = {}\n".format, WORDS, SCRAPS.map("".join)), max_size=3)


@settings(max_examples=400)
@given(content=st.binary(max_size=30) | (SCRAPS | LINES).map(lambda s: "".join(s).encode()))
def test_any_file_gives_usable_settings_and_a_clean_one_can_be_saved(file, content):
    file.write_bytes(content)
    try:
        found, _, problems = read_settings(file)
    except RefusedFileError as refusal:
        assert "nested" in str(refusal)
        return
    assert all(type(value) is type(ALL_SETTINGS[name].default) for name, value in found.items())
    if not problems:
        write_settings(file, {"volume": 3})
        assert read_settings(file).values == found | {"volume": 3}


@pytest.mark.parametrize(
    "value",
    [
        '["ANN", cpu:novice]',
        "[ANN, 'cpu:novice',]",
        '"ANN", "cpu:novice"',
        "ANN , cpu:novice",
        "\u00abANN\u00bb, \u00abcpu:novice\u00bb # us",
        '["ANN", \u201ccpu:novice\u201d]',
        "[\u2018ANN\u2019, \u2018cpu:novice\u2019]",
    ],
)
def test_names_are_read_however_they_are_quoted(start, file, value):
    file.write_text(f"players = {value}\n", encoding="utf-8")
    assert list(map(str, start().press("CTRL+P").settings.players)) == ["ANN", "cpu:novice"]
    assert tomllib.loads(file.read_text(encoding="utf-8"))["players"] == ["ANN", "cpu:novice"]


@pytest.mark.parametrize(
    "value",
    [
        '["ANN" "BOB"]',
        "[ANN; BOB]",
        "[ANN', BOB]",
        "['ANN, BOB]",
        "(ANN, BOB)",
        "ANN]",
        "ANN#2, BOB",
    ],
)
@pytest.mark.parametrize("key", ["players", "tutors"])
def test_names_that_could_be_read_two_ways_get_their_line(start, file, capsys, key, value):
    file.write_text(f"tube = true\n{key} = {value}\n")
    assert start().chosen == {}
    assert "line 2" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "shift-jis"])
def test_a_file_in_a_code_page_is_not_guessed_at_or_written_over(start, file, capsys, encoding):
    file.write_bytes(content := 'players = ["Иван"]'.encode(encoding))
    assert start().press("CTRL+P").settings.players == ()
    assert "save it as UTF-8" in capsys.readouterr().err
    assert file.read_bytes() == content


@pytest.mark.parametrize("other_line", ["", "speed = fast"])
def test_a_valid_line_is_read_as_it_is_written(start, file, other_line):
    file.write_text(f"players = ['\u201cBo\u201d']\n{other_line}", encoding="utf-8")
    start().press("CTRL+P")
    assert start().settings.players[0].name == "\u201cBo\u201d"


def test_a_list_of_several_lines_may_have_curly_quotes(start, file):
    file.write_text("players = [\n \u201cANN\u201d, # first\n \u201cBO\u201d\n]", encoding="utf-8")
    assert list(map(str, start().settings.players)) == ["ANN", "BO"]


@pytest.mark.parametrize("name", ["JEAN\u00a0PAUL", 'O"B#x', "A\\", "\u201cBo\u201d", "A:B"])
def test_names_go_through_the_settings_unchanged(start, file, name):
    start("--game yahtzee --players", name).press("T T")
    assert start().settings.tutors == ((name, 3),)
    once = file.read_bytes()
    start("--game yahtzee --players", name).press("T T T T")
    assert file.read_bytes() == once


def test_a_bare_name_keeps_its_apostrophe(start, file):
    file.write_text("players = [D'ARC, JEAN PAUL]")
    assert list(map(str, start().settings.players)) == ["D'ARC", "JEAN PAUL"]


def test_saving_resumes_once_the_file_is_mended(start, file):
    file.write_text("volume = 99\n")
    driver = start().press("CTRL+P")
    file.write_text("volume = 9\n")
    driver.press("CTRL+T")
    assert start().chosen == {"standard": "pal", "tube": True, "volume": 9}


def test_a_change_that_had_to_wait_is_saved_at_closing(start, file):
    file.write_text("volume = 99\n")
    driver = start().press("CTRL+P")
    file.write_text("volume = 9\n")
    driver.press("CTRL+Q")
    assert start().chosen["standard"] == "pal"


def test_a_setting_is_written_once_and_never_over_a_later_choice(start):
    one = start().press("CTRL+P")
    start().press("CTRL+P")
    one.press("CTRL+O")
    television = start().machine.knobs.television
    assert (television.standard, television.overscan) == ("ntsc", 12)


def test_overscan_comes_back_as_it_was_whatever_changed_meanwhile(cli):
    found = cli("run", "--overscan", 8, "--keys", "CTRL+O CTRL+P CTRL+O", "--json").json
    assert found["overscan"] == 8
