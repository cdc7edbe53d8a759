"""OLD, SAVE and drafts: no program is lost or changed."""

import errno
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from listings import DATA, said, since, words

from ti99roll import Basic, Console
from ti99roll.basic.dialect import DIALECTS
from ti99roll.basic.files import drafts, folder
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.files.tifiles import as_tifiles, packed_records
from ti99roll.basic.language.program import Program
from ti99roll.system.ti_files import VARIABLE


@pytest.fixture
def programs(data):
    (data / "programs").mkdir()
    return data / "programs"


def files_in(programs):
    return {file.name: file.read_text(encoding="utf-8") for file in programs.iterdir()}


def test_save_and_old_keep_text_files_in_one_folder(prompt, programs):
    prompt('10 PRINT "HI"\nSAVE DSK1.HELLO\n')
    assert files_in(programs) == {"HELLO.BAS": '10 PRINT "HI"\n'}
    (programs / "theirs.txt").write_text("1 A=2 :: PRINT A")
    assert since(prompt("OLD HELLO\nRUN\n"), "RUN")[0] == "HI"
    assert since(prompt("OLD THEIRS\nRUN\n"), "RUN") == [" 2", "* READY *"]
    assert since(prompt("OLD\n"), "OLD")[0] == "HELLO  THEIRS"


@pytest.mark.parametrize("name", ["GAME.BAS", "game.bas", "game.txt"])
def test_a_file_that_save_replaces_can_be_had_back_as_the_screen_says(prompt, programs, name):
    (programs / name).write_text("10 PRINT 1\n")
    console = prompt("10 PRINT 2\nSAVE GAME\n")
    assert said(console)[-1] == "OLD GAME.1"
    console.type("OLD GAME.1\nLIST\nOLD GAME\nLIST\n")
    assert said(console)[-6:] == [
        "OLD GAME.1",
        "LIST",
        "10 PRINT 1",
        "OLD GAME",
        "LIST",
        "10 PRINT 2",
    ]


def test_save_keeps_a_file_of_its_name_that_it_takes_for_data(prompt, programs):
    listed_to_disk = as_tifiles(packed_records("GAME", VARIABLE, 80, [b"100 OPTION BASE 1"]))
    (programs / "GAME.BAS").write_bytes(listed_to_disk)
    prompt("10 PRINT 2\nSAVE GAME\n")
    assert since(prompt("OLD GAME.1\nLIST\n"), "LIST") == ["100 OPTION BASE 1"]


def test_saving_ones_own_changes_leaves_one_file(prompt, programs):
    prompt("10 A=1\nSAVE GAME\n20 B=1\nSAVE GAME\n")
    prompt("OLD GAME\n30 C=1\nSAVE GAME\n")
    assert files_in(programs) == {"GAME.BAS": "10 A=1\n20 B=1\n30 C=1\n"}


@pytest.mark.parametrize("between", ["NEW\n", "10\n", "OLD OTHER\n"])
def test_another_program_under_the_name_that_was_opened_keeps_it(prompt, programs, between):
    (programs / "OTHER.BAS").write_text("10 END\n")
    prompt(f"10 A=1\nSAVE GAME\n{between}10 A=2\nSAVE GAME\n")
    assert files_in(programs)["GAME.1.BAS"] == "10 A=1\n"


def test_two_windows_that_save_one_name_keep_both(prompt, programs):
    (programs / "GAME.BAS").write_text("10 A=1\n")
    one, other = prompt("OLD GAME\n20 B=1\n"), prompt("OLD GAME\n20 C=1\n")
    one.type("SAVE GAME\n")
    other.type("SAVE GAME\n")
    one.type("SAVE GAME\n")
    assert files_in(programs) == {
        "GAME.1.BAS": "10 A=1\n20 B=1\n",
        "GAME.2.BAS": "10 A=1\n20 C=1\n",
        "GAME.BAS": "10 A=1\n20 B=1\n",
    }


def test_notes_between_the_lines_are_kept(prompt, programs):
    (programs / "GAME.BAS").write_text(noted := "10 A=1\n# my note\n20 END\n")
    assert said(prompt("OLD GAME\nSAVE GAME\n"))[-1] == "OLD GAME.1"
    assert files_in(programs) == {"GAME.1.BAS": noted, "GAME.BAS": "10 A=1\n20 END\n"}


def test_a_script_writes_nothing_unless_it_has_a_data_folder(cli, usual_folder, data):
    (mine := usual_folder / "programs").mkdir(parents=True)
    (mine / "GAME.BAS").write_text("10 PRINT 1\n")
    typed = r"OLD GAME\n20 PRINT 2\nSAVE GAME\nNEW\nOLD GAME\nLIST\n"
    screen = cli("basic", "--type", typed, "--json").json["screen"]
    assert [row.strip() for row in screen[21:23]] == ["10 PRINT 1", "20 PRINT 2"]
    assert sorted(usual_folder.rglob("*")) == [mine, mine / "GAME.BAS"]
    assert files_in(mine) == {"GAME.BAS": "10 PRINT 1\n"}
    cli("basic", "--type", r"10 END\nSAVE GAME\n", "--json", "--data-dir", data)
    assert files_in(data / "programs") == {"GAME.BAS": "10 END\n"}


