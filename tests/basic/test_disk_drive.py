"""Data files, the printer and RUN of a file, and what keeps a program from doing harm with them."""

import os
import subprocess
import sys
import time
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from listings import DATA, run, said, words

from ti99roll import Basic, Console

WRITE = '10 OPEN #1:"DSK1.{}",OUTPUT\n20 PRINT #1:"NEW"\n30 CLOSE #1'
READ = '10 OPEN #1:"DSK1.{}",INPUT\n20 INPUT #1:A$\n30 PRINT A$'
CATALOG = """
10 OPEN #1:"DSK1.",INPUT,RELATIVE,INTERNAL
20 INPUT #1:A$,A,B,C
30 PRINT A$;A;B;C
40 IF A$<>"" THEN 20"""
COUNT_PLAYS = """
10 OPEN #1:"DSK1.PLAYS" :: IF EOF(1)=0 THEN INPUT #1:N
20 RESTORE #1 :: PRINT #1:N+1 :: CLOSE #1
30 OPEN #1:"DSK1.PLAYS",INPUT :: INPUT #1:N :: CLOSE #1 :: PRINT "PLAY";N"""
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "home" / "disk").mkdir(parents=True)
    return folder


@pytest.fixture
def basic(cli, tmp_path):
    def run_it(listing, *options):
        (tmp_path / "a.bas").write_text(listing)
        return cli("basic", tmp_path / "a.bas", "--speed", 1000, "--json", *options)

    return run_it


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


# Where DSK1 is


def test_a_data_file_is_tifiles_to_the_byte(disk):
    run(WRITE.format("score"), disk=disk)
    header = b"\x07TIFILES\x00\x01\x80\x03\x04\x50\x01\x00SCORE     "
    expected = header.ljust(120, b"\0") + b"OWN\1\0\0\0\0" + b"\x03NEW\xff".ljust(256, b"\0")
    assert contents(disk) == {disk / "SCORE": expected}


def test_a_script_has_a_disk_in_memory_unless_it_names_a_folder(basic, tmp_path, data):
    def plays(*options):
        return [basic(COUNT_PLAYS, *options).json["screen"][19].strip() for _ in range(2)]

    assert plays() == ["PLAY 1", "PLAY 1"]
    assert not list(tmp_path.rglob("PLAYS"))
    assert plays("--data-dir", data) == plays("--disk", tmp_path / "new") == ["PLAY 1", "PLAY 2"]
    assert (data / "programs" / "PLAYS").is_file()


def test_a_disk_that_is_no_folder_is_refused(basic):
    assert "is a file, not a folder" in basic("10 END", "--disk", DATA / "two.dsk").err
    with pytest.raises(TypeError, match="disk"):
        Basic.parse("10 END", disk=1)


def test_save_and_old_use_the_disk_and_take_no_data_file_for_a_program(disk):
    console = run(WRITE.format("GAME"), "SAVE GAME\nNEW\nOLD GAME\nLIST 30\n", disk=disk)
    assert "30 CLOSE #1" in said(console)
    assert sorted(path.name for path in disk.glob("[!.]*")) == ["GAME", "GAME.BAS"]
    assert list(disk.parent.iterdir()) == [disk]


def test_the_catalog_lists_programs_and_each_type_of_file(disk):
    (disk / "GAME.BAS").write_text("10 END")
    (disk / "UNSAVED1.BAS").write_text("10 END")
    run('1 OPEN #1:"DSK1.A",FIXED 9\n2 OPEN #2:"DSK1.B",INTERNAL\n3 PRINT #2:1', disk=disk)
    listed = "TEST 0 718 715 A 1 1 9 B 4 2 80 GAME 5 2 0 0 0 0"
    assert words(run(CATALOG, disk=disk)).startswith(listed)


def test_a_file_with_the_ending_tfi_is_read_and_never_changed(disk):
    run(WRITE.format("A").replace("NEW", "OLD"), disk=disk)
    before = (disk / "A").rename(disk / "a.tfi").read_bytes()
    assert said(run(READ.format("A"), disk=disk))[0] == "OLD"
    assert run('10 DELETE "DSK1.A"', disk=disk).error == "* I/O ERROR 71 IN 10"
    run(WRITE.format("A"), disk=disk)
    assert said(run(READ.format("A"), disk=disk))[0] == "NEW"
    assert (disk / "a.tfi").read_bytes() == before


# Records


