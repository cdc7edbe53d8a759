"""CALL SOUND and CALL SAY."""

import re
from collections.abc import Sequence

from ti99roll.basic.effects.clock import Clock, Waits
from ti99roll.basic.errors import bad_value
from ti99roll.basic.values import whole
from ti99roll.machine.cartridge import Hardware
from ti99roll.machine.chips.sound import (
    MUTE,
    NOISE,
    SoundList,
    SoundStep,
    set_attenuation,
    set_noise,
    set_pitch,
)
from ti99roll.machine.chips.vocabulary import coded, entries

_FRAMES_A_SECOND = 60


class Sounder:
    def __init__(self, hardware: Hardware, clock: Clock) -> None:
        self._player, self._speech, self._clock = hardware.sound, hardware.speech, clock
        self._ends = 0.0

    def sound(self, duration: float, *voices: float) -> Waits:
        milliseconds = whole("SOUND", "the duration", duration, (1, 4250), (-4250, -1))
        data = _chip_bytes(voices)
        frames = max(round(abs(milliseconds) * _FRAMES_A_SECOND / 1000), 1)
        if milliseconds > 0:
            yield max(self._ends - self._clock.now, 0)
        self._player.play([SoundStep(data, max(round(frames / self._clock.speed), 1))])
        self._ends = self._clock.now + frames

    def run_down(self, frames: float) -> None:
        self._ends -= frames

    def signal(self, sound: SoundList) -> None:
        """One of the console's own, which cuts the program's off."""
        self._player.play(sound)
        self._ends = 0

    def say(self, *phrases: str) -> Waits:
        """Digits are read out one by one, and a word that we lack is left out."""
        words = re.findall(r"[a-z]+|[0-9,.:]", " ".join(phrases).lower())
        if said := " ".join(entries(" ".join(words), skips_unknown=True)):
            self._speech.cut_off()  # which only a hurried console has need of
            self._speech.say(said, coded(said))
            yield self._speech.seconds_left * _FRAMES_A_SECOND


def _chip_bytes(voices: Sequence[float]) -> bytes:
    if not voices or len(voices) % 2:
        raise bad_value("SOUND", "the rest", voices, "pairs of a frequency and a volume")
    data, tones, noises = MUTE, [0, 1, 2], [NOISE]
    for frequency, volume in zip(voices[::2], voices[1::2], strict=True):
        hertz = whole("SOUND", "the frequency", frequency, (110, 44_733), (-8, -1))
        free = tones if hertz > 0 else noises
        if not free:
            raise bad_value("SOUND", "the voices", voices[::2], "at most three tones and a noise")
        channel = free.pop(0)
        data += set_pitch(channel, hertz) if hertz > 0 else set_noise(-hertz - 1)
        data += set_attenuation(channel, whole("SOUND", "the volume", volume, (0, 30)) // 2)
    return data
