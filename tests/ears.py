"""Listens to the samples that the machine gives out."""

import wave

import numpy as np

from ti99roll.dice.screens import sounds
from ti99roll.machine.chips.sound import synthesise

RATE = 8000
KNOWN = {
    "beep": sounds.BEEP,
    "honk": sounds.HONK,
    "hold": sounds.click(up=True),
    "release": sounds.click(up=False),
    "rattle": sounds.rattle(),
    "title": sounds.title_tune(),
    "yahtzee": sounds.yahtzee_tune(),
    "bonus": sounds.bonus_tune(),
    "win": sounds.winning_tune(),
    "lead": sounds.lead_tune(),
    "sigh": sounds.sigh(),
    "drums": sounds.drum_roll(),
    "small straight": sounds.hand_tune("small_straight", is_great=False),
    "large straight": sounds.hand_tune("large_straight", is_great=True),
    "full house": sounds.hand_tune("full_house", is_great=False),
    "full house and fanfare": sounds.hand_tune("full_house", is_great=True),
    **{f"count {points}": sounds.counting(points) for points in range(0, 31, 5)},
    "count and chords": sounds.counting(50, is_great=True),
}


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples, 4 * rate)).argmax() / 4


def listen(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth()) == (1, 2)
        return np.frombuffer(file.readframes(file.getnframes()), np.int16), file.getframerate()


def new_sounds(machine):
    """The name of the sound that has just begun, in a list that is empty if none has."""
    tune = machine.take_tune()
    if not tune or not (samples := tune.samples(RATE)).size:
        return []
    for name, sound in KNOWN.items():
        full = synthesise(sound, RATE, machine.tuning.standard.frame_rate)
        if np.array_equal(samples, (full * machine.knobs.loudness).astype(np.int16)):
            return [name]
    return ["unknown"]


def heard(driver, keys):
    names = new_sounds(driver.machine) if not keys else []
    for key in keys.split():
        names += new_sounds(driver.press(key, wait=False).machine)
        while driver.machine.busy:
            names += new_sounds(driver.frames(1).machine)
    return names


def honks(driver):
    return new_sounds(driver.machine) == ["honk"]
