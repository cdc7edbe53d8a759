"""CALL SOUND, CALL SAY and the console's own beeps."""

import re
from collections.abc import Sequence

from ti99roll.basic.effects.clock import Clock, Waits
from ti99roll.basic.errors import bad_value
from ti99roll.basic.values import LONGEST_TEXT, whole_argument
from ti99roll.machine.cartridge import PrivateHardware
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

_FRAMES_A_SECOND = 60  # the console counts so on PAL too, where a sound therefore lasts longer
_SPEECH_MARK = "\x60\0"  # a string of speech data starts with this, and then has its length


class Sounds:
    """Plays a program's sounds and speech, and makes the program wait for them where it must."""

    def __init__(self, hardware: PrivateHardware, clock: Clock) -> None:
        self._player, self._speech, self._clock = hardware.sound, hardware.speech, clock
        self._ends = 0.0  # the frame in which the last sound ends

    def sound(self, duration: float, *voices: float) -> Waits:
        """Start a sound. A positive duration first waits for the last one to end."""
        milliseconds = whole_argument("SOUND", "the duration", duration, (1, 4250), (-4250, -1))
        data = _chip_bytes(voices)
        frames = max(round(abs(milliseconds) * _FRAMES_A_SECOND / 1000), 1)
        if milliseconds > 0 and self._ends > self._clock.now:
            yield self._clock.time_of_frames(self._ends - self._clock.now)
        self._player.play([SoundStep(data, max(round(frames / self._clock.speed), 1))])
        self._ends = self._clock.now + frames

    def signal(self, sound: SoundList) -> None:
        """Play one of the console's own sounds, which cuts the program's off."""
        self._player.play(sound)
        self._ends = 0

    def say(self, *phrases: str) -> Waits:
        """Speak words, or strings of speech data, and wait until they have been said."""
        words, pieces = [], []
        for phrase in phrases:
            if phrase.startswith(_SPEECH_MARK):
                pieces += _split_speech_data(phrase)
            elif known := _known_words(phrase):
                words.append(known)
                pieces += coded(known)
        if pieces:
            self._speech.cut_off()  # at a high speed, the last words may not be over yet
            self._speech.say(" ".join(words), pieces)
            yield self._clock.time_of_frames(self._speech.seconds_left * self._clock.frame_rate)


def speech_data(word: str) -> str:
    """CALL SPGET: a word's bytes for the speech chip, as a string that CALL SAY can speak."""
    pieces = coded(_known_words(word))
    data = pieces[0][: LONGEST_TEXT - len(_SPEECH_MARK) - 1] if pieces else b""
    return _SPEECH_MARK + chr(len(data)) + data.decode("latin-1")


def _split_speech_data(text: str) -> list[bytes]:
    pieces, start = [], len(_SPEECH_MARK) + 1
    while text.startswith(_SPEECH_MARK) and len(text) > start:
        end = start + ord(text[start - 1])
        pieces.append(text[start:end].encode("latin-1"))
        text = text[end:]
    return pieces


def _known_words(phrase: str) -> str:
    """The words of a phrase that are in the vocabulary. Digits are read out one by one."""
    words = re.findall(r"[a-z]+|[0-9,.:]", phrase.lower())
    return " ".join(entries(" ".join(words), skips_unknown=True))


def _chip_bytes(voices: Sequence[float]) -> bytes:
    if not voices or len(voices) % 2:
        raise bad_value("SOUND", "the rest", voices, "pairs of a frequency and a volume")
    data, tones, noises = MUTE, [0, 1, 2], [NOISE]
    for frequency, volume in zip(voices[::2], voices[1::2], strict=True):
        hertz = whole_argument("SOUND", "the frequency", frequency, (110, 44_733), (-8, -1))
        free = tones if hertz > 0 else noises
        if not free:
            raise bad_value("SOUND", "the voices", voices[::2], "at most three tones and a noise")
        channel = free.pop(0)
        data += set_pitch(channel, hertz) if hertz > 0 else set_noise(-hertz - 1)
        data += set_attenuation(
            channel, whole_argument("SOUND", "the volume", volume, (0, 30)) // 2
        )
    return data
