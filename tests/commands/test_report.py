"""`--report`, `ever_lost` and the guides tell what overscan hides in any frame of a run."""

import base64
import io
import re
import tracemalloc
import warnings
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ti99roll import Basic, Cartridge, Console, DiceGames, Television
from ti99roll.basic.files.listing import read_listing
from ti99roll.basic.prompt import Prompt
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.report.page import Report
from ti99roll.machine.script import settle
from ti99roll.system.assets import asset_text

BRITISH = ("--standard", "pal", "--overscan", "on")
RED = 8
WAIT = "900 CALL KEY(0,K,S)\n910 IF S=0 THEN 900\n"
FLASH = "10 CALL VCHAR(1,1,42,24)\n20 CALL CLEAR\n" + WAIT


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Page(HTMLParser):
    """A report as a browser would read it."""

    def __init__(self, name="a.html"):
        super().__init__()
        self.source = Path(name).read_text(encoding="utf-8")
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(self.source)
        self.verdict = re.search("<h1>(.*)</h1>", self.source)[1]
        self.header = re.search("(?s)<header.*</header>", self.source)[0]
        self.headings = [words.strip() for words in re.findall("<h2>([^<]*)", self.source)]
        items = re.findall("<li>(.*?)</li>", self.source)
        self.items = [" ".join(re.sub("<[^>]*>", " ", item).split()) for item in items]

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    @property
    def pictures(self):
        files = [value.partition(",")[2] for name, value in self.attributes if name == "src"]
        images = [Image.open(io.BytesIO(base64.b64decode(file))) for file in files]
        return [np.asarray(image)[::3, ::3] for image in images]


@pytest.fixture
def report(cli):
    def of(listing, *words):
        Path("a.bas").write_text(listing)
        assert cli("basic", "a.bas", "--report", "a.html", *words).status == 0
        return Page()

    return of


def british(listing):
    return Console(Basic.parse(listing), Television("pal", 12))


def places(lost):
    return [(cell["row"], cell["column"], cell["line"]) for cell in lost]


# ever_lost


def test_a_column_that_was_filled_and_cleared_is_remembered(cli):
    Path("a.bas").write_text(FLASH)
    state = cli("basic", "a.bas", *BRITISH, "--json").json
    assert state["lost_dots"] == 0
    assert places(state["ever_lost"]) == [(row, 1, 10) for row in range(1, 25)]
    console = british(FLASH)
    console.press("")
    assert console.ever_lost() == state["ever_lost"]


def test_its_frame_is_the_first_in_which_dots_are_lost():
    console, frames = british("10 FOR I=1 TO 50\n20 NEXT I\n30 CALL HCHAR(3,1,42)\n" + WAIT), 0
    while not console.lost_dots():
        assert console.ever_lost() == []
        console.step()
        frames += 1
    console.step(30)
    assert console.ever_lost() == [{"row": 3, "column": 1, "frame": frames, "line": 30}]


def test_it_goes_by_the_runs_television_or_else_by_the_reports(cli):
    Path("a.bas").write_text("10 CALL HCHAR(5,1,35,32)\n" + WAIT)

    def columns(*words):
        return [
            cell["column"] for cell in cli("basic", "a.bas", "--json", *words).json["ever_lost"]
        ]

    assert columns() == []
    assert columns("--overscan", "on") == [1, 32]
    assert columns("--report", "a.html") == columns(*BRITISH) == [1, 2]


def test_the_line_is_the_one_that_put_the_character_and_scrolls_with_it():
    console = british(
        "10 CALL HCHAR(20,1,128)\n20 PRINT\n30 CALL CHAR(128,'FF')\n40 PRINT\n".replace("'", '"')
        + WAIT
    )
    console.press("")
    assert places(console.ever_lost()) == [(19, 1, 10), (18, 1, 10)]


