import numpy as np
import pygame
import pytest

from ti99roll.console.sound import SoundStep, synthesise
from ti99roll.desktop.speaker import Speaker
from ti99roll.screens import sounds


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples, 4 * rate)).argmax() / 4


def play(hexadecimal, frames=60):
    return synthesise((SoundStep(bytes.fromhex(hexadecimal), frames),), 44_100, 60)


@pytest.mark.parametrize(("sound", "hertz"), [(sounds.BEEP, 1398.3), (sounds.HONK, 218.5)])
def test_the_consoles_two_sounds(sound, hertz):
    samples = synthesise(sound, 44_100, 59.92)
    assert pitch(samples, 44_100) == pytest.approx(hertz, abs=0.5)
    assert len(samples) / 44_100 == pytest.approx(0.167, abs=0.001)


def test_each_attenuation_step_is_two_decibels_and_15_is_silent():
    peaks = [play(f"A0 20 B{step:X}").max() for step in range(16)]
    assert peaks[:15] == pytest.approx([8191 * 10 ** (-step / 10) for step in range(15)], abs=2)
    assert peaks[15] == 0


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
    assert np.abs(synthesise(pieces, 44_100, 60) - play("80 05 92")).max() <= 1


def test_a_mixer_that_opens_at_48_khz_stereo_keeps_the_pitch():
    pygame.mixer.quit()
    pygame.mixer.init(48_000, -16, 2)
    try:
        Speaker().play(sounds.BEEP, 59.92, 1.0)
        samples = pygame.sndarray.array(pygame.mixer.Channel(0).get_sound())
    finally:
        pygame.mixer.quit()
    assert samples.shape[1] == 2
    assert pitch(samples[:, 1], 48_000) == pytest.approx(1398.3, abs=0.5)


def heard(driver, keys):
    played = []
    for key in keys.split():
        driver.press(key, wait=False)
        played.append(driver.machine.take_sound())
        while driver.machine.busy:
            played.append(driver.frames(1).machine.take_sound())
    return list(filter(None, played))


def test_the_game_sounds_its_moments(start):
    assert start().machine.take_sound() == sounds.title_tune()
    game = start("--game roll-five --dice '12345 66666'")
    assert heard(game, "SPACE") == [sounds.rattle()]
    assert heard(game, "E E ENTER") == [sounds.yahtzee_tune(), sounds.rattle()]
    assert heard(game, "ENTER " * 12)[-2:] == [sounds.BEEP, sounds.winning_tune()]
