"""Make the pictures in the README and the manual, by playing."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from contact_sheet import photograph
from ti99roll import Basic, Console, Television
from ti99roll.cli import main
from ti99roll.golden.checker import difference_picture
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import parse_steps, play_keys
from ti99roll.machine.television.images import picture

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"
SMALL, TUBE_SIZE = (572, 430), (640, 480)
REPORT_SIZE = (1100, 830)
CAPTION = 24  # its height
# The worked example of the 1983 manual, a hint, and a computer's turn.
GAME = ["--game", "roll-five", "--players", "ANN,cpu:perfect", "--dice", "65512 145 56 44243 44"]
KEYS = "2 3 SPACE 5 SPACE F6 X X X X ENTER"


def side_by_side(scene: str, sets: list[str], part: tuple[int, int, int, int]) -> Image.Image:
    """The same part of a 960 x 720 window on several sets, two to a row."""
    width, height = part[2] - part[0], part[3] - part[1] + CAPTION
    sheet = Image.new("RGB", (2 * width + 4, len(sets) // 2 * height))
    for number, options in enumerate(sets):
        x, y = number % 2 * (width + 4), number // 2 * height
        ImageDraw.Draw(sheet).text((x + 4, y + 3), options or "no tube", "white", font_size=16)
        sheet.paste(photograph(scene, options, (960, 720)).crop(part), (x, y + CAPTION))
    return sheet


def in_a_row(*scenes: str) -> Image.Image:
    width, height = TUBE_SIZE
    sheet = Image.new("RGB", (len(scenes) * width, height))
    for number, scene in enumerate(scenes):
        sheet.paste(photograph(scene, "--overscan 6 --tube", TUBE_SIZE), (number * width, 0))
    return sheet


def with_guides() -> Image.Image:
    knobs = Knobs(Television("pal", overscan=12))
    machine = Machine(Basic.load(ROOT / "assets" / "ROLLFIVE.BAS"), knobs)
    play_keys(machine, parse_steps("2 X ENTER 2 3 X X"))
    knobs.shows_guides = True
    return picture(machine.frame(), machine.tuning, SMALL)


def failed_golden_frame() -> Image.Image:
    """The README's own example, and then the same with its heart one column further on."""
    listing = (ROOT / "README.md").read_text("utf-8").split('"""')[1]
    frames = []
    for version in (listing, listing.replace("(12,16,", "(12,17,")):
        console = Console(Basic.parse(version))
        console.type("ANN")
        frames.append(console.frame())
    return difference_picture(*frames).reduce(2)


def british_report() -> Image.Image:
    """The report on the first turn of Roll Five's listing, as Chromium shows it."""
    with tempfile.TemporaryDirectory() as folder:
        page, shot = Path(folder, "report.html"), Path(folder, "report.png")
        listing = str(ROOT / "assets" / "ROLLFIVE.BAS")
        main(["basic", listing, "--seed", "1", "--keys", "1 X X", "--report", str(page)])
        # The page is our own and has no script, and Chromium's sandbox refuses to run as root.
        browser = ["chromium", "--headless", "--no-sandbox", "--hide-scrollbars"]
        window = "--window-size={},{}".format(*REPORT_SIZE)
        files = [f"--user-data-dir={folder}", f"--screenshot={shot}", page.as_uri()]
        subprocess.run([*browser, window, *files], check=True, capture_output=True)
        with Image.open(shot) as image:
            return image.convert("RGB")


def save_pictures() -> None:
    signals = ["", *(f"--signal {name}" for name in ("clean", "composite", "rf"))]
    signals += [f"--signal {name} --standard pal" for name in ("composite", "rf")]
    glasses = ["--glass flat", "--glass curved"]
    for name, image in {
        "title-and-results.jpg": in_a_row("title", "results"),
        "table.jpg": in_a_row("roll-five-4"),
        "1983.png": photograph("1983-2", "--overscan 6", SMALL),
        "guides.png": with_guides(),
        "report.png": british_report(),
        "difference.png": failed_golden_frame(),
        "signals.jpg": side_by_side("test-card", signals, (120, 100, 610, 370)),
        "glasses.jpg": side_by_side("roll-five-4", glasses, (520, 0, 960, 400)),
    }.items():
        image.save(PICTURES / name, optimize=True, quality=90, subsampling=0)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    save_pictures()
    with tempfile.TemporaryDirectory() as folder:
        outputs = ["--gif", str(PICTURES / "turn.gif"), "--data-dir", folder]
        main(["run", *GAME, "--seed", "1", "--overscan", "on", "--keys", KEYS, *outputs])
