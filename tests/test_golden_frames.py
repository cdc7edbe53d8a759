"""Every screen against a stored indexed PNG. `--regen-all` rewrites the files."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scenes import SCENES
from ti99roll.screens.drawing.assets import asset_text
from ti99roll.screens.drawing.parts import without_braces
from ti99roll.screens.help import help_pages
from ti99roll.television.images import frame_png

GOLDEN = Path(__file__).parent / "golden"
FAILURES = Path(__file__).parents[1] / "build" / "golden-failures"


def compare(obtained_path, expected_path, failures=FAILURES):
    """Exact in every index and colour. A failure leaves both pictures and their difference."""
    with Image.open(expected_path) as expected, Image.open(obtained_path) as obtained:
        assert (obtained.mode, obtained.size) == (expected.mode, expected.size)
        assert obtained.getpalette() == expected.getpalette()
        differs = np.asarray(expected) != np.asarray(obtained)
        if not differs.any():
            return
        pictures = [np.asarray(image.convert("RGB")) for image in (expected, obtained)]
    marked = np.where(differs[..., None], np.uint8([255, 0, 255]), pictures[0] // 4)
    failures.mkdir(parents=True, exist_ok=True)
    path = failures / Path(expected_path).name
    Image.fromarray(np.hstack([*pictures, marked]).repeat(2, 0).repeat(2, 1)).save(path)
    raise AssertionError(f"{differs.sum()} pixel(s) differ; see {path}")


@pytest.fixture
def golden(file_regression):
    def check(name, frame):
        path = GOLDEN / f"{name}.png"
        file_regression.check(
            frame_png(frame), binary=True, fullpath=path, extension=".png", check_fn=compare
        )

    return check


@pytest.mark.parametrize("scene", SCENES)
def test_screen(start, golden, scene):
    driver = SCENES[scene](start)
    golden(scene, driver.machine.frame())
    margins = "".join(line[:2] + line[30:] for line in driver.lines)
    assert scene == "tv-set-up" or set(margins) <= set(" #")


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        ("roll-five-4", "CTRL+O"),
        ("roll-five-4", "CTRL+P"),
        *(
            (scene, "CTRL+P CTRL+O")
            for scene in SCENES
            if scene.endswith(("-1", "-4")) and "help" not in scene
        ),
        ("tv-set-up", "CTRL+P CTRL+O"),
    ],
)
def test_screen_on_another_set(start, golden, scene, keys):
    name = scene + "-pal" * ("+P" in keys) + "-overscan" * ("+O" in keys)
    golden(name, SCENES[scene](start).press(keys).frames(200).machine.frame())


@pytest.mark.parametrize(
    "change", [1, 9], ids=["to an index of the same black", "to another colour"]
)
def test_one_changed_pixel_fails_and_leaves_a_picture(tmp_path, change):
    with Image.open(GOLDEN / "title.png") as image:
        frame = np.array(image)
    assert frame[55, 20] == 1
    frame[55, 20] ^= change
    (tmp_path / "changed.png").write_bytes(frame_png(frame))
    with pytest.raises(AssertionError, match=r"^1 pixel"):
        compare(tmp_path / "changed.png", GOLDEN / "title.png", tmp_path)
    with Image.open(tmp_path / "title.png") as difference:
        assert difference.getpixel((2 * (2 * 284 + 20), 2 * 55)) == (255, 0, 255)


def test_every_help_page_fits():
    headings = [line for line in asset_text("help.txt").splitlines() if line.startswith("= ")]
    for topic in {topic for line in headings for topic in line[2:].split(":")[0].split()}:
        for title, lines in help_pages(topic):
            assert len(lines) <= 18, title
            assert max(len(without_braces(line)) for line in lines) <= 28, title
