"""The set's own caption, for news that must be read while a cartridge has no place for it."""

import textwrap

import numpy as np

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import FONT
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.television.standards import Indices
from ti99roll.system.folders import with_home_as_tilde

_LEFT, _LETTERS, _PITCH, _MOST_LINES = 16, 28, 10, 18
_FRAMES, _FRAMES_A_LINE = 120, 70


class Caption:
    def __init__(self) -> None:
        self.lines: tuple[str, ...] = ()
        self._frames_left = 0

    def show(self, words: str) -> None:
        from anyascii import anyascii  # kept out of start-up

        paragraphs = map(anyascii, with_home_as_tilde(f" {words}").strip().splitlines())
        lines = [line for each in paragraphs for line in textwrap.wrap(each, _LETTERS) or [""]]
        self.lines = tuple(lines[:_MOST_LINES])
        self._frames_left = _FRAMES + _FRAMES_A_LINE * len(self.lines)

    def tick(self) -> None:
        self._frames_left -= 1
        if self._frames_left <= 0:
            self.lines = ()

    def over(self, picture: Indices) -> Indices:
        """White on black, across the middle."""
        if not self.lines:
            return picture
        band = np.full((len(self.lines) * _PITCH + 8, WIDTH), Colour.BLACK, np.uint8)
        for number, line in enumerate(self.lines):
            patterns = b"".join(FONT.get(letter, FONT["?"]) for letter in line.center(_LETTERS))
            dots = np.unpackbits(np.frombuffer(patterns, np.uint8).reshape(-1, 8).T, axis=1)
            band[4 + number * _PITCH :, _LEFT:-_LEFT][:8][dots > 0] = Colour.WHITE
        top = (HEIGHT - len(band)) // 2
        return np.concatenate([picture[:top], band, picture[top + len(band) :]])
