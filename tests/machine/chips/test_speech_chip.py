import json
from hashlib import sha256
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

from ti99roll.machine.chips.speech import at_the_pin, filtered, speak
from ti99roll.machine.chips.speech_frames import (
    CHIRP,
    ENERGIES,
    K_BITS,
    PERIODS,
    REFLECTIONS,
    Frame,
    read_frames,
)
from voice.packing import packed

VOWEL = Frame(9, 40, (10, 20, 8, 7, 8, 6, 7, 3, 4, 3))
HISS = Frame(8, 0, (25, 18, 9, 7))
SILENCE = Frame(0)
CASES = json.loads((Path(__file__).parents[2] / "data/speech_cases.json").read_text("utf-8"))


def stream(bits):
    bits = bits.replace(" ", "")
    return bytes(int(bits[at : at + 8][::-1], 2) for at in range(0, len(bits), 8))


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


def test_samples_are_made_only_when_asked_for():
    frames = iter([VOWEL] * 9)
    list(islice(filtered(frames), 400))
    assert len(list(frames)) == 7


def test_the_noise_repeats_after_8191_samples():
    noise = list(filtered([HISS._replace(ks=(19, 12, 9, 6))] * 90))[800:]
    assert noise[:8191] == noise[8191:16382] != noise[1:8192]


@pytest.mark.parametrize(("pitch", "period"), [(14, 27), (40, 81), (63, 211)])
def test_a_voiced_frame_has_its_pitch(pitch, period):
    samples = np.concatenate(list(speak(packed([VOWEL._replace(pitch=pitch)] * 10))))[600:2000]
    likeness = np.correlate(samples / 1.0, samples / 1.0, "full")[len(samples) - 1 :]
    assert 14 + likeness[14:].argmax() == period


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_sample_is_mames(case):
    samples = list(filtered(read_frames(bytes.fromhex(case["coded_hex"]))))
    assert len(samples) == case["samples"]
    assert sha256(np.array(samples, "<i2")).hexdigest() == case["filter_sha256"]
    assert sha256(at_the_pin(samples)).hexdigest() == case["pin_sha256"]


def test_speech_is_loud_and_centred_and_begins_and_ends_at_zero():
    samples = np.concatenate(list(speak(packed([VOWEL] * 20))))
    assert (samples[0], samples[-1]) == (0, 0)
    assert abs(samples[800:4000].mean()) < 50
    assert 5000 < samples.max() < 32767


def test_bytes_that_end_early_give_their_whole_frames_and_fade():
    code = packed([VOWEL] * 4)
    for length in range(len(code)):
        frames, whole = list(speak(code[:length])), length * 8 // 50
        assert len(frames) == whole + 1
        assert frames[-1][-1] == 0


def test_any_bytes_can_be_spoken():
    random = Random(1)
    ringing = [Frame(14, 1, tuple(end * (2**bits - 1) for bits in K_BITS)) for end in (0, 1)]
    for code in (packed(ringing * 100), *(random.randbytes(60) for _ in range(100))):
        assert all(len(frame) == 200 for frame in speak(code))
