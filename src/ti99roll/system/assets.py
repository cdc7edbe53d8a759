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
    return {picture: signs == ord("#") for picture, signs in _drawings(name).items()}


@cache
def paintings(name: str) -> dict[str, NDArray[np.uint8]]:
    """Likewise, where each dot has a colour's number, or is black."""
    colours = np.ones(128, np.uint8)
    colours[list(b"0123456789ABCDEF")] = range(16)
    return {picture: colours[signs] for picture, signs in _drawings(name).items()}


def icon(size: int) -> NDArray[np.uint8]:
    """A white die on the console's dark blue, in RGB. The size is a multiple of 32."""
    die = np.pad(pictures("icon.txt")["icon"], 4).repeat(size // 32, 0).repeat(size // 32, 1)
    return np.where(die[..., np.newaxis], (255, 255, 255), (84, 85, 237)).astype(np.uint8)


def _drawings(name: str) -> dict[str, NDArray[np.uint8]]:
    found = {}
    for block in asset_text(name).split("\n\n"):
        if block.startswith("@ "):
            names, *rows = (line.split() for line in block[2:].splitlines())
            for picture, *lines in zip(names, *rows, strict=True):
                signs = np.frombuffer("".join(lines).encode(), np.uint8)
                found[picture] = signs.reshape(len(lines), -1)
    return found