@pytest.mark.parametrize("typed", ["NEW\n", "10 B=2\n", "10 B=2\nSAVE B\n", "OLD UNSAVED1\nNEW\n"])
def test_a_draft_belongs_to_its_window_while_that_is_open(prompt, programs, typed):
    first = prompt("10 A=1\n")
    second = prompt()
    assert "last program" not in words(second)
    second.type(typed)
    first.type("20 END\n")
    assert files_in(programs)["UNSAVED1.BAS"] == "10 A=1\n20 END\n"


@pytest.mark.parametrize("leaving", ["CTRL+Q", "ALT+=", "B Y E ENTER"])
def test_a_draft_is_there_for_the_next_window(prompt, programs, leaving):
    first = prompt("10 A=1\n")
    first.press(leaving)
    second = prompt()
    assert "last program" in words(second)
    second.type("20 END\nSAVE MINE\n")
    assert files_in(programs) == {"MINE.BAS": "10 A=1\n20 END\n"}
    assert "last program" not in words(prompt())


def test_loading_another_program_leaves_the_draft_of_the_last(prompt, programs):
    prompt("10 REM MINE\nOLD ROLLFIVE\n1 REM\nSAVE COPY\n")
    assert files_in(programs)["UNSAVED1.BAS"] == "10 REM MINE\n"


def test_new_forgets_only_a_draft(prompt, programs):
    prompt("10 END\nSAVE UNSAVED-1\nSAVE UNSAVED1\n")
    prompt("NEW\n20 END\nNEW GAME\n")
    assert files_in(programs) == {"UNSAVED-1.BAS": "10 END\n", "UNSAVED1.BAS": "20 END\n"}


def test_a_draft_that_an_editor_has_changed_is_left_alone(prompt, programs):
    console = prompt("10 A=1\n")
    (programs / "UNSAVED1.BAS").write_text("10 A=99\n")
    console.type("20 END\n")
    assert files_in(programs) == {"UNSAVED1.BAS": "10 A=99\n", "UNSAVED2.BAS": "10 A=1\n20 END\n"}


def test_a_draft_that_cannot_be_read_is_told_of_and_left(prompt, programs):
    (programs / "UNSAVED1.BAS").write_bytes(damaged := b"10 END\n\xff\xfe\0")
    console = prompt()
    assert "UNSAVED1 cannot be read" in words(console)
    console.type("10 A=1\nNEW\n")
    assert (programs / "UNSAVED1.BAS").read_bytes() == damaged


def test_a_folder_that_cannot_be_written_is_told_of_and_the_line_is_kept(prompt, data):
    (data / "programs").write_text("in the way")
    console = prompt("10 A=1\nLIST\n")
    assert "* CANNOT SAVE" in words(console)
    assert since(console, "LIST") == ["10 A=1"]


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(path, pieces):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(drafts, "replace_file", refuse)


@pytest.mark.parametrize("leaving", ["CTRL+Q", "ALT+="])
def test_a_line_typed_on_a_full_disk_is_saved_at_the_end(prompt, programs, full_disk, leaving):
    console, replace_file = prompt("10 A=1\n"), drafts.replace_file
    full_disk()
    console.type("20 B=1\n")
    assert "* CANNOT SAVE: NO SPACE LEFT ON DEVICE" in words(console)
    drafts.replace_file = replace_file
    console.press(leaving)
    assert files_in(programs) == {"UNSAVED1.BAS": "10 A=1\n20 B=1\n"}


def test_a_disk_that_stays_full_is_told_of_and_old_does_not_drop_the_line(
    prompt, full_disk, capsys
):
    full_disk()
    console = prompt("10 A=1\nOLD ROLLFIVE\nLIST\n")
    assert since(console, "LIST") == ["10 A=1"]
    console.press("CTRL+Q")
    assert "What you last typed in BASIC is not saved" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["GREET", "DSK1.GREET", '"GREET"', '"dsk1.greet"'])
def test_old_reads_the_disk_image_that_is_open(cli, name):
    words = ["basic", DATA / "two.dsk", "--program", "GLIDE", "--speed", 100, "--json"]
    keys = f"F4 O L D SPACE {' '.join(name)} ENTER R U N ENTER"
    greet = cli("basic", DATA / "greet.tfi", "--speed", 100, "--json").json
    assert cli(*words, "--keys", keys).json["screen"] == greet["screen"]


