"""Programs on their way back to a real TI: `convert`, `check` and SIZE."""

import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

from ti99roll import Basic, Console
from ti99roll.basic.dialect import DIALECTS
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.files.tokeniser import tokenised
from ti99roll.system.tape import read_tape, records_of, write_tape
from ti99roll.system.ti_files import with_header

DATA = Path(__file__).parents[1] / "data/basic"
ROLL_FIVE = Path(__file__).parents[2] / "assets/ROLLFIVE.BAS"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(listing):
    Path("in.bas").write_text(listing)
    return "in.bas"


def of_size(lines, statement="PRINT"):
    """A program in which each line takes 109 bytes."""
    return "".join(f'{line} {statement} "{"X" * 100}"\n' for line in range(1, lines + 1))


def listing(path):
    program = open_program(Path(path))
    return program.listing(program.needed_dialect())


def lines_in(path):
    """The bytes of each line in a program file, wherever in memory they were."""
    data = Path(path).read_bytes()
    image = file.data if (file := with_header(data)) else data
    last, first = int.from_bytes(image[2:4]), int.from_bytes(image[4:6])
    table = (image[at : at + 4] for at in range(8, 9 + last - first, 4))
    starts = [(entry[:2], int.from_bytes(entry[2:]) - first + 8) for entry in table]
    return [(number, image[at - 1 : at + image[at - 1]]) for number, at in starts]


@pytest.mark.parametrize("name", ["stripes.bin", "greet.tfi", "glide.v9t9", "locked.bin"])
def test_a_listing_gets_the_bytes_that_the_real_system_gave_it(cli, name):
    cli("convert", DATA / name, "out.bas")
    cli("convert", "out.bas", "out.tfi")
    assert lines_in("out.tfi") == lines_in(DATA / name)


def test_a_tape_has_the_very_image_that_the_real_system_saves(cli):
    cli("convert", DATA / "stripes.bin", "out.wav")
    (file,) = read_tape(Path("out.wav"))
    assert file.records == records_of((DATA / "stripes.bin").read_bytes())


@pytest.mark.parametrize(
    ("dialect", "line", "expected"),
    [
        ("basic", "ON A GO SUB 1,300", "9B 41 85 A1 C9 0001 B3 C9 012C"),
        ("basic", "IF OR<=1 THEN 5", "84 4F52 BF BE C8 01 31 B0 C9 0005"),
        ("basic", 'DATA A B, "C,""",,', "93 C8 03 412042 B3 C7 03 432C22 B3 B3"),
        ("basic", 'OPEN #1:"A",FIXED 8', "9F FD C8 01 31 B5 C7 01 41 B3 FA C8 01 38"),
        ("basic", "REM", "9A"),
        ("extended", "PRINT A OR B::CALL PI", "9C 41 BA 42 82 9D C8 02 5049"),
        ("extended", "!@P-", "83 40502D"),
    ],
)
def test_tokens(dialect, line, expected):
    assert tokenised(line, DIALECTS[dialect]) == bytes.fromhex(expected)


@pytest.mark.parametrize("out", ["a.bas", "a.TXT", "a.tfi", "a.dsk", "a.WAV"])
def test_roll_five_comes_back_whole_from_every_form(cli, out):
    assert cli("convert", ROLL_FIVE, out) == (0, "", "")
    assert listing(out) == listing(ROLL_FIVE)


@pytest.mark.parametrize("out", ["a.tfi", "a.dsk"])
def test_a_large_extended_program_has_the_long_form(cli, out):
    cli("convert", written(of_size(150) + "999 END::!@P-"), out)
    assert b"\x0a\xab\xcd" in Path(out).read_bytes()
    assert listing(out) == listing("in.bas")


def test_a_disk_is_named_for_its_file_and_knows_which_sectors_are_used(cli):
    cli("convert", written(of_size(5)), "my best game!.dsk")
    disk = Path("my best game!.dsk").read_bytes()
    assert (len(disk), disk[:16]) == (92_160, b"MYBESTGAME\x01\x68\x09DSK")
    assert disk[0x38:0x100] == bytes.fromhex("07 000000 1C") + bytes(40) + b"\xff" * 155


