"""A program runs again when an editor saves its file."""

from pathlib import Path

import pygame
import pytest
from listings import said, watched, words
from pygame.event import Event

import witness
from desk import down, stroke, up
from ti99roll import Basic
from ti99roll.basic.files import folder
from ti99roll.commands.dropping import open_file
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.desktop.app import App, Pacer
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.system.folders import Folders

GAME = Path("GAME.BAS")


@pytest.fixture
def machine(data, monkeypatch):
    """A machine as in a window, on which GAME.BAS has been dropped and has run."""
    monkeypatch.chdir(data)
    GAME.write_text('10 PRINT "FIRST"\n')
    machine = Machine(Basic.parse("10 END"), Knobs(), is_live=True)
    open_file(machine, Folders.inside(data), None, GAME)
    return watched(machine)


def save(text='10 PRINT "SECOND"\n'):
    """Save as many editors do, by renaming a new file."""
    Path("new").write_text(text)
    Path("new").replace(GAME)


def test_it_runs_again_whether_the_file_is_written_or_renamed(machine):
    GAME.write_text('10 PRINT "WRITTEN"\n')
    assert said(watched(machine))[0] == "WRITTEN"
    GAME.rename("GAME.BAS~")
    assert said(watched(machine))[0] == "WRITTEN"
    assert machine.notices.lines == ()
    save()
    assert said(watched(machine))[0] == "SECOND"


def test_a_file_that_is_still_growing_is_waited_for(machine):
    with GAME.open("w") as file:
        for letter in '10 PRINT "SECOND"\n':
            file.write(letter)
            file.flush()
            assert said(watched(machine, frames=10))[0] == "FIRST"
    assert said(watched(machine))[0] == "SECOND"


def test_a_file_that_cannot_be_read_changes_nothing_until_it_can(machine):
    save("")
    assert said(watched(machine))[0] == "FIRST"
    assert "GAME.BAS is empty" in " ".join(machine.notices.lines)
    save()
    assert said(watched(machine))[0] == "SECOND"
    assert machine.notices.lines == ()


def test_typed_lines_and_a_half_typed_one_are_kept(machine, data):
    watched(machine, typed="20 REM MINE\n30 REM HAL")
    for _ in range(2):
        save()
        assert said(watched(machine)) == ["SECOND", "** DONE **", "30 REM HAL"]
    watched(machine, typed="F\n")
    save()
    assert "OLD TYPED2" in " ".join(watched(machine).cartridge.caption)
    kept = {path.name: path.read_text() for path in (data / "programs").iterdir()}
    assert kept == {
        "TYPED1.BAS": '10 PRINT "FIRST"\n20 REM MINE\n',
        "TYPED2.BAS": '10 PRINT "SECOND"\n30 REM HALF\n',
    }


def test_a_half_typed_reply_comes_back_with_redo(machine):
    save("10 INPUT A$\n")
    watched(watched(machine), typed="A LONG REPL")
    save()
    watched(machine).press(parse_key("F8"))
    assert said(watched(machine))[-1] == "A LONG REPL"


def test_a_paste_is_finished_first(machine, data):
    save()
    watched(machine, frames=200, typed="".join(f"{number} REM\n" for number in range(100, 160)))
    assert said(machine)[0] == "SECOND"
    assert (data / "programs/TYPED1.BAS").read_text().count("REM") == 60


