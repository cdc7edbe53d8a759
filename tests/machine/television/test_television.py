import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ti99roll.machine.television.images import picture
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.standards import STANDARDS, Tuning

NTSC, PAL = STANDARDS["ntsc"], STANDARDS["pal"]
WINDOWS = [(960, 720), (1001, 701), (1280, 960), (1920, 1080), (777, 1333)]
BLACK, BLUE, WHITE = 1, 4, 15
LOOKS = [(False,), (True, "rf", "flat"), (True, "rf", "curved")]


def shown(dots, tuning, window=(960, 720)):
    frame = tuning.frame(np.broadcast_to(np.uint8(dots), (192, 256)), BLACK)
    return np.asarray(picture(frame, tuning, window), float)


def test_rates_and_pixel_shapes():
    assert (NTSC.frame_rate, PAL.frame_rate) == pytest.approx((59.922743, 50.158974))
    assert (NTSC.pixel_aspect, PAL.pixel_aspect) == pytest.approx((1.14286, 1.37355), abs=1e-5)


@pytest.mark.parametrize(
    ("options", "shape"),
    [
        ("", (243, 284)),
        ("--standard pal", (294, 284)),
        ("--overscan on", (214, 249)),
        ("--standard PAL --overscan 12%", (253, 246)),
    ],
)
def test_frame_sizes(start, options, shape):
    assert start(options).machine.frame().shape == shape


def test_pal_overscan_loses_column_0_but_no_setting_touches_the_safe_area():
    columns = np.broadcast_to(np.arange(256, dtype=np.uint8) // 8, (192, 256))
    assert 0 not in Tuning(PAL, 12).frame(columns, 99)
    assert 0 in Tuning(NTSC, 12).frame(columns, 99)
    for standard in (NTSC, PAL):
        for overscan in range(17):
            counts = np.bincount(Tuning(standard, overscan).frame(columns, 99).ravel())
            assert set(counts[2:30]) == {192 * 8}


def test_toggles_show_a_brief_caption_and_leave_the_game_alone(start):
    game = start("--game roll-five --overscan 7")
    table = game.lines
    assert "PAL, 50.16 HZ" in game.press("CTRL+P").text
    assert "OVERSCAN OFF" in game.press("CTRL+O").text
    assert "OVERSCAN 7%" in game.press("CTRL+O").text
    assert "TUBE ON" in game.press("CTRL+T").text
    assert game.frames(200).lines == table
    assert (game.state["standard"], game.state["overscan"]) == ("pal", 7)


def test_the_test_card_changes_the_set_live(start):
    card = start().press("SPACE O T")
    assert card.pointed == "TV STANDARD"
    card.press("RIGHT DOWN" + " RIGHT" * 20 + " DOWN ENTER")
    assert card.machine.tuning == (PAL, 16, True, "clean", "curved")
    assert card.press("ENTER DOWN LEFT DOWN RIGHT").machine.tuning == (PAL, 16, True, "rf", "flat")
    assert start().machine.tuning == card.machine.tuning


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("standard", [NTSC, PAL])
def test_strokes_are_even_and_the_shape_is_right(standard, window):
    tuning = Tuning(standard)
    area, visible = tuning.fit(*window), tuning.visible
    assert area.width / area.height == pytest.approx(
        284 * standard.pixel_aspect / visible.height, rel=0.002
    )
    assert abs(window[0] - area.width - 2 * area.left) <= 1
    assert abs(window[1] - area.height - 2 * area.top) <= 1
    upright = shown(np.where(np.arange(256) % 4, BLACK, WHITE), tuning, window)[
        area.height // 2, :, 0
    ]
    level = shown(np.where(np.arange(192) % 4, BLACK, WHITE)[:, None], tuning, window)[
        :, area.width // 2, 0
    ]
    for light, scale in ((upright, area.width / 284), (level, area.height / visible.height)):
        strokes = np.split(light, np.flatnonzero(np.diff(light > 0)) + 1)[1::2]
        assert len(strokes) >= 48
        assert [stroke.sum() / 255 for stroke in strokes] == pytest.approx(
            [scale] * len(strokes), abs=0.13
        )


@given(
    st.sampled_from([NTSC, PAL]),
    st.sampled_from(LOOKS),
    st.tuples(st.integers(1, 1100), st.integers(1, 900)),
    st.lists(st.integers(0, 242), min_size=1, max_size=3),
)
def test_repainting_changed_lines_equals_painting_afresh(standard, look, window, lines):
    tuning = Tuning(standard, 0, *look)
    frame = tuning.frame(np.random.default_rng(1).integers(0, 16, (192, 256), np.uint8), BLUE)
    painter, (kept, fresh) = Painter(tuning, window), np.ones((2, *window[::-1]), np.uint32)
    painter.paint(frame, kept)
    before, frame = kept.copy(), frame.copy()
    frame[lines] ^= 7
    changed = painter.paint(frame, kept)
    Painter(tuning, window).paint(frame, fresh)
    before[changed.slices] = kept[changed.slices]
    assert (before == fresh).all()
    assert painter.paint(frame.copy(), kept) is None


@pytest.mark.parametrize("standard", STANDARDS.values(), ids=STANDARDS)
@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("window", [(1100, 831), (701, 333), (20, 15), (1, 1)])
def test_repainting_a_patch_equals_painting_afresh(standard, look, window):
    tuning, chance = Tuning(standard, 0, *look), np.random.default_rng(2)
    frame = tuning.frame(chance.integers(0, 16, (192, 256), np.uint8), BLUE)
    painter, (kept, fresh) = Painter(tuning, window), np.ones((2, *window[::-1]), np.uint32)
    painter.paint(frame, kept)
    for left, width in [(0, 1), (283, 1), *chance.integers(1, 200, (12, 2))]:
        frame = frame.copy()
        top = left % 5 * 58
        frame[top : top + width % 70 + 1, left : left + width] ^= 7
        painter.paint(frame, kept)
        Painter(tuning, window).paint(frame, fresh)
        assert (kept == fresh).all()


@pytest.mark.parametrize("standard", STANDARDS.values(), ids=STANDARDS)
@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("ground", [BLACK, BLUE])
def test_changes_far_apart_are_repainted_and_the_rows_between_are_left(standard, look, ground):
    tuning, window = Tuning(standard, 0, *look), (1100, 720)
    dots = np.full((192, 256), ground, np.uint8)
    painter, (kept, fresh) = Painter(tuning, window), np.ones((2, *window[::-1]), np.uint32)
    painter.paint(tuning.frame(dots, ground), kept)
    dots[:8] = dots[20:22] = dots[40:60, 30:62] = dots[184:] = WHITE
    kept[380:480] = 0x123456
    painter.paint(tuning.frame(dots, ground), kept)
    Painter(tuning, window).paint(tuning.frame(dots, ground), fresh)
    fresh[380:480] = 0x123456
    assert (kept == fresh).all()
