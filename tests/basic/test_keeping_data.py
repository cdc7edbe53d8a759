"""The ways in which the drive could lose what a program has stored, and does not."""

import zipfile

import pytest
from listings import run, said, words

from ti99roll import Basic, Console

WRITE = '10 OPEN #1:"DSK1.{}",OUTPUT\n20 PRINT #1:{}\n30 CLOSE #1'
ASK = '10 OPEN #1:"DSK1.TOP",{}\n20 {}\n30 INPUT "NAME? ":N$\n40 PRINT #1:N$\n50 CLOSE #1'
TAPE = '10 OPEN #1:"CS1",OUTPUT,FIXED\n20 PRINT #1:"{}"\n30 CLOSE #1'


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    return folder


def records(disk, name):
    listing = f"""
        10 OPEN #1:"DSK1.{name}",INPUT
        20 IF EOF(1)=0 THEN LINPUT #1:A$ :: PRINT A$ :: GOTO 20"""
    return words(run(listing, disk=disk)).removesuffix("* READY *").strip()


def names(disk):
    return sorted(path.name for path in disk.glob("[!.]*"))


@pytest.mark.parametrize("first", ["PRINT #1:500", "REM"])
@pytest.mark.parametrize(
    "typed",
    [None, "BYE", "NEW", "RUN", "60 REM", "LSIT", "OLD B", 'A=1 :: RUN "DSK1.B"', "A=1::RUN"],
)
def test_a_half_written_file_never_replaces_a_whole_one(disk, first, typed):
    (disk / "B.BAS").write_text("10 END")
    run(WRITE.format("TOP", '100:"ANN"'), disk=disk)
    console = run(ASK.format("OUTPUT", first), disk=disk, dialect="extended")
    console.press("F4" if typed else "ALT+=")
    console.type(f"{typed or ''}\n")
    assert records(disk, "TOP") == "100 ANN"
    assert (disk / "TOP.1.tfi").exists() == (first != "REM")


def test_an_error_leaves_the_earlier_file_and_the_new_one_can_be_had_by_renaming(disk):
    run(WRITE.format("TOP", 100), disk=disk)
    run(WRITE.format("TOP", "500\n25 A=SQR(-1)"), disk=disk)
    (disk / "TOP.1.tfi").rename(disk / "HALF")
    assert (records(disk, "TOP"), records(disk, "HALF")) == ("100", "500")


def test_records_that_were_appended_are_kept(disk):
    run(WRITE.format("TOP", 100), disk=disk)
    run(ASK.format("APPEND", "PRINT #1:500"), disk=disk).press("ALT+=")
    assert (records(disk, "TOP"), names(disk)) == ("100 500", ["TOP"])


@pytest.mark.parametrize("ending", ["END", 'RUN "DSK1.B"', "RUN 30"])
def test_a_program_that_ends_by_itself_need_not_close(disk, ending):
    (disk / "B.BAS").write_text("10 END")
    run(WRITE.format("TOP", 100), disk=disk)
    run(f'10 OPEN #1:"DSK1.TOP",OUTPUT :: PRINT #1:500\n20 {ending}\n30 INPUT A', disk=disk)
    assert records(disk, "TOP") == "500"


@pytest.mark.parametrize("has_the_file", [True, False])
@pytest.mark.parametrize("listing", [WRITE.format("TOP", 7), '10 DELETE "DSK1.TOP"'])
def test_a_program_from_an_image_keeps_the_folders_own_file(cli, disk, listing, has_the_file):
    run(WRITE.format("TOP", 1), disk=disk)
    with zipfile.ZipFile(image := disk.parent / "game.zip", "w") as archive:
        archive.writestr("GAME.BAS", f"5 PRINT\n{listing}")
        if has_the_file:
            archive.write(disk / "TOP", "TOP")
    run(WRITE.format("TOP", 100), disk=disk)
    before = (disk / "TOP").read_bytes()
    assert "kept as TOP.1.tfi" in cli("basic", image, "--disk", disk, "--json").err
    assert "kept as" not in cli("basic", image, "--disk", disk, "--json").err
    assert (disk / "TOP.1.tfi").read_bytes() == before


def test_data_on_cassette_keeps_what_was_there(disk):
    for text in ("FIRST", "SECOND", "SECOND"):
        run(TAPE.format(text), disk=disk).type("\n" * 3)
    assert names(disk) == ["CS1", "CS1.1.tfi"]
    assert b"FIRST" in (disk / "CS1.1.tfi").read_bytes()


