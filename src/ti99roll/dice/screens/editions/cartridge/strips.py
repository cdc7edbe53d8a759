"""Strips of a picture, kept so that a key draws again only the part that it has changed."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.screens.editions.cartridge.bitmap import Bitmap


class _Strip(NamedTuple):
    facts: tuple[object, ...]
    picture: Bitmap


class Strips:
    def __init__(self) -> None:
        self._latest: dict[range, _Strip] = {}

    def draw(self, canvas: Bitmap, lines: range, draw: Callable[..., None], *facts: object) -> None:
        """As `draw(canvas, *facts)`, which must keep to these lines and look at nothing else."""
        if lines not in self._latest or self._latest[lines].facts != facts:
            self._latest[lines] = _Strip(facts, canvas.background())
            draw(self._latest[lines].picture, *facts)
        canvas.paste(self._latest[lines].picture, lines)
