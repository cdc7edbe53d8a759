"""Make the README's screenshot and animation, by playing."""

import tempfile
from pathlib import Path

from contact_sheet import photograph
from ti99roll.cli import main

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
# The worked example of the 1983 manual, a hint, and a computer's turn.
GAME = ["--game", "roll-five", "--players", "ANN,cpu:perfect", "--dice", "65512 145 56 44243 44"]
KEYS = "2 3 SPACE 5 SPACE F6 X X X X ENTER"

if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    photograph("roll-five-4", "--overscan on", (572, 430)).save(
        PICTURES / "table.png", optimize=True
    )
    with tempfile.TemporaryDirectory() as folder:
        outputs = ["--gif", str(PICTURES / "turn.gif"), "--data-dir", folder]
        main(["run", *GAME, "--seed", "1", "--overscan", "on", "--keys", KEYS, *outputs])