def test_convert_takes_a_program_and_a_dialect(cli):
    name = json.loads((DATA / "manifest.json").read_text())[-1]["programs"][0]["name"]
    assert cli("convert", DATA / "two.dsk", "a.bas", "--program", name).status == 0
    outcome = cli("convert", written("10 PRINT::PRINT"), "a.tfi", "--dialect", "extended", "--json")
    assert outcome.json == {"dialect": "extended", "bytes": 9}


def test_a_protected_program_stays_protected(cli):
    cli("convert", DATA / "locked.bin", "a.dsk")
    assert open_program(Path("a.dsk")).is_protected


@pytest.mark.parametrize(
    ("text", "out", "reason"),
    [
        ("10 END", "a.mp3", "must be one of .bas, .txt, .tfi, .dsk, .wav"),
        ("10 END", "in.bas", "it is an input of this command"),
        (of_size(150), "a.wav", "too large for a cassette: it has 16,350 bytes, and 16,312 fit"),
        (of_size(230), "a.dsk", "too large for any console"),
        ("10 REM " + "X" * 300, "a.tfi", "line 10 that is too long"),
    ],
    ids=["ending", "input", "tape", "disk", "line"],
)
def test_what_cannot_be_written_leaves_the_earlier_file(cli, text, out, reason):
    Path(out).write_text(text)
    outcome = cli("convert", written(text), out)
    assert outcome.status == 2
    assert reason in outcome.err
    assert Path(out).read_text() == text


def two_programs(cli, out):
    cli("convert", written("10 END"), out)
    sound, rate = soundfile.read(out)
    soundfile.write(out, np.concatenate([sound, np.zeros(rate), sound]), rate)


def data_file(cli, out):
    listing = '10 OPEN #1:"DSK1.D",VARIABLE 80\n20 PRINT #1:"10 APPLES"\n30 CLOSE #1'
    cli("basic", written(listing), "--disk", "disk", "--json")
    Path("disk/D").rename(out)


@pytest.mark.parametrize(
    ("out", "make", "reason"),
    [
        ("a.wav", two_programs, "holds 2 files"),
        ("a.wav", lambda _, out: Path(out).write_bytes(write_tape(records_of(b"DATA"))), "not a"),
        ("a.dsk", lambda _, out: Path(out).write_bytes((DATA / "two.dsk").read_bytes()), "holds"),
        ("a.tfi", data_file, "not a BASIC program"),
        ("a.txt", lambda _, out: Path(out).write_text("Dear Ann"), "not a BASIC program"),
    ],
    ids=["side", "data tape", "disk", "data file", "letter"],
)
def test_convert_replaces_nothing_but_a_single_program(cli, out, make, reason):
    make(cli, out)
    before = Path(out).read_bytes()
    outcome = cli("convert", written("10 PRINT"), out)
    assert outcome.status == 2
    assert reason in outcome.err
    assert Path(out).read_bytes() == before


@pytest.mark.parametrize("out", ["a.bas", "a.tfi", "a.dsk", "a.wav"])
def test_convert_warns_in_every_form_and_replaces_what_it_wrote(cli, out):
    Path(out).touch()
    assert "line 50: cannot be read" in cli("convert", written('50 PRINT "OOPS'), out).err
    assert cli("convert", written('10 END\n50 PRINT "OOPS'), out).status == 0
    assert listing(out) == {10: "END", 50: 'PRINT "OOPS'}


@pytest.mark.parametrize("out", ["a.bas", "a.txt", "a.tfi", "a.dsk", "a.wav"])
def test_convert_keeps_a_different_program_and_any_line_of_a_listing(cli, out):
    cli("convert", written("10 PRINT 1\n20 PRINT 2\n30 END"), out)
    before = Path(out).read_bytes()
    assert "would be lost" in cli("convert", written("10 CALL CLEAR\n20 END"), out).err
    assert Path(out).read_bytes() == before
    cli("convert", written("10 PRINT 1\n20 PRINT 3\n30 END"), out)
    assert listing(out)[20] == ("PRINT 2" if out in ("a.bas", "a.txt") else "PRINT 3")


def test_a_name_in_another_case_is_an_input_only_if_it_is_the_same_file(cli):
    source = written("10 END")
    is_the_same = Path("IN.BAS").exists()
    assert cli("convert", source, "IN.BAS").status == (2 if is_the_same else 0)