@settings(max_examples=25)
@given(
    st.lists(st.integers(0, 60), min_size=1, max_size=20),
    st.sampled_from(["VARIABLE 63", "VARIABLE 127", "VARIABLE 255", "FIXED 64", "FIXED 85"]),
)
def test_records_come_back_whatever_sectors_they_fall_in(lengths, layout):
    items = ",".join(map(str, lengths))
    console = run(f"""
        10 DATA {items},-1
        20 OPEN #1:"DSK1.T",INTERNAL,{layout}
        30 READ N :: IF N>=0 THEN PRINT #1:RPT$(CHR$(255),N) :: GOTO 30
        40 CLOSE #1 :: OPEN #1:"DSK1.T",INTERNAL,INPUT,{layout} :: RESTORE
        50 READ N :: IF N>=0 THEN INPUT #1:A$ :: S=S-(A$=RPT$(CHR$(255),N)) :: GOTO 50
        60 PRINT S;EOF(1)""")
    assert said(console)[0].split() == [str(len(lengths)), "1"]


@settings(max_examples=25)
@given(st.integers(-(10**13) + 1, 10**13 - 1), st.integers(-128, 114))
def test_an_internal_number_comes_back_exactly(digits, power):
    listing = f"""
        10 A={Decimal(digits).scaleb(power)} :: OPEN #1:"DSK1.T",INTERNAL :: PRINT #1:A
        20 RESTORE #1 :: INPUT #1:B :: PRINT A=B"""
    assert said(run(listing))[0] == "-1"


@pytest.mark.parametrize(
    ("statements", "shown"),
    [
        ('OPEN #1:"DSK1.T",RELATIVE 9 :: PRINT #1,REC 3:7 :: INPUT #1,REC 1:A$ :: PRINT 5;A$', "5"),
        ('OPEN #1:"DSK1.T" :: PRINT #1:1:2 :: RESTORE #1 :: PRINT #1:3 :: PRINT EOF(1)', "1"),
        ('OPEN #1:"DSK1.T",VARIABLE 9 :: CLOSE #1 :: OPEN #1:"DSK1.T",INPUT :: PRINT 7', "7"),
        ('OPEN #1:"DSK1.T" :: CLOSE #1 :: OPEN #1:"DSK1.T",VARIABLE 9', "* I/O ERROR 02"),
        ('OPEN #1:"DSK1.T" :: PRINT #1:"A" :: RESTORE #1 :: INPUT #1:A', "* INPUT ERROR"),
        ('OPEN #1:"DSK1.T",OUTPUT :: INPUT #1:A', "* FILE ERROR"),
        ('OPEN #1:"DSK1.T",INTERNAL :: LINPUT #1:A$', "* FILE ERROR"),
        ('OPEN #1:"DSK1.T",INPUT,OUTPUT', "* SYNTAX ERROR"),
        ('OPEN #1:"DSK1.T",FIXED 256', "* BAD VALUE"),
        ('OPEN #0:"DSK1.T"', "* FILE ERROR"),
        ('OPEN #1:"DSK1.",OUTPUT', "* I/O ERROR 02"),
        ('OPEN #1:"PIO",INPUT', "* I/O ERROR 03"),
        ('OPEN #1:"CS1",OUTPUT', "* I/O ERROR 03"),
        ('FOR I=1 TO 10 :: OPEN #I:"DSK1.T"&STR$(I) :: NEXT I', "* I/O ERROR 04"),
        ("ON ERROR 20 :: CLOSE #4\n20 CALL ERR(A,B) :: PRINT A;B", "109 -1"),
        ("CALL FILES(1) :: READ A :: RESTORE #0 :: READ B :: PRINT B\n20 DATA 6", "6"),
    ],
)
def test_statements_beyond_the_recorded_cases(statements, shown):
    assert words(run(f"10 {statements}", dialect="extended")).startswith(shown)


@pytest.mark.parametrize(
    ("ending", "keys"),
    [("END", ""), ("A=SQR(-1)", ""), ("BREAK", "N E W ENTER"), ("INPUT A", "ALT+=")],
)
def test_a_file_that_is_left_open_is_closed(disk, ending, keys):
    run(f'10 OPEN #1:"DSK1.T"\n20 PRINT #1:"NEW";\n30 {ending}', disk=disk).press(keys)
    assert said(run(READ.format("T"), disk=disk))[0] == "NEW"


def test_data_on_cassette_goes_through_the_prompts():
    console = run("""
        10 OPEN #1:"CS1",OUTPUT,INTERNAL,FIXED :: PRINT #1:42 :: CLOSE #1
        20 OPEN #1:"CS1",INPUT,INTERNAL,FIXED :: INPUT #1:A :: PRINT A""")
    assert said(console) == ["* REWIND CASSETTE TAPE   CS1", "  THEN PRESS ENTER"]
    console.type("\n" * 5)
    steps = [row[2:23].strip() for row in said(console) if row.endswith("CS1")]
    assert [step.split()[-1] for step in steps] == ["TAPE", "RECORD", "STOP", "TAPE", "PLAY"]
    assert " 42" in said(console)


