"""The fast decoder against the plain one, and both against figures from theory."""

import numpy as np
import pytest

import plain_signal
from ti99roll import PALETTE
from ti99roll.machine.television.signal import Decoder
from ti99roll.machine.television.standards import SIGNALS, STANDARDS, Tuning

BLACK, BLUE, RED, WHITE = 1, 4, 6, 15
X = np.arange(-13, 271)  # the dots of a line, counted from the chip's first


def fast(frame, standard="ntsc", signal="composite", overscan=0):
    """RGB at four samples a dot, from the frame's first."""
    tuning = Tuning(STANDARDS[standard], overscan, True, signal)
    levels, ranks = Decoder(tuning).decode(np.uint8(frame), range(len(frame)))
    return levels[ranks, tuning.visible.left % 3 * 4 :, 2::-1][:, : len(frame[0]) * 4].astype(float)


def plain(frame, standard="ntsc", signal="composite"):
    yuv = plain_signal.decode(np.uint8(frame), standard, signal)
    return plain_signal.to_rgb((yuv[:, ::2] + yuv[:, 1::2]) / 2)


def stripes(is_lit):
    return [np.where(is_lit, WHITE, BLACK)] * 2


def middle(line, samples_a_dot):
    """96 dots from the chip's 60th."""
    return line[73 * samples_a_dot : 169 * samples_a_dot]


@pytest.mark.parametrize("signal", SIGNALS)
@pytest.mark.parametrize("standard", STANDARDS)
def test_flat_colours_are_those_of_the_palette(standard, signal):
    for colour, rgb in enumerate(PALETTE):
        assert (fast(np.full((2, 284), colour), standard, signal) == rgb).all()


@pytest.mark.parametrize(("signal", "most"), [("clean", 2), ("composite", 4), ("rf", 8)])
@pytest.mark.parametrize("standard", STANDARDS)
def test_the_tables_agree_with_the_plain_decoder(standard, signal, most):
    frame = np.random.default_rng(1).integers(0, 16, (4, 284)).repeat([1, 3, 1, 2], axis=0)
    errors = np.abs(fast(frame, standard, signal) - plain(frame, standard, signal))[:, 40:-40]
    assert errors.max() <= most
    assert errors.mean() < 0.6


@pytest.mark.parametrize(
    ("signal", "chroma"), [("composite", 0.294), ("rf", 0.210), ("clean", 0.158)]
)
def test_fine_stripes_make_a_rainbow_as_strong_as_theory_says(signal, chroma):
    y, u, v = middle(plain_signal.decode(stripes(X % 2 == 0), signal=signal)[1], 8).T
    assert (y.mean(), np.hypot(u, v).mean()) == pytest.approx((0.5, chroma), abs=0.004)


@pytest.mark.parametrize("decode", [fast, plain])
def test_the_rainbow_has_these_six_colours(decode):
    line = middle(decode(stripes(X % 2 == 0))[1], 4)
    centres = (line[1::4] + line[2::4]) / 2
    six = np.frombuffer(bytes.fromhex("93BAFF 006D41 93ED39 6C4500 FF92BE 6C12C6"), np.uint8)
    assert np.abs(centres - np.tile(six.reshape(6, 3), (16, 1))).max() < 14


@pytest.mark.parametrize(("place", "hue"), [(0, 330), (1, 90), (2, 210)])
def test_one_dot_in_three_is_a_solid_colour(place, hue):
    y, u, v = middle(plain_signal.decode(stripes(place == X % 3))[1], 8).mean(axis=0)
    assert (y, np.hypot(u, v)) == pytest.approx((1 / 3, 0.276), abs=0.004)
    assert np.degrees(np.arctan2(v, u)) % 360 == pytest.approx(hue, abs=1)


@pytest.mark.parametrize(("signal", "peak"), [("rf", 0.75), ("composite", 0.80), ("clean", 0.92)])
def test_a_lone_dot_is_dimmed(signal, peak):
    line = plain_signal.decode(stripes(X == 100), signal=signal)[1]
    assert middle(line, 8)[:, 0].max() == pytest.approx(peak, abs=0.01)


@pytest.mark.parametrize("signal", SIGNALS)
def test_pal_has_no_rainbow_and_averages_colour_over_two_lines(signal):
    assert np.ptp(fast(stripes(X % 2 == 0), "pal", signal), axis=2).max() <= 1
    bands = np.repeat([[BLUE], [RED], [BLUE]], 284, axis=1)
    for standard, is_averaged in (("ntsc", False), ("pal", True)):
        red, _, blue = fast(bands, standard, signal)[1:, 500].T
        assert (np.ptp(red - blue) < 3) == is_averaged


@pytest.mark.parametrize("overscan", [9, 10, 11])
def test_overscan_moves_no_rainbow(overscan):
    left, _, width, _ = Tuning(STANDARDS["ntsc"], overscan).visible
    whole = np.array(stripes(X % 2 == 0))
    cut = fast(whole[:, 13 + left :][:, :width], overscan=overscan)
    assert (cut[:, 40:400] == fast(whole)[:, (13 + left) * 4 :][:, 40:400]).all()