def test_what_is_typed_at_the_prompt_or_drawn_by_python_has_no_line():
    console = british("10 END")
    console.type("CALL HCHAR(9,1,42)\n")
    assert places(console.ever_lost())[0] == (9, 1, None)
    console = Console(Basic(lambda call: call.hchar(2, 1, 42)), Television("pal", 12))
    console.step(10)
    assert places(console.ever_lost()) == [(2, 1, None)]


def test_the_prompt_after_a_program_is_no_lines_doing():
    console = Console(Basic.parse("10 END"), Television("pal", 16))
    console.press("")
    assert places(console.ever_lost()) == [(24, 2, None)]


def test_it_warns_if_no_frame_had_overscan():
    console = Console(Basic.parse(FLASH))
    console.press("")
    with pytest.warns(UserWarning, match="no frame has had overscan.*Television") as caught:
        assert console.ever_lost() == []
    assert caught[0].filename == __file__
    console.press("CTRL+O WAIT:1 CTRL+O")
    with warnings.catch_warnings(action="error"):
        assert console.ever_lost() == []


def test_sprites_do_not_count():
    console = british("10 CALL SPRITE(#1,42,2,90,1)\n" + WAIT)
    console.press("")
    assert console.lost_dots() > 0
    assert console.ever_lost() == []


def test_a_screen_between_two_keys_counts_though_no_frame_passes():
    class Blink(Cartridge):
        colours = 0

        def press(self, code):
            self.colours ^= 0x0F

        def draw(self, vdp):
            vdp.write_register(1, 0x40)
            vdp.write_register(3, 0x80)
            vdp.write_vram(0x2000, bytes([self.colours]))

    console = Console(Blink(), Television("pal", 12))
    console.press("A A")
    assert console.lost_dots() == 0
    assert len(console.ever_lost()) == 48


def test_run_finds_the_pointer_of_1983(cli):
    words = ("run", "--game", "roll-five", "--edition", "1983", "--keys", "X", *BRITISH)
    lost = cli(*words, "--json", "--report", "a.html").json["ever_lost"]
    assert len([cell for cell in lost if cell["column"] == 1]) == 2
    assert "Something drawn in black" in Page().text


# The page


def test_roll_five_loses_its_pointer_by_one_line(report):
    listing = asset_text("ROLLFIVE.BAS")
    page = report(listing, "--speed", 50, "--keys", "1 X X")
    assert page.verdict == "Part of the picture is lost on a British set."
    (item,) = page.items
    line = re.fullmatch(r"0:0\d (\d+ CALL HCHAR.*) column 1, rows 8 to 10 · lost 3 times", item)[1]
    assert line.replace("&gt;", ">") in listing.splitlines()


def test_the_pictures_are_the_two_sets_with_just_the_lost_dots_marked(report):
    listing = "10 CALL HCHAR(5,1,35,32)\n" + WAIT
    american, cut = report(listing).pictures
    console = british(listing)
    console.press("")
    assert np.array_equal(cut, console.frame())
    differs = american != Television().frame(console.vdp)
    assert set(american[differs]) == {RED}
    assert differs.sum() == console.lost_dots()


def test_the_time_is_that_of_the_first_loss(report):
    page = report(WAIT + "920 CALL HCHAR(5,1,42)\n930 GOTO 900", "--frames", 4000)
    assert (page.verdict, page.items) == ("Nothing is lost on a British set.", [])
    assert "1:0" in page.text
    sounds = "10 FOR I=1 TO 17\n20 CALL SOUND(4000,440,30)\n30 NEXT I\n40 CALL HCHAR(5,1,42)\n"
    assert re.match("1:0[4-6] 40 ", report(sounds + WAIT).items[0])


def test_repeats_are_folded_and_lines_of_one_screen_share_its_pictures(report):
    page = report(
        "10 FOR I=1 TO 20\n20 CALL HCHAR(I,1,42)\n30 CALL HCHAR(I,1,32)\n40 NEXT I\n"
        "50 CALL HCHAR(1,1,65)\n52 FOR I=1 TO 999\n54 NEXT I\n60 CALL HCHAR(24,1,66)\n" + WAIT
    )
    assert [item.split()[1] for item in page.items] == ["20", "50", "60"]
    assert page.items[0].endswith("column 1, rows 1 to 20 · lost 20 times")
    assert len(page.pictures) == 4