# RUN of a file


def test_programs_run_one_another_for_ever_and_hand_on_a_count(disk):
    (disk / "B.BAS").write_text('10 RUN "DSK1.A"')
    (disk / "A.BAS").write_text("""
        10 CALL INIT :: CALL PEEK(9000,A,B) :: N=A*256+B+1 :: CALL LOAD(9000,INT(N/256),N)
        20 IF N<600 THEN RUN "DSK1.B" ELSE PRINT N""")
    console = Console(Basic.load(disk / "A.BAS", speed=1000, disk=disk))
    console.step(300)
    assert said(console)[0] == " 600"


def test_a_typed_program_that_runs_another_is_kept_as_a_draft(disk):
    (disk / "B.BAS").write_text('10 PRINT "IN B"')
    console = run("10 REM", '20 RUN "DSK1.B"\nRUN\n', disk=disk)
    assert said(console)[-2:] == ["IN B", "* READY *"]
    assert 'RUN "DSK1.B"' in (disk / "UNSAVED1.BAS").read_text()


# The printer


def test_the_printer_adds_to_a_text_file_and_says_where(basic, disk):
    listing = '10 OPEN #1:"{}"\n20 PRINT #1:CHR$(27);"E";CHR$(7);"TOTAL",5'
    for name in ("PIO", "RS232/2.BA=9600"):
        assert str(disk / "printer.out.txt") in basic(listing.format(name), "--disk", disk).err
    assert (disk / "printer.out.txt").read_text() == "TOTAL       5\n" * 2
    assert "is not kept" in basic(listing.format("PIO")).err


def test_the_printer_stops_at_its_limit(basic, disk):
    (disk / "printer.out.txt").write_bytes(b"\n" * 990_000)
    outcome = basic('10 OPEN #1:"PIO"\n20 PRINT #1:RPT$("A",80) :: GOTO 20', "--disk", disk)
    assert outcome.json["error"] == "* I/O ERROR 34 IN 20"
    assert "stops at 1 MB" in outcome.err
    assert 999_900 < (disk / "printer.out.txt").stat().st_size <= 1_000_000


# What a program cannot do


@pytest.mark.parametrize(
    "name",
    [
        *(
            "..",
            ".",
            "../SECRET",
            "..\\SECRET",
            "SUB/SECRET",
            "{home}/SECRET",
            "A.B",
            "ELEVENCHARS",
        ),
        *("/SECRET", "\\SECRET", "C:SECRET", "~/SECRET", "CON", "nul", "COM1", "A:B", "A\t", "SUB"),
    ],
)
def test_no_name_reaches_outside_the_folder(disk, name):
    home, name = disk.parent, name.format(home=disk.parent)
    (disk / "SUB").mkdir()
    for folder in (home, disk / "SUB"):
        run(WRITE.format("SECRET"), disk=folder)
    before = contents(home)
    assert run(READ.format(name), disk=disk).error in {f"* I/O ERROR 0{n} IN 10" for n in "27"}
    run(f'10 DELETE "DSK1.{name}"', disk=disk)
    run(WRITE.format(name).replace("NEW", "OTHER"), disk=disk)
    after = contents(home)
    assert {path: after[path] for path in before} == before
    for path in after.keys() - before.keys():
        assert path.parent == disk
        assert "~" in path.name


@needs_links
@pytest.mark.parametrize("target", ["SECRET", "MISSING"])
def test_no_link_is_followed(disk, target):
    home = disk.parent
    run(WRITE.format("SECRET").replace("NEW", "OLD"), disk=home)
    (home / "B.BAS").write_text("10 END")
    before = contents(home)
    for name in ("T", "U.tfi", "printer.out.txt"):
        (disk / name).symlink_to(home / target)
    (disk / "B.BAS").symlink_to(home / "B.BAS")
    listings = [READ.format("T"), READ.format("U"), '10 RUN "DSK1.B"', WRITE.format("t")]
    listings += ['10 OPEN #1:"PIO"', '10 DELETE "DSK1.T"']
    errors = [run(listing, disk=disk).error.split()[3] for listing in listings]
    assert errors == ["02", "02", "02", "01", "01", "71"]
    assert said(run(CATALOG, disk=disk))[1].split() == ["0", "0", "0"]
    assert {path: data for path, data in contents(home).items() if path.parent == home} == before


