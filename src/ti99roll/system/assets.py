"""Reads the art and the help pages in `assets/`."""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.bool_]
Painting = NDArray[np.uint8]


def asset_text(name: str) -> str:
    """Read one file of `assets/`."""
    return _asset(name).read_text(encoding="utf-8")


def _asset(name: str) -> Traversable:
    folder = resources.files("ti99roll") / "assets"  # in a wheel, and in the app
    if not folder.is_dir():
        folder = Path(__file__).parents[3] / "assets"  # in a checkout
    return folder / name


@cache
def painting(name: str) -> Painting:
    """Read a PNG whose palette is the video chip's, as its colour numbers."""
    from PIL import PngImagePlugin  # so that a command with no picture does not load Pillow

    with _asset(name).open("rb") as file:
        return np.asarray(PngImagePlugin.PngImageFile(file))


@cache
def pictures(name: str) -> dict[str, Bits]:
    """Read the named one-colour pictures of an art file. `assets/font.txt` explains the format."""
    return {picture: signs == ord("#") for picture, signs in _drawings(name).items()}


def icon(size: int) -> NDArray[np.uint8]:
    """Draw the app's icon in RGB, a white die on dark blue. The size is a multiple of 32."""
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