@pytest.mark.parametrize(
    ("screens", "pictured"),
    [
        ("4,999,5,1", 4),
        ("5,1,4,999", 4),
        ("9,300,2,600", 9),
        ("2,600,9,300", 9),
    ],
)
def test_a_line_is_pictured_where_it_lost_most_dots_for_longest(report, screens, pictured):
    """Each screen is a number of stars, and how long they stand."""
    listing = (
        "10 FOR S=1 TO 2 :: READ N,T\n20 CALL VCHAR(1,1,42,N)\n"
        f"30 FOR I=1 TO T :: NEXT I :: CALL CLEAR :: NEXT S\n40 DATA {screens}\n"
    )
    marked, _ = report(listing + WAIT).pictures
    expected, _ = report(f"10 CALL VCHAR(1,1,42,{pictured})\n" + WAIT).pictures
    assert (marked == RED).sum() == (expected == RED).sum() > 0


def test_only_so_many_moments_have_pictures(report):
    listing = "".join(f"{n}0 CALL HCHAR(5,1,42)\n{n}5 CALL CLEAR\n" for n in range(1, 51))
    page = report(listing + WAIT)
    assert (len(page.items), len(page.pictures)) == (50, 80)


def test_plain_background_is_told_apart(report):
    page = report("10 CALL CLEAR\n20 CALL COLOR(1,2,16)\n" + WAIT)
    assert page.verdict == "Only background is lost on a British set."
    assert "10 CALL CLEAR columns 1 and 2, rows 1 to 24" in page.items[0]


@pytest.mark.parametrize(
    ("place", "frames", "heading"),
    [
        ("90,100,0,-60", 600, "Only passing"),
        ("90,1,0,1", 100, "Only passing"),
        ("90,1", 0, "What is lost"),
        ("90,1,20,0", 300, "What is lost"),
        ("90,100,20,0", 300, "The last screen"),
        ("194,1", 100, "The last screen"),
    ],
)
def test_a_sprite_that_crosses_the_edge_is_told_from_one_that_stays(report, place, frames, heading):
    page = report(f"10 CALL SPRITE(#3,35,2,{place})\n" + WAIT, "--frames", frames)
    assert page.headings == [heading]
    assert page.verdict.startswith("Part" if heading == "What is lost" else "Nothing")
    assert ("Sprite 3" in page.text) == (heading != "The last screen")


def test_a_sprite_that_has_just_slid_in_when_the_run_ends_is_passing(report):
    listing = "10 CALL SPRITE(#1,35,2,90,14,0,-1)\n" + WAIT
    console, frames = Console(Basic.parse(listing)), 0
    console.press("")
    while not Television("pal", 12).lost_dots(console.vdp):
        console.step()
        frames += 1
    assert report(listing, "--frames", frames + 5).headings == ["Only passing"]


def test_a_sprite_that_stayed_and_left_is_remembered(report):
    page = report(
        "10 CALL SPRITE(#1,35,2,90,1):: CALL SOUND(1500,440,30):: CALL SOUND(1,440,30)\n"
        "20 CALL DELSPRITE(#1)\n" + WAIT
    )
    assert page.items == ["0:00 Sprite 1 stays at the edge"]


def test_another_set_is_named_and_a_crash_is_told(report):
    page = report("10 CALL HCHAR(5,32,35)\n20 CALL SCREEN(99)", "--overscan", 16)
    assert page.verdict == "Part of the picture is lost on this American set."
    assert "* BAD VALUE IN 20" in page.text
    assert "cut short" in page.header
    assert re.findall("<figcaption><b>(.*?)<", page.source) == ["Whole picture", "American"]