@pytest.mark.parametrize("name", ["TOP", "CS1"])
def test_a_backup_overwrites_no_other_though_an_earlier_one_has_gone(disk, name):
    def write(number):
        if name == "CS1":
            run(TAPE.format(number), disk=disk).type("\n" * 3)
        else:
            run(WRITE.format(name, f"{number}\n25 A=SQR(-1)"), disk=disk).press("ALT+=")

    for number in range(3):
        write(number)
    (disk / f"{name}.1.tfi").unlink()
    second = (disk / f"{name}.2.tfi").read_bytes()
    write(3)
    assert names(disk) == [name, f"{name}.2.tfi", f"{name}.3.tfi"]
    assert (disk / f"{name}.2.tfi").read_bytes() == second


def test_copies_count_towards_the_limit_and_the_earlier_file_stays(cli, disk):
    run(WRITE.format("TOP", 1), disk=disk)
    before = (disk / "TOP").read_bytes()
    for number in range(1, 127):
        (disk / f"X.{number}.tfi").write_bytes(before)
    with zipfile.ZipFile(image := disk.parent / "game.zip", "w") as archive:
        archive.writestr("GAME.BAS", f"5 PRINT\n{WRITE.format('TOP', 2)}")
    assert "I/O ERROR 14" in cli("basic", image, "--disk", disk, "--json").json["error"]
    assert (disk / "TOP").read_bytes() == before


def test_saving_scores_to_tape_neither_fills_the_disk_nor_pushes_out_other_data(disk):
    run(TAPE.format('ANN":"BOB'), disk=disk).type("\n" * 3)
    addresses = (disk / "CS1").read_bytes()
    game = '10 FOR N=1 TO 130 :: OPEN #1:"CS1",OUTPUT,FIXED :: PRINT #1:N :: CLOSE #1 :: NEXT N'
    assert run(game, "\n" * 3 * 130, disk=disk).state == "ended"
    assert run(WRITE.format("TOP", 1), disk=disk).error is None
    copies = {int(path.suffixes[0][1:]): path.read_bytes() for path in disk.glob("CS1.*.tfi")}
    assert sorted(copies) == [1, *range(32, 131)]
    assert copies[1] == addresses
    assert b" 129 " in copies[130]


@pytest.mark.parametrize("was_there", [True, False])
def test_two_windows_that_add_to_one_file_keep_both_records(disk, was_there):
    if was_there:
        run(WRITE.format("TOP", '"OLD"'), disk=disk)
    one, other = (run(ASK.format("APPEND", "REM"), disk=disk) for _ in range(2))
    one.type("ANN\n")
    other.type("BOB\n")
    assert records(disk, "TOP").endswith("BOB")
    assert b"ANN" in (disk / "TOP.1.tfi").read_bytes()


@pytest.mark.parametrize("other", ["HI*1", "HI~1"])
def test_two_names_never_become_one_file(disk, other):
    run(WRITE.format("HI/1", 1), disk=disk)
    assert run(WRITE.format(other, 2), disk=disk).error == "* I/O ERROR 07 IN 10"
    assert run(f'10 DELETE "DSK1.{other}"', disk=disk).error == "* I/O ERROR 77 IN 10"
    assert "I/O ERROR 02" in records(disk, other)
    assert records(disk, "hi/1") == "1"
    catalog = '10 OPEN #1:"DSK1.",INPUT,RELATIVE,INTERNAL :: INPUT #1,REC 1:A$ :: PRINT A$'
    assert said(run(catalog, disk=disk))[0] == "HI/1"


@pytest.mark.parametrize("layout", ["", ",VARIABLE 163"])
def test_a_program_may_change_its_own_file_that_looks_like_a_listing(disk, layout):
    listing = WRITE.format("TOP", '1;"SCORE=";50').replace("OUTPUT", f"OUTPUT{layout}")
    assert [run(listing, disk=disk).error for _ in range(2)] == [None, None]
    assert run('10 DELETE "DSK1.TOP"', disk=disk).error is None


@pytest.mark.parametrize("is_marked", [True, False])
def test_a_data_file_with_an_ending_is_no_program(disk, is_marked):
    run(WRITE.format("SCORES", '"ANN"'), disk=disk)
    data = (path := (disk / "SCORES").rename(disk / "SCORES.tfi")).read_bytes()
    path.write_bytes(data if is_marked else data.replace(b"OWN\1", bytes(4)))
    console = Console(Basic.parse("10 END", disk=disk))
    console.step(60)
    console.type("OLD\n")
    assert "SCORES" not in words(console)
    console.type("SAVE SCORES\n")
    assert names(disk) == ["SCORES.BAS", "SCORES.tfi"]


def test_an_output_does_not_replace_a_data_file(cli, disk):
    run(WRITE.format("TOP", 100), disk=disk)
    assert "would be lost" in cli("basic", "--dump", disk / "TOP").err
    assert records(disk, "TOP") == "100"
