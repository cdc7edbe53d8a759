"""Reads the art and the help pages in `assets/`."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.bool_]

_PACKAGE = Path(__file__).parents[1]


def asset_text(name: str) -> str:
    # A wheel has the folder inside the package, and a checkout at its top.
    folder = _PACKAGE / "assets"
    if not folder.is_dir():
        folder = _PACKAGE.parents[1] / "assets"
    return (folder / name).read_text(encoding="utf-8")


@cache
def pictures(name: str) -> dict[str, Bits]:
    """The named pictures in a file. `assets/font.txt` explains the format."""
    found = {}
    for block in asset_text(name).split("\n\n"):
        if block.startswith("@ "):
            names, *rows = (line.split() for line in block[2:].splitlines())
            for picture, *lines in zip(names, *rows, strict=True):
                dots = np.frombuffer("".join(lines).encode(), np.uint8)
                found[picture] = dots.reshape(len(lines), -1) == ord("#")
    return found