@pytest.mark.parametrize(
    ("saved_as", "saved"),
    [
        ("GAME.BAS", b"10 END\n"),
        ("game.bas", b"10 END\n"),
        ("game", b"10 END\n"),
        ("GAME", (DATA / "greet.tfi").read_bytes()),
        ("GAME", (DATA / "glide-long.tfi").read_bytes()),
        ("GAME.tfi", (DATA / "glide-long.tfi").read_bytes()),
        ("GAME", b"\7TIFILES\0\1\x80\3\x09\x50\1".ljust(128, b"\0") + b"\x0810 PRINT\xff"),
    ],
    ids=["saved", "small letters", "no ending", "program", "long", "long with an ending", "listed"],
)
def test_a_saved_program_can_be_neither_replaced_nor_deleted(disk, saved_as, saved):
    (disk / saved_as).write_bytes(saved)
    assert run('10 DELETE "DSK1.GAME"', disk=disk).error == "* I/O ERROR 71 IN 10"
    for name in ("GAME", "game", "GAME.BAS", "GAME.tfi"):
        run(f'10 OPEN #1:"DSK1.{name}",APPEND :: PRINT #1:1 :: CLOSE #1:DELETE', disk=disk)
        run(WRITE.format(name), disk=disk)
    assert (disk / saved_as).read_bytes() == saved
    assert run("10 END", "OLD GAME\n", disk=disk).error is None


@pytest.mark.parametrize(
    ("listing", "error"),
    [
        ('10 OPEN #1:"DSK1.T",VARIABLE 254\n20 PRINT #1:RPT$("A",254) :: GOTO 20', "34 IN 20"),
        ('10 OPEN #1:"DSK1.T",RELATIVE,FIXED 255\n20 PRINT #1,REC 32767:1', "34 IN 20"),
        ('10 N=N+1 :: OPEN #1:"DSK1."&STR$(N) :: CLOSE #1 :: GOTO 10', "04 IN 10"),
        (
            '10 FOR N=1 TO 9 :: OPEN #N:"DSK1."&STR$(N),RELATIVE,FIXED 255\n'
            "20 PRINT #N,REC 700:1 :: NEXT N\n30 CLOSE #1 :: CLOSE #2",
            "14 IN 30",
        ),
    ],
    ids=["one long file", "a far record", "many files", "many at once"],
)
def test_the_disk_holds_no_more_than_is_stated(basic, disk, listing, error):
    outcome = basic(listing, "--disk", disk)
    assert outcome.json["error"] == f"* I/O ERROR {error}"
    assert outcome.err.count("DSK1 is full") == 1
    basic(listing.replace('"DSK1.', '"DSK1.X'), "--disk", disk)
    assert len(contents(disk)) <= 127
    assert sum(map(len, contents(disk).values())) <= 718 * 256


