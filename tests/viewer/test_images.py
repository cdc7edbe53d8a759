"""PNG, GIF and BMP pictures of a screen."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ti99roll import PALETTE, load_screen

ART = np.random.default_rng(1).integers(1, 16, (192, 64)).repeat(4, axis=1)


def save(name, dots=ART, border=(0, 0), shift=0):
    framed = np.pad(dots, [(each, each) for each in border], constant_values=7)
    colours = (np.array(PALETTE)[framed] + shift).clip(0, 255)
    Image.fromarray(colours.astype(np.uint8)).save(name)
    return name


def shown(cli, name, *options):
    outcome = cli("show", name, *options, "--frame", "shown.png", "--json")
    assert outcome.json["format"] == "image"
    with Image.open("shown.png") as frame:
        return np.asarray(frame), outcome


@pytest.mark.parametrize("name", ["a.png", "a.GIF", "a.bmp"])
@pytest.mark.parametrize("border", [(0, 0), (8, 8), (24, 24), (24, 32)])
def test_a_picture_opens_with_or_without_an_emulators_border(name, border):
    vdp = load_screen(save(name, border=border, shift=5))
    assert np.array_equal(vdp.render(), ART)
    assert vdp.registers[7] & 15 == (7 if any(border) else 1)


@pytest.mark.parametrize("tv", ["", "--standard pal", "--standard pal --overscan on"])
def test_our_own_frame_comes_back_to_the_dot(cli, tv):
    cli("run", "--game", "roll-five", "--seed", 1, *tv.split(), "--frame", "ours.png")
    _, outcome = shown(cli, "ours.png", *tv.split())
    assert (Path("shown.png").read_bytes(), outcome.err) == (Path("ours.png").read_bytes(), "")


def test_colours_far_from_the_chips_are_remarked_on(cli):
    Image.new("RGB", (256, 192), (0, 59, 55)).save("a.png")
    assert "far from the chip's" in shown(cli, "a.png")[1].err
    with pytest.warns(UserWarning, match="far from the chip's"):
        load_screen("a.png")


def test_what_the_chip_cannot_draw_is_shown_but_not_loaded(cli):
    dots = np.ones((192, 256), int)
    dots[17, 8:11] = 2, 3, 4
    frame, outcome = shown(cli, save("a.png", dots), "--standard", "pal", "--overscan", "on")
    assert (outcome.json["lost_dots"], frame[frame > 1].tolist()) == (2, [4])
    with pytest.raises(ValueError, match=r"x 8, y 17 \(column 1, row 2\)"):
        load_screen("a.png")


def claiming(width, height):
    png = Path(save("a.png")).read_bytes()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: claiming(60_000, 60_000), "too large"),
        (lambda: claiming(10_000, 10_000), "too large"),
        (lambda: claiming(100, 100), "100x100"),
        (lambda: claiming(256, 192)[:2000], "cut short"),
        (lambda: claiming(256, 192)[:20], "cut short"),
        (lambda: b"<html>", "not a PNG"),
    ],
)
def test_a_bad_picture_gets_its_cause(cli, make, cause):
    Path("b.png").write_bytes(make())
    outcome = cli("show", "b.png", "--json")
    assert outcome.status == 2
    assert cause in outcome.err
