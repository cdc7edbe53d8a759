import sys
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from ears import heard, listen, pitch
from ti99roll.dice.screens import sounds
from ti99roll.machine.chips.sound import TONE_CLOCK, SoundStep, synthesise
from ti99roll.machine.chips.speech import SpeechPlayer
from ti99roll.machine.desktop.speaker import Speaker
from ti99roll.machine.recorders import SoundRecorder, WavFile


def play(hexadecimal, frames=60):
    return synthesise((SoundStep(bytes.fromhex(hexadecimal), frames),), 44_100, 60)


@pytest.mark.parametrize(("sound", "hertz"), [(sounds.BEEP, 1398.3), (sounds.HONK, 218.5)])
def test_the_consoles_two_sounds(sound, hertz):
    samples = synthesise(sound, 44_100, 59.92)
    assert pitch(samples, 44_100) == pytest.approx(hertz, abs=0.5)
    assert len(samples) / 44_100 == pytest.approx(0.167, abs=0.001)


def test_each_attenuation_step_is_two_decibels_and_15_is_silent():
    peaks = [play(f"A0 20 B{step:X}").max() for step in range(16)]
    assert peaks[:15] == pytest.approx([8191 * 10 ** (-step / 10) for step in range(15)], 0.03)
    assert peaks[15] == 0


