"""The disk drive, the cassettes, the shelf and reloading, used with one another."""

import threading
from pathlib import Path

import numpy as np
import pytest
import soundfile
from listings import run, said, watched, words

from ti99roll import Basic, Console
from ti99roll.basic import tape_deck
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.files.shelf import SHELF, from_shelf
from ti99roll.basic.files.tokeniser import tape_records
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.system.tape import write_tape

GAME, DISK = Path("GAME.BAS"), Path("disk")
TO_TAPE = "SAVE CS1\n\n\n\nN"
SCORE = '10 OPEN #1:"DSK1.SCORE",OUTPUT\n20 PRINT #1:"{}"\n'
READER = '10 OPEN #1:"DSK1.SCORE",INPUT\n20 INPUT #1:A$\n30 PRINT "READ ";A$\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    DISK.mkdir()


def window(listing="10 END\n"):
    GAME.write_text(listing)
    return watched(Machine(Basic.load(GAME, disk=DISK), Knobs(), is_live=True))


def record(path, *listings):
    sounds = []
    for listing in listings:
        Path("one.bas").write_text(listing)
        program = open_program(Path("one.bas"))
        path.write_bytes(write_tape(tape_records(program, program.needed_dialect())))
        sound, rate = soundfile.read(path)
        sounds.append(sound)
    soundfile.write(path, np.concatenate(sounds), rate)


def files():
    return {path: path.read_bytes() for path in DISK.rglob("*") if path.is_file()}


@pytest.fixture
def slow_tape(monkeypatch):
    """Make a recording take until `finish()` to be read."""
    may_go_on, readers, read = threading.Event(), [], tape_deck.programs_on_tape

    def slowly(path):
        readers.append(threading.current_thread())
        assert readers[-1] is not threading.main_thread()
        may_go_on.wait(20)
        return read(path)

    def finish():
        may_go_on.set()
        readers[-1].join(20)

    monkeypatch.setattr(tape_deck, "programs_on_tape", slowly)
    return finish


def test_a_tape_is_heard_again_from_where_it_was_paused():
    def seconds_to_come():
        return sum(len(piece) for sound in machine.speech.take_all() for piece in sound) / 8000

    GAME.write_text("10 END\n")
    machine = watched(Machine(Basic.load(GAME), Knobs(), is_live=True))
    watched(machine, "SAVE CS1\n\n\n", frames=60)
    whole = seconds_to_come()
    watched(machine, frames=60).press(parse_key("F10"))
    assert seconds_to_come() == 0
    watched(machine, frames=600).press(parse_key("F10"))
    assert 1 < whole - seconds_to_come() < 2


@pytest.mark.parametrize(
    ("last_line", "copies"),
    [("30 INPUT A$", ["SCORE.1.tfi"]), ("30 GOTO 30", [])],
    ids=["asks", "works"],
)
def test_a_reload_never_puts_a_half_written_data_file_over_the_whole_one(last_line, copies):
    run(SCORE.format("OLD"), disk=DISK).step(10)
    machine = window(SCORE.format("NEW") + last_line)
    GAME.write_text(READER)
    assert said(watched(machine))[0] == "READ OLD"
    assert [path.name for path, data in files().items() if b"NEW" in data] == copies


@pytest.mark.parametrize("name", SHELF)
def test_a_shelf_program_goes_to_tape_and_on_to_a_disk_image(cli, name):
    run("10 END", f"OLD {name}\n{TO_TAPE}", disk=DISK).step(10)
    outcome = cli("convert", DISK / "TAPE1.WAV", "out.dsk")
    assert (outcome.status, outcome.err) == (0, "")
    ours, back = from_shelf(name), open_program(Path("out.dsk"))
    dialect = ours.needed_dialect()
    assert back.needed_dialect() is dialect
    assert tape_records(back, dialect) == tape_records(ours, dialect)


@pytest.mark.parametrize("name", SHELF)
def test_a_program_runs_one_from_the_shelf(name):
    console = Console(Basic.parse(f'10 RUN "DSK1.{name}"', speed=100))
    console.step(40)
    assert console.error is None
    console.press("F4")
    console.type("LIST 100\n")
    assert from_shelf(name).lines[100][:15] in words(console)