def test_a_real_disk_that_fails_is_told_of_and_the_earlier_file_stays(basic, disk, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    run(WRITE.format("T").replace("NEW", "OLD"), disk=disk)
    before = contents(disk)
    monkeypatch.setattr(os, "replace", fail)
    outcome = basic(WRITE.format("T"), "--disk", disk)
    assert outcome.json["error"] == "* I/O ERROR 16 IN 30"
    assert "No space left" in outcome.err
    assert contents(disk) == before


REWRITE = """
10 OPEN #1:"DSK1.T",OUTPUT :: N=N+1
20 FOR I=1 TO 100 :: PRINT #1:N :: NEXT I :: CLOSE #1 :: GOTO 10"""
CHECK = """
10 OPEN #1:"DSK1.T",INPUT :: INPUT #1:N
20 FOR I=2 TO 100 :: INPUT #1:M :: S=S-(M=N) :: NEXT I :: PRINT S;EOF(1)"""


def test_a_kill_leaves_the_file_whole(disk):
    script = "import sys; from ti99roll import *\n"
    script += "Console(Basic.parse(sys.argv[1], speed=1000, disk=sys.argv[2])).step(10**7)"
    with subprocess.Popen([sys.executable, "-c", script, REWRITE, disk]) as process:
        try:
            while not (disk / "T").exists() and process.poll() is None:
                time.sleep(0.01)
            sizes = {len((disk / "T").read_bytes()) for _ in range(3000)}
        finally:
            process.kill()
    assert min(sizes) >= 128 + 2 * 256
    assert said(run(CHECK, disk=disk))[0].split() == ["99", "1"]


def test_leaving_a_program_that_is_half_way_through_a_file_keeps_the_earlier_one(basic, disk):
    stuck = REWRITE.replace("NEXT I", "GOSUB 30 :: NEXT I") + "\n30 IF N=2 THEN 30 ELSE RETURN"
    assert basic(stuck, "--disk", disk).json["state"] == "running"
    assert said(run(CHECK, disk=disk))[0].split() == ["99", "1"]


@pytest.mark.parametrize(("name", "keys"), [("DSK1.CS1", "ALT+="), ("CS1", "F4 N E W ENTER")])
def test_leaving_before_anything_is_written_keeps_the_earlier_file(disk, name, keys):
    run(WRITE.format("CS1"), disk=disk)
    before = contents(disk)
    run(f'10 OPEN #1:"{name}",OUTPUT,FIXED\n20 INPUT N$', disk=disk).press(keys)
    assert contents(disk) == before


@settings(max_examples=60)
@given(st.integers(0, 140), st.binary(min_size=1, max_size=4), st.integers(0, 400), st.booleans())
def test_a_damaged_data_file_gives_only_the_consoles_errors(disk, place, patch, length, is_fixed):
    opening = f'10 OPEN #1:"DSK1.T",INTERNAL{",FIXED" * is_fixed}'
    (disk / "T").unlink(missing_ok=True)
    run(f'{opening}\n20 PRINT #1:1,"A":2', disk=disk)
    data = bytearray((disk / "T").read_bytes())
    data[place : place + len(patch)] = patch
    (disk / "T").write_bytes(data[: length or None])
    console = run(f"{opening}\n20 INPUT #1:A,B$,C\n30 PRINT #1:A\n40 CLOSE #1", disk=disk)
    assert console.state == "ended" or console.error.split()[1] in ("I/O", "FILE", "INPUT")
    assert run(CATALOG, disk=disk).error is None


# Recordings

EVERYTHING = f"""{COUNT_PLAYS}
40 OPEN #1:"PIO" :: PRINT #1:N :: CLOSE #1 :: DELETE "DSK1.GONE"
50 OPEN #1:"DSK1.",INPUT,RELATIVE,INTERNAL :: INPUT #1:A$,A,B,C :: PRINT C :: RUN "DSK1.B" """


def test_a_replay_reads_what_was_read_at_the_time_and_writes_nothing(basic, disk, tmp_path):
    (disk / "B.BAS").write_text('10 PRINT "IN B"')
    run(COUNT_PLAYS, disk=disk)
    recording = tmp_path / "play.txt"
    screen = basic(EVERYTHING, "--disk", disk, "--record", recording).json["screen"]
    assert [row.strip() for row in screen if row.strip()][:3] == ["PLAY 2", "716", "IN B"]
    run(WRITE.format("GONE"), disk=disk)
    before = contents(disk)
    for options in (["--disk", disk], []):
        assert basic(EVERYTHING, *options, "--replay", recording).json["screen"] == screen
    console = Console(Basic.load(tmp_path / "a.bas", disk=disk))
    console.replay(recording)
    assert said(console)[:3] == ["PLAY 2", " 716", "IN B"]
    console.type("SAVE C\n" + WRITE.format("LATER") + "\nRUN\n")
    assert contents(disk) == before


def test_a_replay_runs_a_second_part_that_has_changed_and_says_so(basic, disk, tmp_path):
    for text, option in (("OLD", "--record"), ("NEW", "--replay")):
        (disk / "B.BAS").write_text(f'10 PRINT "{text}"')
        outcome = basic('10 RUN "DSK1.B"', "--disk", disk, option, tmp_path / "play.txt")
    assert "B has changed" in outcome.err
    assert "NEW" in "".join(outcome.json["screen"])


def test_a_file_that_is_read_again_and_again_is_recorded_once(basic, tmp_path):
    listing = """
        10 OPEN #1:"DSK1.T",RELATIVE :: PRINT #1,REC 999:1 :: CLOSE #1
        20 FOR I=1 TO 50 :: OPEN #1:"DSK1.T",RELATIVE :: PRINT #1:I :: CLOSE #1 :: NEXT I"""
    basic(listing, "--record", tmp_path / "play.txt")
    assert (tmp_path / "play.txt").stat().st_size < 10_000


@pytest.mark.parametrize("answer", ["[]", '["done", "AAAA"]', '["as before"]', '["what"]'])
def test_an_edited_answer_in_a_recording_is_a_device_error(basic, tmp_path, answer):
    basic(READ.format("T"), "--record", recording := tmp_path / "play.txt")
    recording.write_text(recording.read_text().replace('read ["done"]', f"read {answer}"))
    assert basic(READ.format("T"), "--replay", recording).json["error"] == "* I/O ERROR 06 IN 10"
