"""The cartridge's sounds, as lists of bytes for the sound chip. The tunes are our own."""

from functools import cache

from ti99roll.machine.chips import sound
from ti99roll.machine.chips.sound import (
    NOISE,
    SILENT,
    SoundList,
    SoundStep,
    set_attenuation,
    set_noise,
    set_pitch,
)
from ti99roll.system.assets import asset_text

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_SCALE = ("C5", "D5", "E5", "F5", "G5", "A5", "B5", "C6")
_HAND_NOTES = {
    "small_straight": "C5 D5 E5 F5",
    "large_straight": "C5 D5 E5 F5 G5",
    "straight_flush": "C5 D5 E5 F5 G5",
    "four_kind": "G5 G5 G5 G5",
    "full_house": "E5 E5 E5 A5 A5",
}
_VOICES, _FADED = 3, 99

FRAMES_A_DIE = 4  # as a hand lights up
BEEP, HONK = sound.BEEP, sound.HONK


def _pitch(channel: int, note: str) -> bytes:
    semitones = _SEMITONES[note[0]] + ("#" in note) - ("b" in note) + 12 * (int(note[-1]) - 4)
    return set_pitch(channel, 440 * 2 ** (semitones / 12))


@cache
def _tune(beat: int, *voices: str) -> SoundList:
    """Make a tune. A voice has a word for each beat of so many frames.

    The word is a note such as F#4, or - to hold the last, or . to rest.
    """
    steps, ages = [], [_FADED] * len(voices)
    for words in zip(*map(str.split, voices), strict=True):
        for frame in range(beat):
            data = b""
            for channel, word in enumerate(words):
                if word == ".":
                    ages[channel] = _FADED
                elif word != "-" and not frame:
                    data += _pitch(channel, word)
                    ages[channel] = 0
                data += set_attenuation(channel, 2 + 2 * channel + ages[channel] // 4)
                ages[channel] += 1
            steps.append(SoundStep(data, 1))
    return tuple(steps)


@cache
def _written_tune(name: str) -> SoundList:
    """Read a tune from `assets/tunes`: its beat, and then blocks with a line for each voice."""
    lines = asset_text(f"tunes/{name}.txt").replace("|", " ").splitlines()
    heading, *staves = [line for line in lines if line.strip() and not line.startswith("#")]
    voices = (" ".join(staves[voice::_VOICES]) for voice in range(_VOICES))
    return _tune(int(heading.removeprefix("beat")), *voices)


def click(up: bool) -> SoundList:
    return _tune(2, "A5" if up else "D5")


def title_tune() -> SoundList:
    return _written_tune("title")


def yahtzee_tune() -> SoundList:
    return _tune(
        5,
        "C5 E5 G5 D5 F5 A5 E5 G5 B5 C6 - - - - - -",
        "-  -  -  -  -  -  -  -  -  G5 - - - - - -",
        "C4 -  -  D4 -  -  G3 -  -  E4 - - - - - -",
    )


def bonus_tune() -> SoundList:
    return _tune(5, "E5 G5 E5 C6 - - - -", "C5 E5 C5 G5 - - - -")


def hand_tune(box: str, is_great: bool) -> SoundList:
    """Play a note for each die as it lights up. A great hand goes on to a fanfare."""
    notes = _HAND_NOTES.get(box, "C5 E5 G5 E5 G5")
    ending = "- G5 - C6 - G5 C6 E6 - - - - - -" if is_great else "- - -"
    below = "- E5 - E5 - E5 G5 C6 - - - - - -" if is_great else "- - -"
    return _tune(FRAMES_A_DIE, f"{notes} {ending}", "- " * len(notes.split()) + below)


def counting(points: int, is_great: bool = False) -> SoundList:
    """Play a scale, which climbs further for more points. A great score ends in chords."""
    scale = _tune(2, " ".join(_SCALE[: min(2 + points // 5, len(_SCALE))]) + " - - -")
    if not is_great:
        return scale
    chords = ("G5 G5 C6 - E6 - - - - - -", "E5 E5 G5 - C6 - - - - - -", "C4 - E4 - C3 - - - - - -")
    return (*scale[:16], *_tune(5, *chords))


def badge_tune() -> SoundList:
    return _tune(
        5,
        "G4 C5 E5 G5 -  E5 G5 - A5 - B5 - C6 - - - - - - -",
        ".  .  .  E5 -  C5 E5 - F5 - F5 - E5 - - - - - - -",
        "C3 -  -  C4 -  -  C4 - F3 - G3 - C3 - - - - - - -",
    )


def lead_tune() -> SoundList:
    return _tune(4, "G4 C5 - G5 - - -", "- - - E5 - - -")


def sigh() -> SoundList:
    return _tune(9, "E4 D4 C4 B3 - - -")


def drum_roll() -> SoundList:
    """Roll a drum for eighty frames."""
    taps = (set_noise(5) + set_attenuation(NOISE, level) for level in (5, 9) * 20)
    return tuple(SoundStep(tap, 2) for tap in taps)


def winning_tune() -> SoundList:
    return _written_tune("podium")


@cache
def rattle() -> SoundList:
    """Rattle the dice for half a second, in clacks of noise that come more slowly and softly."""
    steps = []
    for clack, gap in enumerate((2, 3, 2, 3, 3, 4, 4, 5, 6)):
        white_noise = set_noise(4 + clack % 2)
        steps.append(SoundStep(white_noise + set_attenuation(NOISE, 1 + clack // 2), 1))
        steps.append(SoundStep(set_attenuation(NOISE, 8 + clack // 2), 1))
        steps.append(SoundStep(set_attenuation(NOISE, SILENT), gap - 2))
    return tuple(steps)