def test_a_program_of_the_same_name_hides_the_shelfs_from_run():
    (DISK / "QUILT.BAS").write_text('10 PRINT "MINE"')
    assert said(run('10 RUN "DSK1.QUILT"', disk=DISK))[0] == "MINE"


def test_frames_go_on_while_old_reads_a_recording(slow_tape):
    record(DISK / "LONG.WAV", '10 PRINT "HEARD"')
    machine = watched(window(), "OLD LONG\nRUN\n")
    assert said(machine)[-1] == "* READING"
    slow_tape()
    assert "HEARD" in said(watched(machine))


def test_frames_go_on_while_old_cs1_finds_the_last_tape(slow_tape):
    record(DISK / "TAPE1.WAV", '10 PRINT "HEARD"')
    machine = watched(window(), "OLD CS1\n\n\n\nRUN\n")
    slow_tape()
    assert "HEARD" in said(watched(machine))


def test_a_break_gives_up_a_recording_and_leaves_the_program(slow_tape):
    record(DISK / "LONG.WAV", '10 PRINT "HEARD"')
    machine = watched(window(), "OLD LONG\n")
    machine.press(parse_key("F4"))
    assert "I/O ERROR 56" in words(watched(machine))
    slow_tape()
    assert said(watched(machine, "LIST\n"))[-1].split() == ["10", "END"]


def test_old_of_a_whole_side_puts_it_in_the_recorder():
    record(DISK / "SIDE.WAV", '10 PRINT "ONE"', '10 REM SECOND\n20 PRINT "TWO"')
    console = run("10 END", "OLD SIDE\n", disk=DISK)
    assert "SECOND for number 2, type OLD CS1.2" in words(console)
    console.type("OLD CS1.2\n\n\n\nRUN\n")
    assert "TWO" in said(console)


def test_a_running_program_and_save_leave_recordings_alone():
    record(DISK / "SIDE.WAV", '10 PRINT "ONE"')
    before = files()
    console = run('10 RUN "DSK1.SIDE"', disk=DISK)
    assert "I/O ERROR 02" in console.error
    console.type("SAVE SIDE\n")
    assert {path.name for path in DISK.glob("SIDE*")} == {"SIDE.WAV", "SIDE.BAS"}
    assert before.items() <= files().items()


def test_a_recording_that_was_opened_is_not_read_again():
    record(Path("game.wav"), '10 PRINT "ONE"')
    machine = watched(Machine(Basic.load("game.wav"), Knobs(), is_live=True))
    record(Path("game.wav"), '10 PRINT "TWO"')
    assert said(watched(machine))[0] == "ONE"


def test_a_replay_of_disk_tape_printer_and_reload_writes_nothing(cli, monkeypatch):
    def session(machine, options, script):
        watched(machine, "5 REM MINE\n" + TO_TAPE + "SAVE KEPT\n6 REM MORE\n", frames=400)
        GAME.write_text(READER + '40 OPEN #2:"PIO"\n50 PRINT #2:A$\n60 DELETE "DSK1.OTHER"\n')
        screens.append(watched(machine, frames=400).text())

    screens = []
    GAME.write_text(SCORE.format("NEW"))
    monkeypatch.setattr("ti99roll.commands.basic.open_window", session)
    assert cli("basic", GAME, "--disk", DISK, "--record", "play.txt").status == 0
    written = {path.name for path in DISK.glob("[!.]*")}
    assert written == {"SCORE", "TAPE1.WAV", "KEPT.BAS", "TYPED1.BAS", "printer.out.txt"}
    for name in written - {"SCORE"}:
        (DISK / name).unlink()
    (DISK / "SCORE").rename(DISK / "OTHER")
    before = files()
    replayed = cli("basic", GAME, "--disk", DISK, "--replay", "play.txt", "--json").json
    assert "READ NEW" in " ".join(replayed["screen"])
    console = Console(Basic.load(GAME, disk=DISK))
    console.replay("play.txt")
    assert console.text() == screens[0]
    assert files() == before
