"""Cassette recordings, new and worn, and OLD CS1 and SAVE CS1. Every tape is made here."""

import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from ti99roll import Basic, Console
from ti99roll.basic.files.listing import read_listing
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.files.tokeniser import tape_records
from ti99roll.system.files import FileError
from ti99roll.system.tape import as_sent, read_tape, records_of
from ti99roll.system.tape_signal import TAPE_RATE, sound_of
from worn_tape import SAMPLES_A_BYTE, copy_of, fresh, worn

LONG = "".join(f'{line} PRINT "LINE {line} OF THE TAPE"\n' for line in range(10, 110, 10))
GAP = np.zeros(TAPE_RATE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def image(listing):
    program = read_listing(listing)
    return b"".join(tape_records(program, program.needed_dialect()))


def tape(listing=LONG):
    return fresh(image(listing)) * 0.8


def record(*sounds, name="tape.wav", rate=TAPE_RATE, **form):
    soundfile.write(name, np.concatenate(sounds), rate, **form)
    return Path(name)


def side():
    first, second = '10 REM *FIRST*\n20 PRINT "ONE"', '10 PRINT "TWO"\n20 END'
    return record(tape(first), GAP, fresh(b"NO PROGRAM"), GAP, worn(tape(second), speed=0.9))


def listing_on(path):
    program = open_program(path)
    return "".join(f"{n} {line}\n" for n, line in program.listing(program.needed_dialect()).items())


def words(rows):
    return " ".join(" ".join(rows).split())


ALL_AT_ONCE = {"hiss": 0.15, "hum": 1, "fading": 0.6, "wow": 0.02, "dull": True}
WEAR = {
    "hiss": {"hiss": 0.7},
    "hum": {"hum": 4},
    "fading": {"fading": 0.95, "hiss": 0.01},
    "wow": {"wow": 0.05},
    "slow": {"speed": 0.85},
    "fast": {"speed": 1.15},
    "slow from the start, and slower now": {"speed": 726 / 816 * 0.85},
    "spikes": {"spikes": True, "hiss": 0.1},
    "all, and slow": {**ALL_AT_ONCE, "speed": 0.85},
    "all, and fast": {**ALL_AT_ONCE, "speed": 1.15},
}


@pytest.mark.parametrize("polarity", [1, -1])
@pytest.mark.parametrize("wear", WEAR)
def test_a_worn_tape_loads(wear, polarity):
    assert listing_on(record(polarity * worn(tape(), **WEAR[wear]))) == LONG


@pytest.mark.parametrize(
    ("name", "rate", "subtype"),
    [
        ("a.wav", 8000, "PCM_U8"),
        ("a.wav", 96_000, "FLOAT"),
        ("a.flac", 22_050, None),
        ("a.mp3", 44_100, None),
        ("a.ogg", 48_000, None),
        ("a.aiff", 11_025, None),
    ],
)
def test_any_kind_of_sound_file_loads(name, rate, subtype):
    sound = worn(np.concatenate([worn(tape(), dull=True), GAP]), speed=TAPE_RATE / rate) / 2
    assert listing_on(record(sound, name=name, rate=rate, subtype=subtype)) == LONG


def test_a_wrong_riff_length_does_no_harm():
    data = (path := record(tape())).read_bytes()
    path.write_bytes(data[:4] + (len(data) // 2).to_bytes(4, "little") + data[8:])
    assert listing_on(path) == LONG


@pytest.mark.parametrize("order", [1, -1])
def test_one_good_channel_is_enough_though_the_other_is_louder(order):
    noise = np.random.default_rng(1).uniform(-1, 1, len(tape()))
    assert listing_on(record(np.column_stack([tape() / 20, noise][::order]))) == LONG


def test_each_record_comes_from_the_channel_that_has_it():
    left, right = tape(), -tape()
    left[copy_of(2, 1)] = left[copy_of(2, 2)] = right[copy_of(4, 1)] = right[copy_of(4, 2)] = 0
    assert listing_on(record(np.column_stack([left, right]))) == LONG


def test_either_copy_of_a_record_will_do():
    sound = tape()
    sound[copy_of(1, 2).start : copy_of(2, 1).stop] = sound[copy_of(5, 2)] = 0
    assert listing_on(record(worn(sound, hiss=0.05, speed=1.1))) == LONG


@pytest.mark.parametrize(
    ("first", "last", "named"),
    [(1, 1, "record 1 of 5 is"), (3, 3, "record 3 of 5 is"), (2, 4, "records 2 to 4 of 5 are")],
)
def test_a_record_that_is_bad_in_both_copies_is_named(cli, first, last, named):
    sound = tape()
    sound[copy_of(first, 1).start : copy_of(last, 2).stop] = 0
    outcome = cli("basic", record(worn(sound, hiss=0.05)), "--json")
    assert outcome.status == 2
    assert f"tape.wav is damaged: {named} bad in both copies" in outcome.err


def test_copies_that_differ_are_not_chosen_between_though_both_sums_are_right():
    sent = bytearray(as_sent(records_of(image(LONG))))
    place = copy_of(3, 1).start // SAMPLES_A_BYTE
    sent[place : place + 64] = sent[place : place + 64][::-1]
    with pytest.raises(FileError, match="record 3 of 5 is bad in both copies"):
        open_program(record(sound_of(bytes(sent))))


def test_a_copy_that_was_barely_heard_is_believed_only_if_the_other_agrees():
    sound = tape()
    for copy in (1, 2):
        for byte in range(4, 64, 8):
            start = copy_of(3, copy).start + byte * SAMPLES_A_BYTE
            sound[start - 48 : start + 48] /= 8
    assert listing_on(record(sound)) == LONG
    sound[copy_of(3, 1)] = 0
    with pytest.raises(FileError, match="record 3 of 5 is bad in both copies"):
        open_program(record(sound))


@pytest.mark.parametrize(
    ("sound", "reason"),
    [
        (lambda: tape()[: copy_of(4, 1).start], "records 4 to 5 of 5 are bad"),
        (lambda: tape()[copy_of(2, 1).start :], "its start is lost"),
        (lambda: np.sin(np.arange(50_000) / 10), "no TI program can be heard"),
        (lambda: fresh(b"HIGH SCORES"), "it has data or machine code"),
        (lambda: np.zeros((100, 3)), "has 3 channels"),
    ],
)
def test_a_recording_with_no_whole_program_says_why(sound, reason):
    with pytest.raises(FileError, match=reason):
        open_program(record(sound()))


def test_a_recording_of_over_two_hours_is_refused():
    with soundfile.SoundFile("long.wav", "w", 6000, 1, "PCM_U8") as file:
        for _ in range(121):
            file.write(np.zeros(6000 * 60, np.int16))
    with pytest.raises(FileError, match="plays for over 2 hours"):
        open_program(Path("long.wav"))


@settings(max_examples=40)
@given(st.dictionaries(st.integers(12, 60), st.integers(0, 255), max_size=4), st.integers(12, 9999))
def test_a_mangled_recording_gives_a_plain_error(changes, length):
    data = bytearray(record(tape()[:5000]).read_bytes())
    for place, byte in changes.items():
        data[place] = byte
    Path("tape.wav").write_bytes(data[:length])
    with pytest.raises(FileError, match=r"tape\.wav"):
        open_program(Path("tape.wav"))


@pytest.mark.filterwarnings("error")
def test_a_chunk_of_an_impossible_size_gives_only_a_plain_error():
    data = bytearray(record(GAP, format="RF64").read_bytes())
    data[28:36] = (2**63).to_bytes(8, "little")
    Path("tape.raw").write_bytes(data)
    with pytest.raises(FileError, match=r"tape\.raw"):
        open_program(Path("tape.raw"))


def test_memory_does_not_grow_with_a_tapes_length():
    peaks = []
    for copies in (1, 5):
        path = record(*[tape()] * copies)
        tracemalloc.start()
        assert len(read_tape(path)) == copies
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


def test_a_side_lists_its_programs_and_one_is_chosen_by_number(cli):
    assert "--program: 1 0:04 FIRST; 2 0:17 (2 lines)" in cli("basic", side(), "--json").err
    assert "TWO" in words(cli("basic", "tape.wav", "--program", 2, "--json").json["screen"])
    assert "has no program '3'" in cli("basic", "tape.wav", "--program", 3, "--json").err


def test_a_program_that_was_recorded_over_does_not_hide_the_next(cli):
    path = record(tape()[: copy_of(2, 1).start], tape('10 PRINT "NEW"'))
    assert "1 0:04 (damaged); 2 0:09 (1 line)" in cli("basic", path, "--json").err


def test_old_cs1_asks_as_the_console_does_and_reads_any_program_of_the_side():
    console = Console(Basic.load(side(), program="1"))
    console.type("OLD CS1.2\n\n\n\n")
    assert [row.strip() for row in console.text()[-17:-1] if row.strip()] == [
        ">OLD CS1.2",
        *("* REWIND CASSETTE TAPE   CS1", "THEN PRESS ENTER"),
        *("* PRESS CASSETTE PLAY    CS1", "THEN PRESS ENTER"),
        *("* READING", "any key skips the wait", "* DATA OK"),
        *("* PRESS CASSETTE STOP    CS1", "THEN PRESS ENTER"),
    ]
    console.type("RUN\n")
    assert "RUN TWO" in words(console.text())


def test_how_saving_looks(golden_frame):
    console = Console(Basic.parse("10 PRINT 7"))
    console.type("SIZE\nSAVE CS1\n\n\n\n")
    golden_frame(console, path=Path(__file__).parents[1] / "golden/basic-cassette.png")


def test_the_tape_is_heard_for_as_long_as_it_plays(cli):
    cli("basic", "--type", r"10 PRINT 7\nSAVE CS1\n\n\n", "--wav", "heard.wav")
    assert listing_on(Path("heard.wav")) == "10 PRINT 7\n"


def test_a_key_cuts_the_wait_short_and_answers_nothing():
    console = Console(Basic.load(record(tape())))
    console.type("OLD CS1\n\n")
    console.hold("ENTER")
    console.step(200)
    console.release("ENTER")
    assert words(console.text()).endswith("* READING any key skips the wait")
    console.hold("ENTER")
    console.step(10)
    assert words(console.text()).endswith("DATA OK * PRESS CASSETTE STOP CS1 THEN PRESS ENTER")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("OLD CS1\n\n\n\n", "* THERE IS NO TAPE. DROP A RECORDING ON THE WINDOW"),
        ("OLD CS1\nE", "* I/O ERROR 56"),
        ("OLD CS1.4\n", "* THE TAPE HAS NO PROGRAM 4"),
        ("OLD CS2\n", "* I/O ERROR 53"),
        ("SAVE CS1\n\nE", "* I/O ERROR 66"),
    ],
)
def test_a_tape_that_fails_leaves_the_program(typed, error):
    console = Console(Basic.parse("10 PRINT 7"))
    console.type(typed)
    assert console.error == error
    console.type("LIST\n")
    assert "10 PRINT 7" in words(console.text())


def test_old_cs1_names_a_bad_record():
    bad = tape()
    bad[copy_of(2, 1)] = bad[copy_of(2, 2)] = 0
    console = Console(Basic.load(record(tape("10 END"), bad), program="1"))
    console.type("OLD CS1.2\n\n\n\n")
    assert "* ERROR DETECTED IN DATA" in words(console.text())
    assert console.error == "* THE PROGRAM IS DAMAGED: RECORD 2 OF 5 IS BAD IN BOTH COPIES"


def test_each_save_makes_a_new_tape_and_a_later_window_reads_the_last(prompt, data):
    console = prompt("10 PRINT 7\nSAVE CS1\n\n\n\nN10 PRINT 8\nSAVE CS1\n\n\n\nY\n\n\n")
    assert "* CHECKING any key skips the wait * DATA OK" in words(console.text())
    assert "TAPE2.WAV" in words(console.text()).replace(" ", "")
    console.type("NEW\n")
    assert listing_on(data / "programs/TAPE1.WAV") == "10 PRINT 7\n"
    assert "10 PRINT 8" in words(prompt("OLD CS1\n\n\n\nLIST\n").text())
    assert "10 PRINT 7" in words(prompt("OLD TAPE1\nLIST\n").text())


@pytest.mark.parametrize("oldest_first", [(9, 10), (2, 3, 1)])
def test_a_later_window_reads_the_newest_tape_whatever_its_name(prompt, data, oldest_first):
    (data / "programs").mkdir()
    for day, number in enumerate(oldest_first, 1):
        path = record(tape(f"10 PRINT {number}"), name=data / f"programs/TAPE{number}.WAV")
        os.utime(path, (day * 86_400,) * 2)
    assert f"10 PRINT {oldest_first[-1]} " in words(prompt("OLD CS1\n\n\n\nLIST\n").text())


def test_old_cs1_leaves_what_was_typed_as_a_draft(prompt, data):
    prompt("10 PRINT 7\nSAVE CS1\n\n\n\nN10 PRINT 8\nOLD CS1\n\n\n\n20 END\n")
    assert (data / "programs/UNSAVED1.BAS").read_text() == "10 PRINT 8\n"


def test_a_folder_that_cannot_be_written_says_so(cli, data):
    (data / "programs").write_text("in the way")
    Path("a.bas").write_text("10 END")
    outcome = cli("basic", "a.bas", "--type", r"SAVE CS1\n\n\n", "--json", "--data-dir", data)
    assert outcome.json["error"].startswith("* CANNOT SAVE: ")


def test_a_replay_has_the_same_tapes_and_writes_none(cli, data):
    (data / "programs").mkdir()
    old_tape = record(tape("10 PRINT 7"), name=data / "programs/TAPE1.WAV")
    typed = r"OLD CS1\n\n\n\nSAVE CS1\n\n\n\nNLIST\n"
    outputs = ("--data-dir", data, "--json", "--wav")
    played = cli("basic", "--type", typed, "--record", "play.txt", *outputs, "played.wav").json
    assert "10 PRINT 7" in words(played["screen"])
    old_tape.unlink()
    (data / "programs/TAPE2.WAV").unlink()
    assert cli("basic", "--replay", "play.txt", *outputs, "again.wav").json == played
    assert Path("again.wav").read_bytes() == Path("played.wav").read_bytes()
    assert list((data / "programs").iterdir()) == []


def test_soundfile_is_loaded_only_for_a_tape(data):
    code = (
        "import sys; from ti99roll import Console, DiceGames;"
        f"Console(DiceGames(data_dir={str(data)!r})).press('SPACE B');"
        "sys.exit('soundfile' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_run_stops_at_a_tape_with_several_programs(prompt, data):
    (data / "programs").mkdir()
    side().rename(data / "programs/SIDE.WAV")
    screen = words(prompt('10 PRINT 6*7\nRUN "SIDE"\n').text())
    assert screen.rstrip(" >").endswith("type OLD CS1.2")


def test_a_new_tape_takes_no_name_that_a_listing_has(prompt, data):
    (data / "programs").mkdir()
    (data / "programs/tape2.txt").write_text("10 END")
    prompt("10 END\nSAVE TAPE1\nSAVE CS1\n\n\n")
    assert [path.name for path in (data / "programs").glob("*.WAV")] == ["TAPE3.WAV"]
