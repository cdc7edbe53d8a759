"""Put every screen on one sheet, in NTSC beside PAL with overscan."""

import argparse
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from PIL import Image, ImageDraw

from driver import Starter
from scenes import SCENES
from ti99roll.machine.television.images import picture
from ti99roll.system.folders import Folders

SETS = {"ntsc": "--standard ntsc", "pal": "--standard pal --overscan on"}
GAP = 18


def photograph(scene: str, options: str, size: tuple[int, int]) -> Image.Image:
    with (
        tempfile.TemporaryDirectory() as folder,
        Starter(Path(folder), Folders.inside(None).cache, options) as start,
    ):
        machine = SCENES[scene](start).machine
        return picture(machine.frame(), machine.tuning, size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--only", nargs="+", default=["*"], help="scenes, such as 'help-*'")
    parser.add_argument("--sets", nargs="+", default=list(SETS), choices=SETS)
    parser.add_argument("--width", type=int, default=480, help="of one screen")
    parser.add_argument("--columns", type=int, default=8)
    parser.add_argument("--tube", action="store_true")
    parser.add_argument("--grey", action="store_true")
    options = parser.parse_args()
    scenes = [scene for scene in SCENES if any(fnmatch(scene, only) for only in options.only)]
    shots = [(scene, tv) for scene in scenes for tv in options.sets]
    size = (options.width, options.width * 3 // 4)
    rows = -(-len(shots) // options.columns)
    sheet = Image.new("RGB", ((size[0] + GAP) * options.columns, (size[1] + GAP) * rows), "#333")
    for number, (scene, tv) in enumerate(shots):
        row, column = divmod(number, options.columns)
        x, y = column * (size[0] + GAP) + GAP // 2, row * (size[1] + GAP)
        ImageDraw.Draw(sheet).text((x, y + 4), f"{scene} ({tv})", "white")
        sheet.paste(photograph(scene, SETS[tv] + " --tube" * options.tube, size), (x, y + GAP))
    (sheet.convert("L") if options.grey else sheet).save(options.output)


if __name__ == "__main__":
    main()