def test_convert_warns_of_what_a_console_would_not_take(cli):
    outcome = cli("convert", written(of_size(130) + "999 END::GOTO 998"), "a.wav")
    assert outcome.status == 0
    assert "line 999: refers to line 998" in outcome.err
    assert "too large to load from a tape" in outcome.err


def test_roll_five_has_no_problems(cli):
    report = {"dialect": "basic", "bytes": 5389, "problems": []}
    assert cli("check", ROLL_FIVE, "--json").json == report
    assert cli("check", ROLL_FIVE).out.endswith(": TI BASIC, 5,389 bytes, no problems\n")


def test_check_names_every_bad_line_and_missing_line(cli):
    text = '10 PRINT (\n20 ON A GOTO 10,70,80\n30 CALL HCHAR(1)\n40 RESTORE 90\n50 PRINT "A'
    outcome = cli("check", written(text))
    assert outcome.status == 1
    assert outcome.out.splitlines()[:-1] == [
        "line 10: cannot be read: INCORRECT STATEMENT",
        "line 20: refers to line 70, which is missing",
        "line 20: refers to line 80, which is missing",
        "line 30: cannot be read: INCORRECT STATEMENT",
        "line 50: cannot be read: INCORRECT STATEMENT",
    ]


@pytest.mark.parametrize(
    ("text", "dialect", "found"),
    [
        (of_size(133), "basic", []),
        (of_size(134), "basic", [(None, "70 bytes too large for a console in TI BASIC")]),
        (of_size(134), "extended", []),
        (of_size(225), "extended", [(None, "too large for a console with 32K")]),
        ("10 DIM A(2000)", "basic", [(None, "too large for a console")]),
        ("10 DIM A(9000)", "basic", [(10, "too large for any console")]),
        ("10 A=1\n20 NEXT A", "basic", [(20, "RUN stops at once with FOR-NEXT ERROR")]),
        ("10 REM " + "X" * 300, "basic", [(10, "a line holds 254")]),
        ('10 CALL INIT::CALL LINK("A")::CALL B\n20 SUB B::SUBEND', "extended", []),
        ('10 CALL LINK("A")\n20 CALL LINK("B")', "extended", [(10, "CALL LINK needs CALL INIT")]),
        ("10 IF A THEN CALL LOAD(-31806,64)", "extended", [(10, "CALL LOAD needs")]),
        ("10 CALL LINK\n20 SUB LINK::SUBEND", "extended", []),
        ("10 GOTO 20::CALL HCHAR::A,B\n20 END", "extended", []),
        ("10 GOSUB 20::CALL HCHAR(1)\n20 RETURN", "extended", [(10, "cannot be read")]),
        ("10 ON A GOSUB 20::CALL HCHAR(1)\n20 RETURN", "extended", [(10, "cannot be read")]),
        ("10 GOSUB 20::CALL LOAD(1,2)\n20 RETURN", "extended", [(10, "CALL LOAD needs")]),
        ("10 GOSUB 30::CALL INIT\n20 CALL LOAD(1,2)\n30 RETURN", "extended", []),
    ],
    ids=range(17),
)
def test_check_knows_what_a_console_holds_and_scans(cli, text, dialect, found):
    outcome = cli("check", written(text), "--dialect", dialect, "--json")
    problems = json.loads(outcome.out)["problems"]
    assert outcome.status == (1 if found else 0)
    assert [problem["line"] for problem in problems] == [line for line, _ in found]
    for problem, (_, words) in zip(problems, found, strict=True):
        assert words in problem["message"]


def size_after(text, dialect, typed=""):
    console = Console(Basic.parse(text, dialect))
    console.type(f"{typed}SIZE\n")
    return " ".join(" ".join(console.text()).split()).partition(">SIZE ")[2].partition(" >")[0]


def test_size_counts_the_program_and_its_variables():
    free = "{} BYTES OF STACK FREE {} BYTES OF PROGRAM SPACE FREE".format
    assert size_after("10 END", "extended", "NEW\n") == free(13915, 24488)
    assert size_after("10 END", "extended") == free(13915, 24481)
    assert size_after('10 A=1::B$="XY"', "extended") == free(13915 - 9 - 16, 24488 - 19 - 8)
    assert size_after("10 END", "basic") == "14529 BYTES FREE"
    assert size_after("10 DIM A(2000)", "basic") == "1497 BYTES SHORT"
