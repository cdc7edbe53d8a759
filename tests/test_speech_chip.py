from itertools import islice
from random import Random

import numpy as np
import pytest

from ti99roll.dice.screens.speech.vocabulary import recordings
from ti99roll.machine.chips.speech import SpeechChip, speak
from ti99roll.machine.chips.speech_frames import K_BITS, Frame, read_frames
from ti99roll.machine.chips.speech_tables import CHIRP, ENERGIES, PERIODS, REFLECTIONS
from voice.packing import packed

VOWEL = Frame(9, 40, (10, 20, 8, 7, 8, 6, 7, 3, 4, 3))
OTHER_VOWEL = Frame(11, 21, (14, 9, 5, 9, 6, 8, 5, 2, 5, 4))
HISS = Frame(8, 0, (25, 18, 9, 7))
SILENCE = Frame(0)


def stream(bits):
    bits = bits.replace(" ", "")
    return bytes(int(bits[at : at + 8][::-1], 2) for at in range(0, len(bits), 8))


def filtered(frames):
    chip = SpeechChip()
    return [sample for frame in frames for sample in chip.play(frame)]


def plain_noise():
    register = [1] * 13
    while True:
        for _ in range(20):
            register = [register[12] ^ register[3] ^ register[2] ^ register[0], *register[:12]]
        yield -64 if register[0] else 64


def wrapped(value):
    return (value + 16384) % 32768 - 16384


def plain_chip(frames):
    """A sample at a time, and with every value wrapping. The values are energy, period and Ks."""
    now, echoes, count, noise = [0] * 12, [0] * 11, 0, plain_noise()
    for frame in frames:
        aim = [ENERGIES[frame.energy], *now[1:]]
        if frame.energy:
            aim[1] = PERIODS[frame.pitch]
            for stage, index in enumerate(frame.ks):
                aim[2 + stage] = REFLECTIONS[stage][index]
            if not frame.pitch:
                aim[6:] = [0] * 6
        holds = (now[1] == 0) != (aim[1] == 0) or now[0] == 0 < aim[0] or now[1] == aim[0] == 0
        for divisor in (8, 8, 8, 4, 4, 2, 2, 1):
            if not holds:
                now = [old + (new - old) // divisor for old, new in zip(now, aim, strict=True)]
            elif divisor == 1:
                now, count = aim, 0
            energy, period, *ks = now
            for _ in range(25):
                count = count if count < period else 0
                pulse = CHIRP[count] if count < len(CHIRP) else 0
                value = energy * (pulse if period else next(noise)) // 8
                count += 1
                for stage in reversed(range(10)):
                    value = wrapped(value - ks[stage] * echoes[stage] // 512)
                    echoes[stage + 1] = wrapped(echoes[stage] + ks[stage] * value // 512)
                echoes[0] = value
                yield value


@pytest.mark.parametrize(
    ("bits", "length", "frame"),
    [
        ("0000", 4, SILENCE),
        ("0011 1 000101", 11, Frame(3, 5)),
        ("1000 0 000000 11001 10010 1001 0111", 29, HISS),
        ("1001 0 101000 01010 10100 1000 0111 1000 0110 0111 011 100 011", 50, VOWEL),
    ],
)
def test_each_kind_of_frame_takes_its_bits(bits, length, frame):
    assert len(bits.replace(" ", "")) == length
    assert list(read_frames(stream(bits * 3 + "1111"))) == [frame] * 3
    assert packed([frame] * 3) == stream(bits * 3 + "1111")


def test_four_bits_stop_the_speech():
    assert list(read_frames(b"\xf0" + packed([VOWEL]))) == [SILENCE]


def test_bytes_are_used_from_the_lowest_bit_and_fields_fill_from_the_highest():
    assert list(read_frames(bytes([0b0001_1000, 0b0111_1100]))) == [Frame(1, 1)]


def test_the_tables():
    assert sum(CHIRP) == 986
    assert (len(ENERGIES), len(PERIODS)) == (16, 64)
    assert [len(table) for table in REFLECTIONS] == [2**bits for bits in K_BITS]
    assert all(list(table) == sorted(set(table)) for table in (PERIODS, *REFLECTIONS))


def test_each_frame_is_200_samples_and_the_stop_is_one_more():
    frames = list(speak(packed([VOWEL, Frame(9, 41), HISS, SILENCE])))
    assert [(frame.shape, frame.dtype) for frame in frames] == [((200,), np.int16)] * 5


def test_frames_are_made_only_when_asked_for(monkeypatch):
    played = []
    monkeypatch.setattr(SpeechChip, "play", lambda chip, frame: played.append(frame) or [0] * 200)
    list(islice(speak(packed([VOWEL] * 9)), 2))
    assert played == [VOWEL] * 2


def test_the_noise_repeats_after_8191_samples():
    # A repeat frame leaves the filter at zero, so the source comes straight through.
    noise = filtered([Frame(6)] * 84)[200:]
    assert set(noise) == {-64, 64}
    assert noise[:8191] == noise[8191:16382] == list(islice(plain_noise(), 200, 8391))


@pytest.mark.parametrize(("pitch", "period"), [(14, 27), (40, 81), (63, 211)])
def test_a_voiced_frame_has_its_pitch(pitch, period):
    samples = np.concatenate(list(speak(packed([VOWEL._replace(pitch=pitch)] * 10))))[600:2000]
    likeness = np.correlate(samples / 1.0, samples / 1.0, "full")[len(samples) - 1 :]
    assert 14 + likeness[14:].argmax() == period


def test_gliding_and_jumping_match_a_plain_chip():
    kinds = (VOWEL, OTHER_VOWEL, HISS, HISS._replace(energy=3), SILENCE, Frame(7, 3), Frame(5))
    frames = [frame for first in kinds for second in kinds for frame in (first, second)]
    assert filtered(frames) == list(plain_chip(frames))


@pytest.mark.parametrize("entry", ["yahtzee", "sixteen", "full house", "keeping"])
def test_words_match_a_plain_chip(entry):
    frames = list(read_frames(recordings()[entry]))
    assert filtered(frames) == list(plain_chip(frames))


def test_speech_is_loud_and_centred_and_begins_and_ends_at_zero():
    samples = np.concatenate(list(speak(packed([VOWEL] * 20))))
    assert (samples[0], samples[-1]) == (0, 0)
    assert abs(samples[800:4000].mean()) < 50
    assert 5000 < samples.max() < 32767


def test_bytes_that_end_early_give_their_whole_frames_and_fade():
    code = packed([VOWEL] * 4)
    for length in range(len(code)):
        frames, whole = list(speak(code[:length])), length * 8 // 50
        assert len(frames) == (whole + 1 if whole else 0)
        assert not frames or frames[-1][-1] == 0


def test_any_bytes_can_be_spoken():
    random = Random(1)
    ringing = [Frame(14, 1, tuple(end * (2**bits - 1) for bits in K_BITS)) for end in (0, 1)]
    for code in (packed(ringing * 100), *(random.randbytes(60) for _ in range(100))):
        assert all(len(frame) == 200 for frame in speak(code))