@pytest.mark.parametrize("rate", [8000, 22_050, 44_100, 48_000, 96_000])
@pytest.mark.parametrize(("voice", "steps_a_cycle"), [("D0", 1), ("E3 F0", 15)])
def test_no_tone_folds_back_into_hearing(rate, voice, steps_a_cycle):
    def spectrum(divider):
        data = bytes([0xC0 | divider & 15, divider >> 4]) + bytes.fromhex(voice)
        samples = synthesise((SoundStep(data, 60),), rate, 60)
        return np.abs(np.fft.rfft(samples * np.blackman(rate)))  # a hertz to each place

    note = spectrum(254 // steps_a_cycle).max()
    for divider in (*range(1, 20), 37, 100):
        levels, hertz = spectrum(divider), TONE_CLOCK / divider / steps_a_cycle
        places = np.arange(len(levels))
        is_stray = np.abs(places - np.maximum(np.round(places / hertz), 1) * hertz) > 4
        assert levels[is_stray].max() < note / 100, divider


def test_a_tone_above_hearing_is_silent():
    assert not play("83 00 90").any()


def test_a_divider_of_zero_is_1024():
    assert pitch(play("C0 00 D0"), 44_100) == pytest.approx(109.2, abs=0.3)


def test_periodic_noise_is_one_pulse_in_15_and_can_follow_the_third_tone():
    assert pitch(play("E0 F0"), 44_100) == pytest.approx(6991 / 15, abs=0.5)
    assert pitch(play("C0 05 E3 F0"), 44_100) == pytest.approx(1398.3 / 15, abs=0.5)


def test_white_noise_has_no_pitch():
    power = np.abs(np.fft.rfft(play("E4 F0"))) ** 2
    assert power.max() < 0.01 * power.sum()


def test_a_tone_made_of_short_steps_is_unbroken():
    pieces = (SoundStep(bytes.fromhex("80 05 92"), 1),) * 60
    assert np.abs(synthesise(pieces, 44_100, 60) - play("80 05 92")).max() <= 10


def test_pygame_is_never_left_to_free_a_sound():
    """It can do so twice, when its audio thread ends one at that moment."""
    try:
        speaker = Speaker()
        speaker.play(np.ones(44_100, np.int16))
        first = pygame.mixer.Channel(0).get_sound()
        speaker.play(np.ones(44_100, np.int16))
        unheld = pygame.mixer.Sound(buffer=bytes(4))
        assert sys.getrefcount(first) > sys.getrefcount(unheld)
    finally:
        pygame.mixer.quit()


def test_speech_that_was_queued_just_too_late_is_started(monkeypatch):
    played = []
    stranded = SimpleNamespace(
        get_sound=lambda: None, get_queue=lambda: "piece", play=played.append
    )
    monkeypatch.setattr(pygame.mixer, "Channel", lambda number: stranded)
    try:
        Speaker().speak(SpeechPlayer(keeps_words=False), 1)
    finally:
        pygame.mixer.quit()
    assert played == ["piece"]


def test_a_mixer_that_opens_at_48_khz_stereo_keeps_the_pitch():
    pygame.mixer.quit()
    pygame.mixer.init(48_000, -16, 2)
    try:
        speaker = Speaker()
        speaker.play(synthesise(sounds.BEEP, speaker.sample_rate, 59.92))
        samples = pygame.sndarray.array(pygame.mixer.Channel(0).get_sound())
    finally:
        pygame.mixer.quit()
    assert samples.shape[1] == 2
    assert pitch(samples[:, 1], 48_000) == pytest.approx(1398.3, abs=0.5)


def test_the_game_sounds_its_moments(start):
    assert heard(start(wait=False), "") == ["title"]
    game = start("--game roll-five --dice '12245 66666'")
    assert heard(game, "") == ["rattle"]
    assert heard(game, "1 0 SPACE Q") == ["hold", "release", "rattle", "yahtzee", "honk"]
    assert heard(game, "E E ENTER")[:2] == ["count and chords", "rattle"]


def test_the_bonus_has_its_tune(start):
    game = start("--game roll-five --dice '11123 22213 33312 44412 55512 66612'")
    assert heard(game, "ENTER " * 6).count("bonus") == 1


@pytest.fixture
def record(cli, tmp_path, data):
    def run(*words):
        assert cli("run", *words, "--wav", tmp_path / "run.wav", "--data-dir", data) == (0, "", "")
        return listen(tmp_path / "run.wav")

    return run


@pytest.mark.parametrize(("standard", "seconds"), [("ntsc", 0.167), ("pal", 0.199)])
def test_a_recorded_honk_has_its_pitch_and_length(record, standard, seconds):
    samples, rate = record("--game", "yahtzee", "--keys", "Q", "--standard", standard)
    first, *_, last = np.flatnonzero(samples)
    assert (last - first) / rate == pytest.approx(seconds, abs=0.001)
    assert pitch(samples[first:last], rate) == pytest.approx(218.5, abs=0.5)


def test_the_recording_of_the_title_has_its_tune_and_then_the_beep(record):
    samples, rate = record("--keys", "SPACE")
    last = np.flatnonzero(samples)[-1]
    assert pitch(samples[: rate // 10], rate) == pytest.approx(659.3, abs=2)  # E5
    assert pitch(samples[last - rate // 6 : last], rate) == pytest.approx(1398.3, abs=0.5)


def test_mute_is_silent_and_cuts_a_sound_off(record, start):
    assert not record("--mute", "--keys", "SPACE 1 1 ENTER SPACE")[0].any()
    assert not record("--game", "yahtzee", "--keys", "CTRL+M ENTER Q")[0].any()
    assert record("--game", "yahtzee", "--mute", "--keys", "CTRL+M Q")[0].any()
    title = start(wait=False)
    assert title.machine.take_tune().samples(44_100).any()
    assert title.press("CTRL+M", wait=False).machine.take_tune().samples(44_100).size == 0


def test_the_volume_sets_the_loudness(record, data):
    peaks = []
    for volume in (10, 5, 0):
        (data / "settings.toml").write_text(f"volume = {volume}")
        peaks.append(record("--game", "yahtzee", "--keys", "Q")[0].max())
    assert peaks == pytest.approx([8191, 8191 / 4, 0], 0.03)


def test_a_long_recording_is_not_held_in_memory(start):
    wav = WavFile()
    recorder, machine = SoundRecorder([wav.hear]), start().machine
    tracemalloc.start()
    for _ in range(300):
        recorder.record(machine, seconds=1)
    recorder.finish()
    wav.finish()
    size = sum(map(len, wav.pieces()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size / 4
