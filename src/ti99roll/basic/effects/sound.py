"""CALL SOUND, CALL SAY, the sound of a tape and the console's own beeps."""

from collections.abc import Sequence

from ti99roll.basic.effects.clock import Clock, Waits
from ti99roll.basic.effects.keys import Keys
from ti99roll.basic.effects.phrases import bytes_of, entries_of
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
from ti99roll.machine.chips.speech import FRAME_SAMPLES, SPEECH_RATE
from ti99roll.system.tape_signal import BITS_A_SECOND, played

_FRAMES_A_SECOND = 60  # the console counts so on PAL too, where a sound therefore lasts longer
_FRAMES_BETWEEN_LOOKS = 10  # for a break, during speech
_SPEECH_MARK = "\x60\0"  # a string of speech data starts with this, and then has its length


class Sounds:
    """Plays a program's sounds and speech, and makes the program wait for them where it must."""

    def __init__(self, hardware: PrivateHardware, clock: Clock, keys: Keys) -> None:
        self._player, self._speech, self._clock = hardware.sound, hardware.speech, clock
        self._keys = keys
        self._chord, self._ends = MUTE, 0.0  # the last sound, and the frame in which it ends
        self._phrase: list[bytes] = []  # the last that was spoken
        self._seconds_unsaid = 0.0
        self._tape, self._tape_began = b"", 0.0  # the bytes that are being heard, and since when

    def sound(self, duration: float, *voices: float) -> Waits:
        """Start a sound. A positive duration first waits for the last one to end."""
        milliseconds = whole_argument("SOUND", "the duration", duration, (1, 4250), (-4250, -1))
        data = _chip_bytes(voices)
        frames = max(round(abs(milliseconds) * _FRAMES_A_SECOND / 1000), 1)
        if milliseconds > 0 and self._ends > self._clock.now:
            yield self._clock.time_of_frames(self._ends - self._clock.now)
        self._chord, self._ends = data, self._clock.now + frames
        self._play(frames)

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
            else:
                words += (entries := list(entries_of(phrase)))
                pieces += map(bytes_of, entries)
        if not pieces:
            return
        self._speech.cut_off()  # at a high speed, the last words may not be over yet
        self._speech.say(" ".join(words), pieces)
        self._phrase, frames = pieces, self._speech.seconds_left * self._clock.frame_rate
        while frames > 0 and not self._keys.wants_break:  # for spelling can take minutes
            yield self._clock.time_of_frames(min(frames, _FRAMES_BETWEEN_LOOKS))
            frames -= _FRAMES_BETWEEN_LOOKS
        if self._keys.wants_break or self._clock.is_hurrying:
            self._speech.cut_off()

    def play_tape(self, sent: bytes) -> Waits:
        """Let a tape's bytes be heard through the television, until they end or a key is struck."""
        self._tape, self._tape_began = sent, self._clock.now
        self._play_rest_of_tape()
        try:
            while self._bytes_heard < len(sent) and not self._keys.take_interruption():
                yield 1
        finally:
            self._tape = b""
            self._speech.cut_off()

    def silence(self) -> None:
        self.signal(())
        self._speech.cut_off()

    def pause(self) -> None:
        """Fall silent until `resume`. The clock must stand still meanwhile."""
        self._seconds_unsaid = self._speech.seconds_left
        self._player.play(())
        self._speech.cut_off()

    def resume(self) -> None:
        if self._ends > self._clock.now:
            self._play(self._ends - self._clock.now)
        if self._seconds_unsaid:
            self._speech.say_rest(self._phrase, self._seconds_unsaid)
        if self._tape:
            self._play_rest_of_tape()

    @property
    def _bytes_heard(self) -> float:
        return (self._clock.now - self._tape_began) / self._clock.frame_rate * BITS_A_SECOND / 8

    def _play_rest_of_tape(self) -> None:
        """A tape and speech both come in by the console's audio input."""
        rest = self._tape[int(self._bytes_heard) :]
        self._speech.cut_off()
        self._speech.queue([played(rest, SPEECH_RATE, FRAME_SAMPLES)])

    def _play(self, frames: float) -> None:
        length = max(round(frames / self._clock.present_speed), 1)
        self._player.play([SoundStep(self._chord, length)])


def speech_data(word: str) -> str:
    """CALL SPGET: a word's bytes for the speech chip, as a string that CALL SAY can speak."""
    data = bytes_of(next(entries_of(word), "uhoh"))[: LONGEST_TEXT - len(_SPEECH_MARK) - 1]
    return _SPEECH_MARK + chr(len(data)) + data.decode("latin-1")


def _split_speech_data(text: str) -> list[bytes]:
    pieces, start = [], len(_SPEECH_MARK) + 1
    while text.startswith(_SPEECH_MARK) and len(text) > start:
        end = start + ord(text[start - 1])
        pieces.append(text[start:end].encode("latin-1"))
        text = text[end:]
    return pieces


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
