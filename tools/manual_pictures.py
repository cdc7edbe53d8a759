"""Make the pictures in the README and the manual, by playing."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from contact_sheet import photograph
from ti99roll.cli import main

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
# The worked example of the 1983 manual, a hint, and a computer's turn.
GAME = ["--game", "roll-five", "--players", "ANN,cpu:perfect", "--dice", "65512 145 56 44243 44"]
KEYS = "2 3 SPACE 5 SPACE F6 X X X X ENTER"
CAPTION = 24  # its height


def side_by_side(
    scene: str, sets: list[str], part: tuple[int, int, int, int], columns: int
) -> Image.Image:
    """The same part of a 960 x 720 window on several sets, each under its options."""
    width, height = part[2] - part[0], part[3] - part[1] + CAPTION
    sheet = Image.new("RGB", (columns * (width + 4) - 4, len(sets) // columns * height))
    for number, options in enumerate(sets):
        x, y = number % columns * (width + 4), number // columns * height
        ImageDraw.Draw(sheet).text((x + 4, y + 3), options or "no tube", "white", font_size=16)
        sheet.paste(photograph(scene, options, (960, 720)).crop(part), (x, y + CAPTION))
    return sheet


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    photograph("roll-five-4", "--overscan on", (572, 430)).save(
        PICTURES / "table.png", optimize=True
    )
    photograph("1983-2", "--overscan on", (572, 430)).save(PICTURES / "1983.png", optimize=True)
    signals = ["", *(f"--signal {name}" for name in ("clean", "composite", "rf"))]
    signals += [f"--signal {name} --standard pal" for name in ("composite", "rf")]
    side_by_side("tv-set-up", signals, (200, 170, 640, 384), 2).save(
        PICTURES / "signals.jpg", quality=90, subsampling=0
    )
    glasses = ["--glass flat", "--glass curved"]
    side_by_side("roll-five-4", glasses, (520, 0, 960, 400), 2).save(
        PICTURES / "glasses.jpg", quality=90, subsampling=0
    )
    with tempfile.TemporaryDirectory() as folder:
        outputs = ["--gif", str(PICTURES / "turn.gif"), "--data-dir", folder]
        main(["run", *GAME, "--seed", "1", "--overscan", "on", "--keys", KEYS, *outputs])
