"""The beam and the glass, measured on the pixels."""

import colorsys
import functools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from ti99roll import PALETTE, Cartridge, Console, DiceGames, Television
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.images import ImagePainter
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.standards import GLASSES, STANDARDS, Tuning

BLACK, BLUE, GREEN, GREY, WHITE = 1, 4, 12, 14, 15
SIZES = [(640, 480), (801, 599), (960, 720), (1001, 731), (1366, 768), (1283, 977), (1920, 1080)]
SIZES += [(2560, 1440), (3840, 2160)]
LUMA = (0.2126, 0.7152, 0.0722)

either_glass = pytest.mark.parametrize("glass", GLASSES)
either_standard = pytest.mark.parametrize("standard", STANDARDS)


def tube(standard="ntsc", glass="flat", overscan=0):
    return Tuning(STANDARDS[standard], overscan, True, "clean", glass)


@functools.lru_cache(maxsize=1)  # a tube's tables take longer to make than a picture does
def painter_of(tuning, window):
    return ImagePainter(tuning, window)


def shown(dots, tuning, window, backdrop=BLACK):
    frame = tuning.frame(np.broadcast_to(np.uint8(dots), (192, 256)), backdrop)
    painter = painter_of(tuning, window)
    painter._painter.forget()
    return np.asarray(painter.picture(frame))


def middle(pixels, share):
    height, width = pixels.shape[:2]
    down, across = round(height * (1 - share) / 2), round(width * (1 - share) / 2)
    return pixels[down:-down, across:-across].astype(np.float32)


def light(rgb):
    return (np.asarray(rgb) / 255) ** 2.2 @ LUMA


def smoothed(field, pixels):
    """Through a window that passes no wave shorter than a quarter of it."""
    window = np.blackman(round(pixels))
    return np.apply_along_axis(np.convolve, 0, field, window / window.sum(), "valid")


@either_glass
@either_standard
@pytest.mark.parametrize("window", [(640, 480), (960, 720), (1440, 1080), (2001, 1501)])
def test_flat_colours_keep_their_hue_and_their_light(standard, glass, window):
    tuning = tube(standard, glass)
    painter, pixels = Painter(tuning, window), np.zeros(window[::-1], np.uint32)
    for colour, rgb in enumerate(PALETTE):
        painter.paint(tuning.frame(np.full((192, 256), colour, np.uint8), colour), pixels)
        patch = middle(pixels.view(np.uint8).reshape(*pixels.shape, 4), 0.2)[..., 2::-1]
        least = 0.85 if glass == "flat" else 0.8
        assert least * light(rgb) <= light(patch).mean() <= 1.03 * light(rgb)
        hue, saturation, _ = colorsys.rgb_to_hsv(*patch.mean(axis=(0, 1)))
        true_hue, true_saturation, _ = colorsys.rgb_to_hsv(*rgb)
        assert saturation == pytest.approx(true_saturation, abs=0.03)
        assert not true_saturation or abs((hue - true_hue + 0.5) % 1 - 0.5) < 2 / 360


