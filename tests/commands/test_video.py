"""`--video` writes an MP4 that a browser can play, with its sound in step."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import wave
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from ti99roll.machine.video import VideoRecorder

# Each key turns the screen white and beeps, and then turns it black again.
BEEPS = """10 CALL SCREEN(2)
20 CALL KEY(0,K,S):: IF S<1 THEN 20
30 FOR I=1 TO 3 :: CALL SOUND(-100,880,0):: CALL SCREEN(16)
40 FOR J=1 TO 60 :: NEXT J :: CALL SCREEN(2):: FOR J=1 TO 300 :: NEXT J :: NEXT I :: GOTO 20
"""
SPRITE = "10 CALL SPRITE(#1,42,2,90,90,0,32)\n20 CALL KEY(0,K,S):: GOTO 20\n"


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    Path("beeps.bas").write_text(BEEPS)
    Path("sprite.bas").write_text(SPRITE)


def pictures():
    with av.open("a.mp4") as file:
        yield from file.decode(video=0)


def sound():
    with av.open("a.mp4") as file:
        pieces = list(file.decode(audio=0))
    assert pieces[0].time == 0
    return np.concatenate([piece.to_ndarray()[0] for piece in pieces])


def beginnings(times, gap):
    return times[np.diff(times, prepend=-gap - 1) > gap]


def test_it_is_what_browsers_play_and_leaves_nothing_behind(cli):
    assert cli("run", "--game", "yahtzee", "--video", "a.mp4").status == 0
    with av.open("a.mp4") as file:
        video, audio = (stream.codec_context for stream in file.streams)
        assert (video.name, video.pix_fmt, audio.name) == ("h264", "yuv420p", "aac")
        assert (video.width, video.height) == (960, 720)
    data = Path("a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")  # so it plays while it loads
    assert list(Path("temporary").iterdir()) == []


@pytest.mark.parametrize(
    "words", ["", "--tube", "--standard pal --overscan on", "--glass flat", "--keys CTRL+T"]
)
def test_its_last_picture_is_the_windows(cli, words):
    cli("run", "--game", "poker", *words.split(), "--video", "a.mp4", "--png", "a.png")
    *_, last = pictures()
    wanted = np.asarray(Image.open("a.png"), int)
    height, width, _ = wanted.shape
    shown = last.to_ndarray(format="rgb24")[(720 - height) // 2 :, (960 - width) // 2 :]
    assert np.abs(shown[:height, :width] - wanted).mean() < 6  # the tube itself makes over 20


@pytest.mark.parametrize(("standard", "rate"), [("ntsc", 59.92), ("pal", 50.16)])
def test_a_moving_sprite_has_every_frame(cli, standard, rate):
    cli("basic", "sprite.bas", "--standard", standard, "--frames", 40, "--video", "a.mp4")
    times = [picture.time for picture in pictures()][-40:]
    assert np.diff(times) == pytest.approx(1 / rate, abs=1e-4)


@pytest.mark.parametrize("keys", ["A B", "CTRL+P A B", "A CTRL+P CTRL+O B"])
def test_each_beep_comes_with_its_flash(cli, keys):
    cli("basic", "beeps.bas", "--keys", keys, "--video", "a.mp4")
    white = [each.time for each in pictures() if each.to_ndarray()[360, 480] > 225]
    flashes = beginnings(np.array(white), gap=0.7)
    beeps = beginnings(np.flatnonzero(np.abs(sound()) > 0.03) / 44_100, gap=0.5)
    assert len(flashes) == len(beeps) == 6
    assert flashes - beeps == pytest.approx(0.04, abs=0.04)  # CALL SCREEN is the next statement


def test_it_has_the_sound_and_the_length_of_the_wav(cli):
    words = "run --game yahtzee --seed 1 --speech all --keys SPACE --wav a.wav --video a.mp4"
    cli(*words.split())
    with wave.open("a.wav") as file:
        wanted = np.frombuffer(file.readframes(file.getnframes()), np.int16)
    assert np.corrcoef(sound()[: len(wanted)], wanted)[0, 1] > 0.95
    with av.open("a.mp4") as file:
        lengths = [float(stream.duration * stream.time_base) for stream in file.streams]
    assert lengths == pytest.approx([len(wanted) / 44_100] * 2, abs=0.04)


def test_without_the_extra_it_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "ti99roll.machine.video", raising=False)
    outcome = cli("basic", "beeps.bas", "--video", "a.mp4", "--png", "a.png")
    assert outcome.status == 2
    assert 'pip install ".[video]"' in outcome.err
    assert list(Path().glob("a.*")) == []


@pytest.mark.parametrize(
    ("words", "news"), [("--frames 150", "Running:  "), ("--keys A", "Running: 0:02 played")]
)
def test_a_terminal_is_shown_the_progress(cli, capsys, monkeypatch, words, news):
    words = ("basic", "beeps.bas", *words.split(), "--video", "a.mp4")
    assert cli(*words).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    printed = cli(*words).err
    assert news in printed
    assert printed.split("\r")[-2].isspace()


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's shell and limits")
def test_a_full_disk_gets_a_message():
    python = f'"{sys.executable}" -B'  # or it would leave bytecode that the limit has cut short
    command = f"{python} -m ti99roll basic sprite.bas --tube --frames 600 --video a.mp4"
    environment = os.environ | {"TMPDIR": "temporary"}
    outcome = subprocess.run(
        ["sh", "-c", f"ulimit -f 20; {command}"], capture_output=True, env=environment, timeout=120
    )
    assert (outcome.returncode, outcome.stderr.count(b"\n")) == (2, 1)
    assert b"temporary folder" in outcome.stderr
    assert [*Path().glob("a.*"), *Path("temporary").iterdir()] == []


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it")
def test_being_terminated_leaves_nothing_behind():
    words = ["basic", "sprite.bas", "--frames", "999999", "--video", "a.mp4"]
    environment = os.environ | {"TMPDIR": tempfile.tempdir}
    with subprocess.Popen([sys.executable, "-m", "ti99roll", *words], env=environment) as process:
        while process.poll() is None and not list(Path("temporary").glob("*/video.mp4")):
            time.sleep(0.05)
        process.terminate()
    assert process.returncode
    assert list(Path("temporary").iterdir()) == []


def test_a_kill_that_the_encoder_swallows_still_ends_the_run(cli, monkeypatch):
    def swallow_a_kill(*_):
        with suppress(SystemExit):
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(VideoRecorder, "record", swallow_a_kill)
    outcome = cli("basic", "sprite.bas", "--frames", 60, "--video", "a.mp4")
    assert outcome.status == 128 + signal.SIGTERM
    assert [*Path().glob("a.*"), *Path("temporary").iterdir()] == []
