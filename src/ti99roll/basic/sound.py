"""CALL SOUND's values as bytes for the sound chip."""

from collections.abc import Sequence

from ti99roll.basic.values import bad_value, whole
from ti99roll.machine.chips.sound import (
    MUTE,
    NOISE,
    SoundStep,
    set_attenuation,
    set_noise,
    set_pitch,
)

_FRAMES_A_MILLISECOND = 0.06


def sound_step(duration: float, voices: Sequence[float]) -> SoundStep:
    milliseconds = whole("SOUND", "the duration", duration, (1, 4250), (-4250, -1))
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
    return SoundStep(data, max(round(abs(milliseconds) * _FRAMES_A_MILLISECOND), 1))