@pytest.mark.parametrize("typed", ["", "5\n"])
def test_a_crash_gets_no_all_clear(report, typed):
    page = report("10 CALL SCREEN(99)", "--type", typed)
    assert page.verdict == "The run was cut short."
    assert "* BAD VALUE IN 10" in page.header
    assert 'class="good"' not in page.source


def test_a_run_of_no_frames_gets_no_all_clear(report):
    page = report(FLASH, "--keys", "WAIT:0")
    assert page.verdict == "The run was cut short."
    assert "0 frames checked" in page.header


def test_it_says_that_the_program_has_changed_since_the_recording(report):
    assert "changed" not in report(WAIT, "--record", "&lt;.txt").header
    assert "changed" not in report(WAIT, "--replay", "&lt;.txt").header
    page = report("10 REM\n" + WAIT, "--replay", "&lt;.txt")
    assert "has changed since &amp;lt;.txt was recorded" in page.header


@pytest.mark.parametrize("change", ["10 REM OTHER", "5 REM OTHER\nRES 10,10", "10 REM OTHER\nRUN"])
def test_a_line_is_not_blamed_for_what_it_drew_before_it_was_changed(cli, change):
    typed = f"10 CALL HCHAR(20,1,42)\nRUN\n{change}\nCALL HCHAR(9,1,65)\n"
    cli("basic", "--type", typed, "--report", "a.html")
    assert "10 CALL HCHAR(20,1,42)" in Page().items[0]
    assert "OTHER" not in Page().text


def test_a_protected_program_is_not_listed():
    program = replace(read_listing("10 CALL HCHAR(5,1,42)\n" + WAIT), is_protected=True)
    machine = Machine(Basic(Prompt(program)), Knobs())
    report = Report(machine)
    settle(machine)
    Path("a.html").write_bytes(report.page())
    assert Page().items == ["0:00 10 column 1, row 5"]


def test_it_has_no_script_loads_nothing_and_keeps_text_as_text(cli):
    trap = "</code><script>alert(1)</script><img src=x>{title}&amp;"
    Path("&lt;{0}.bas").write_text(f"10 CALL HCHAR(5,1,42)! {trap}\n{WAIT}")
    cli("basic", "&lt;{0}.bas", "--report", "a.html")
    page = Page()
    assert trap in page.text
    assert "&lt;{0}" in page.text
    assert not page.tags & {"script", "link", "iframe", "object", "a"}
    assert {value[:15] for name, value in page.attributes if name == "src"} == {"data:image/png;"}
    assert not re.search(r"url\(|@import", page.source)


def test_its_memory_does_not_grow_with_the_run(report):
    listing = "10 CALL KEY(0,K,S):: I=I+1 :: CALL HCHAR(5,1,33+(I AND 63)):: GOTO 10"
    peaks = []
    for frames in (1, 200, 2000):  # the first only loads the code
        tracemalloc.start()
        report(listing, "--frames", frames, "--speed", 5)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 500_000


# The guides


@pytest.mark.parametrize("television", [("ntsc", 0), ("pal", 0), ("pal", 12)])
def test_ctrl_g_marks_what_a_british_set_loses(television):
    console = Console(Basic.parse("10 CALL HCHAR(5,1,35,32)\n" + WAIT), Television(*television))
    console.press("")
    plain = console.frame()
    console.press("CTRL+G")
    assert (console.frame() == RED).sum() == Television("pal", 12).lost_dots(console.vdp) > 0
    assert len(set(console.frame()[120, 100:120])) == 1  # the middle is not hatched
    console.press("CTRL+G")
    assert np.array_equal(console.frame(), plain)


@pytest.mark.parametrize("cartridge", [Cartridge, DiceGames])
def test_ctrl_g_works_in_any_cartridge(cartridge):
    console = Console(cartridge(), Television("pal", 12))
    console.press("CTRL+G")
    assert set(console.frame()[51:243, 13 + 15]) == {1, 15}  # the dashes around the safe area