@either_glass
@either_standard
@pytest.mark.parametrize("window", SIZES)
def test_there_is_no_moire(standard, glass, window):
    tuning = tube(standard, glass)
    for colour in (WHITE, BLUE, GREEN):
        pixels = shown(colour, tuning, window, colour)
        line = len(pixels) / tuning.visible.height
        field = light(middle(pixels, 0.88)[:, : pixels.shape[1] // 7]) ** (1 / 2.2) * 255
        field = smoothed(smoothed(field, 5 * line)[::2].T, 24)[::8].T
        # The dark corners are far smoother than any moire.
        down = np.linspace(-1, 1, len(field))
        trend = np.vander(down, 5) @ np.polyfit(down, field, 4)
        assert np.abs(field - trend).max() < 1.3  # of 255


@either_glass
@either_standard
@pytest.mark.parametrize("window", SIZES)
def test_strokes_are_even(standard, glass, window):
    level = shown(np.where(np.arange(192) % 6, BLACK, GREY)[:, None], tube(standard, glass), window)
    upright = shown(np.where(np.arange(256) % 6, BLACK, GREY), tube(standard, glass), window)
    height, width = level.shape[:2]
    for profile in (
        level[height // 4 : -height // 4, width // 3 :][:, :6].mean(axis=(1, 2)),
        upright[height // 2 - 9 : height // 2 + 9, width // 4 : -width // 4].mean(axis=(0, 2)),
    ):
        above_glow = (profile - 45).clip(0)
        strokes = np.split(above_glow, np.flatnonzero(np.diff(above_glow > 0)) + 1)[2:-2]
        weights = np.array([stroke.sum() for stroke in strokes if stroke.any()])
        assert len(weights) >= 12
        assert np.abs(weights / weights.mean() - 1).max() < 0.15


@pytest.mark.parametrize("changed", [np.s_[:], np.s_[20:150, 90:130], np.s_[40:190, 10:240]])
def test_threads_repaint_a_part_as_one_thread_paints_the_whole(changed):
    tuning, window, random = tube(glass="curved"), (2560, 1440), np.random.default_rng(1)
    dots, pixels = np.full((192, 256), BLUE, np.uint8), np.zeros(window[::-1], np.uint32)
    with ThreadPoolExecutor(4) as pool:
        painter = Painter(tuning, window, pool.map)
        for _ in range(3):
            dots[changed] = random.integers(0, 16, dots[changed].shape)
            painter.paint(tuning.frame(dots, BLACK), pixels)
    expected = np.zeros_like(pixels)
    Painter(tuning, window).paint(tuning.frame(dots, BLACK), expected)
    assert np.array_equal(pixels, expected)


def test_bright_lines_are_wider_than_dark_ones():
    def width(colour):
        dots = np.where(np.arange(192) == 96, colour, BLACK)[:, None]
        profile = shown(dots, tube(), (3840, 2160))[:, 1400] @ LUMA
        return profile.sum() / profile.max()

    assert width(WHITE) > 1.1 * width(BLUE)


def test_lines_and_mask_fade_out_where_they_would_shimmer():
    def effects(glass, window):
        green = middle(shown(GREY, tube(glass=glass), window), 0.1)[..., 1]
        seen = {"lines": np.ptp(green.mean(axis=1)) > 20, "mask": np.ptp(green.mean(axis=0)) > 10}
        return {name for name in seen if seen[name]}

    assert effects("curved", (960, 720)) == {"lines", "mask"}
    assert effects("flat", (960, 720)) == {"lines"}
    assert effects("curved", (640, 480)) == set()


def test_only_curved_glass_has_glow_and_dark_rounded_corners():
    dots = np.where(np.arange(256) < 129, WHITE, BLACK)
    for glass, is_curved in (("curved", True), ("flat", False)):
        pixels = shown(dots, tube(glass=glass), (960, 720), GREY).astype(float)
        assert (pixels[350:370, 490:494].mean() > 2) == is_curved
        assert (pixels[:12, :12].max() == 0) == is_curved
        assert (pixels[40:70, 40:70].mean() < 0.92 * pixels[40:70, 465:495].mean()) == is_curved


@either_standard
def test_the_rounded_corners_spare_the_safe_area_at_any_overscan(standard):
    dots = np.full((192, 256), BLACK)
    dots[np.ix_([0, 1, 190, 191], [16, 17, 18, 237, 238, 239])] = WHITE
    pixels = shown(dots, tube(standard, "curved", overscan=16), (960, 720))
    for half in np.array_split(pixels, 2):
        for corner in np.array_split(half, 2, axis=1):
            assert corner.max() > 180


class Clicks(Cartridge):
    cell = None

    def click(self, column, row):
        self.cell = column, row


@either_glass
@either_standard
@pytest.mark.parametrize("overscan", [0, 12])
def test_a_click_lands_on_what_is_seen(standard, glass, overscan):
    cartridge, window = Clicks(), (1300, 811)
    machine = Machine(cartridge, Knobs(Television(standard, overscan, True, glass=glass), window))
    area = machine.tuning.fit(*window)
    for column, row in [(2, 0), (29, 0), (16, 12), (2, 23), (29, 23)]:
        dots = np.full((192, 256), BLACK)
        dots[row * 8 : row * 8 + 8, column * 8 : column * 8 + 8] = WHITE
        is_lit = shown(dots, machine.tuning, window) @ np.full(3, 1 / 3, np.float32) > 185
        for y, x in np.argwhere(is_lit):
            machine.click(area.left + x, area.top + y)
            assert cartridge.cell == (column, row)
        assert is_lit.sum() > 200


@pytest.mark.parametrize(
    ("flags", "knobs"),
    [("--signal RF", {"signal": "rf"}), ("--glass flat", {"glass": "flat"}), ("--tube", {})],
)
def test_every_way_out_shows_the_same_picture(cli, start, data, tmp_path, flags, knobs):
    console = Console(DiceGames("roll-five", seed=1))
    console.press("")
    expected = Television(tube=True, **knobs).picture(console.vdp)
    dump, frame, run, show = (tmp_path / name for name in ("dump", "frame", "run", "show"))
    game = ["--game", "roll-five", "--seed", "1", *flags.split()]
    cli("run", *game, "--png", run, "--dump", dump, "--frame", frame)
    cli("show", dump, "--png", show, *flags.split())
    start("", *game).press("F12")
    for file in (run, show, data / "screenshots" / "ti99roll-001.png"):
        assert Image.open(file).tobytes() == expected.tobytes()
    assert (np.asarray(Image.open(frame)) == console.frame()).all()
    assert (
        expected.tobytes()
        != Television(tube=True, signal="composite").picture(console.vdp).tobytes()
    )