def test_typed_lines_that_cannot_be_saved_stay_in_memory(machine, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left")

    watched(machine, typed="20 REM MINE\n")
    monkeypatch.setattr(folder, "replace_file", disk_full)
    save()
    assert "NO SPACE" in " ".join(watched(machine).notices.lines)
    assert said(watched(machine, typed="LIST\n"))[-1].split() == ["20", "REM", "MINE"]


def test_our_own_save_is_not_an_editors(machine, data):
    watched(machine, typed="SAVE MINE\n")
    open_file(machine, Folders.inside(data), None, data / "programs/MINE.BAS")
    watched(machine)
    assert "SAVE MINE" in words(watched(machine, typed="20 END\nSAVE MINE\n"))


@pytest.mark.parametrize("then", ["", "OLD MINE\n", "NEW\n", "OLD BEES\n"])
@pytest.mark.parametrize(
    ("edited", "is_kept"),
    [('10 PRINT "FIRST"\n', True), ('10 PRINT "SECOND"\n20 PRINT  "MINE"\n', False)],
)
def test_saved_lines_are_kept_if_the_editors_version_lacks_them(
    machine, data, then, edited, is_kept
):
    mine, kept = data / "programs/MINE.BAS", data / "programs/TYPED1.BAS"
    watched(machine, typed="SAVE MINE\n")
    open_file(machine, Folders.inside(data), None, mine)
    watched(watched(machine), typed=f'20 PRINT"MINE"\nSAVE MINE\n{then}')
    saved = mine.read_text()
    assert not kept.exists()
    mine.write_text(edited)
    watched(machine)
    assert [path.read_text() for path in kept.parent.glob("TYPED*")] == [saved] * is_kept


@pytest.mark.parametrize(
    "edited", ["20 REM ONE", "30 REM TWO", '10 PRINT "FIRST"\n20 REM ONE\n30 REM TWO']
)
def test_every_line_that_was_typed_or_deleted_counts_and_not_only_the_last(machine, data, edited):
    watched(machine, typed="SAVE MINE\n")
    open_file(machine, Folders.inside(data), None, mine := data / "programs/MINE.BAS")
    watched(watched(machine), typed="20 REM ONE\n10\n30 REM TWO\nSAVE MINE\n")
    mine.write_text(edited)
    watched(machine)
    assert (data / "programs/TYPED1.BAS").read_text() == "20 REM ONE\n30 REM TWO\n"


def test_both_saved_lines_and_a_later_program_are_kept(machine, data):
    watched(machine, typed="SAVE MINE\n")
    open_file(machine, Folders.inside(data), None, mine := data / "programs/MINE.BAS")
    watched(watched(machine), typed="20 REM SAVED\nSAVE MINE\nNEW\n5 REM LATER\n")
    mine.write_text('10 PRINT "FIRST"\n')
    assert "OLD TYPED1, TYPED2" in " ".join(watched(machine).cartridge.caption)
    assert sorted(path.read_text() for path in mine.parent.glob("TYPED*")) == [
        '10 PRINT "FIRST"\n20 REM SAVED\n',
        "5 REM LATER\n",
    ]


def test_saving_under_another_name_does_not_hide_an_editors_version(machine, data):
    watched(machine, typed="20 REM MINE\nSAVE OTHER")
    save()
    assert said(watched(machine, typed="\n"))[0] == "SECOND"
    assert [path.name for path in (data / "programs").iterdir()] == ["OTHER.BAS"]


def test_a_window_with_no_folder_says_that_save_will_not_last():
    machine = watched(Machine(Basic.parse("10 END"), Knobs(), is_live=True))
    assert "only in memory" in words(watched(machine, typed="SAVE MINE\n"))


def test_save_says_where_it_wrote_unless_that_is_the_file_that_was_opened(machine, data):
    screen = "".join(said(watched(machine, typed="SAVE GAME\n")))
    assert "saved as" in screen
    assert str(Path("programs/GAME.BAS")) in screen
    open_file(machine, Folders.inside(data), None, data / "programs/GAME.BAS")
    assert said(watched(watched(machine), typed="SAVE GAME\n"))[-1] == "SAVE GAME"


def test_a_recording_holds_pauses_hurrying_the_lock_and_each_version(machine, cli, monkeypatch):
    def session():
        yield from [[]] * 40
        yield from [[down(pygame.K_TAB)], [], [], [up(pygame.K_TAB)], *[[]] * 20]
        yield from [[*stroke(pygame.K_F10)], *[[]] * 20, [*stroke(pygame.K_PAUSE)], *[[]] * 20]
        yield from [[*stroke(pygame.K_c, pygame.KMOD_CTRL)], *[[]] * 20]
        yield [*stroke(pygame.K_CAPSLOCK, pygame.KMOD_CAPS)]
        yield from [[Event(pygame.TEXTINPUT, text="5 REM ")], [*stroke(pygame.K_RETURN)], []]
        yield [down(pygame.K_a, pygame.KMOD_CAPS), Event(pygame.TEXTINPUT, text="A")]
        yield from [*[[]] * 30, [up(pygame.K_a)]]
        save()
        yield from [[]] * 90

    GAME.write_text("10 N=N+1 :: PRINT N :: CALL SOUND(500,200+N,3):: GOTO 10\n")
    shown, frames = [], session()
    with monkeypatch.context() as patches:
        patches.setattr(Pacer, "wait", lambda pacer, rate: None)
        patches.setattr(App, "_take_events", lambda app: next(frames, [Event(pygame.QUIT)]))
        patches.setattr("ti99roll.machine.desktop.window.Window.show", lambda *_: None)
        witness.watch(patches.setattr, App, "run_frame", shown.append)
        cli("basic", GAME, "--record", "play.txt", "--data-dir", ".")
    save("10 REM THIRD\n")
    assert witness.replayed(monkeypatch, Basic.load(GAME), "play.txt") == shown[:-1]
    screen = cli("basic", GAME, "--replay", "play.txt", "--json").json["screen"]
    assert [row.strip() for row in screen if row.strip()] == ["SECOND", "** DONE **", ">aaa"]