def test_what_is_saved_comes_before_the_disk_images_program():
    console = Console(Basic.load(DATA / "two.dsk", program="GLIDE", speed=100))
    console.press("F4")
    console.type("NEW\n1 END\nSAVE GREET\nNEW\nOLD GREET\nLIST\n")
    assert since(console, "LIST") == ["1 END"]


RELEASED = {  # what the first release's SAVE wrote, with the lines that it stood for
    "open quotes": {10: 'PRINT "HELLO THERE JOHN A', 20: 'PRINT "B'},
    "code 160": {10: 'PRINT ASC("\xa0")'},
    "a long line": {10: " :: ".join(["A=1"] * 190)},
    "odd signs": {10: 'PRINT "HELLO THERE JOHN"', 20: '?"HI"'},
    "colons": {10: 'PRINT "A": :"B"', 20: 'PRINT ::"C"'},
}


@pytest.mark.parametrize("lines", RELEASED.values(), ids=RELEASED)
@pytest.mark.parametrize("name", ["GAME", "UNSAVED1"])
def test_what_the_first_release_saved_opens_whole(prompt, programs, lines, name):
    listing = "".join(f"{number} {line}\n" for number, line in lines.items())
    (programs / f"{name}.BAS").write_bytes(listing.encode())
    prompt("OLD GAME\nSAVE COPY\n" if name == "GAME" else "SAVE COPY\n")
    assert open_program(programs / "COPY.BAS").lines == lines


PIECES = [
    *("PRINT", "REM", "DATA", "IMAGE", "THEN", "GOTO", "RUN", "CALL CLEAR", "A=1", "B$", "20"),
    *'"",,::: !#;?<>=.$E\t\n\r\0\x1a\x0c\x85\x92\xa0\xe9',
    *("::", "  ", "ABCDEFGHIJKLMNOPQ", "A=1::" * 190, "```"),
]
LINES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
LINES = LINES.filter(lambda line: line.strip(" \t") and len(line) <= 1000)


@settings(max_examples=200)
@given(
    st.dictionaries(st.integers(1, 32_767), LINES, min_size=1, max_size=5),
    st.sampled_from([*DIALECTS]),
)
def test_whatever_save_writes_reads_back_exactly(programs, lines, name):
    shutil.rmtree(programs, ignore_errors=True)
    program, dialect = Program(lines), DIALECTS[name]
    folder.ProgramFolder(programs).save("GAME", program, dialect)
    assert folder.ProgramFolder(programs).load("GAME").listing(dialect) == program.listing(dialect)
    assert open_program(programs / "GAME.BAS").lines == program.listing(dialect)


def test_inserting_into_a_long_line_never_pushes_its_end_off(prompt, programs):
    console = prompt(f"10 {'A=1::' * 20}B=12345\nEDIT 10\n")
    console.press("F2 " + "X = 1 : : " * 20 + "ENTER")
    assert files_in(programs)["UNSAVED1.BAS"].count("X=1") > 3
    assert files_in(programs)["UNSAVED1.BAS"].endswith("B=12345\n")


@pytest.mark.parametrize(
    ("listing", "options"),
    [
        ("10 IMAGE Total  ###\n20 PRINT USING 10:1\n", ["--dialect", "basic"]),
        ("10 REM \u03c0 IS 3\n", []),
    ],
    ids=["in the wrong dialect", "with letters that the TI lacks"],
)
def test_a_file_that_the_prompt_cannot_hold_exactly_is_kept(cli, data, programs, listing, options):
    (programs / "GAME.BAS").write_bytes(listing.encode())
    typed = r"OLD GAME\n30 END\nSAVE GAME\n"
    cli("basic", *options, "--type", typed, "--json", "--data-dir", data)
    assert files_in(programs)["GAME.1.BAS"] == listing


@pytest.mark.parametrize(
    ("command", "what"),
    [
        ("SAVE DSK1.GAME,PROTECTED", "SAVE WITH PROTECTED"),
        ('SAVE "DSK1.M" , merge', "SAVE WITH MERGE"),
        ("SAVE CS1,PROTECTED", "SAVE WITH PROTECTED"),
        ("MERGE DSK1.M", "MERGE"),
        ('LIST "PIO":10-20', "LIST TO A DEVICE"),
    ],
)
def test_what_only_a_real_console_does_is_refused_by_name(prompt, programs, command, what):
    assert f"* {what} IS NOT SUPPORTED" in words(prompt(f"10 END\n{command}\n"))
    assert list(files_in(programs)) == ["UNSAVED1.BAS"]


def test_the_greeting_tells_how_to_leave_a_draft(prompt, programs):
    (programs / "UNSAVED1.BAS").write_text("10 END\n")
    assert "your last program NEW starts afresh" in words(prompt())
