"""Words that stand over any cartridge's screen for a while."""

import textwrap
from dataclasses import dataclass

import numpy as np

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import FONT, transliterate
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.television.standards import Indices
from ti99roll.system.folders import with_short_paths

_LEFT, _LETTERS, _PITCH, _MOST_LINES = 16, 28, 10, 18
_CAPTION_FRAMES = 150
_NOTICE_FRAMES, _NOTICE_FRAMES_A_LINE = 120, 70


@dataclass
class _Message:
    lines: tuple[str, ...] = ()
    frames_left: int = 0


class Notices:
    """Keeps the words that are on show, each until its time is up.

    A notice must be read, and stays long enough for that. A caption, such as OVERSCAN 12%, is short
    and may go with the next key. A cartridge draws the `lines` itself, or else the set does.
    """

    def __init__(self) -> None:
        self._caption, self._notice = _Message(), _Message()

    def show_caption(self, words: str) -> None:
        self._caption = _Message(_wrapped(words.upper()), _CAPTION_FRAMES)

    def show_notice(self, words: str) -> None:
        """Add to any notice that is still on show."""
        new_lines = _wrapped(with_short_paths(words))[:_MOST_LINES]
        lines = (self._notice.lines + new_lines)[-_MOST_LINES:]
        self._notice = _Message(lines, _NOTICE_FRAMES + _NOTICE_FRAMES_A_LINE * len(lines))

    def clear_caption(self) -> None:
        self._caption = _Message()

    def clear(self) -> None:
        self._caption, self._notice = _Message(), _Message()

    def tick(self) -> None:
        """Let one frame pass."""
        for message in (self._notice, self._caption):
            if message.frames_left:
                message.frames_left -= 1
            else:
                message.lines = ()

    @property
    def lines(self) -> tuple[str, ...]:
        return self._notice.lines + self._caption.lines

    @property
    def notice_lines(self) -> tuple[str, ...]:
        return self._notice.lines


def with_notice(picture: Indices, lines: tuple[str, ...], at_top: bool = False) -> Indices:
    """Lay lines over a picture as the set does: white on black, across the middle or the top."""
    if not lines:
        return picture
    band = np.full((len(lines) * _PITCH + 8, WIDTH), Colour.BLACK, np.uint8)
    for number, line in enumerate(lines):
        patterns = b"".join(FONT[letter] for letter in line.center(_LETTERS))
        dots = np.unpackbits(np.frombuffer(patterns, np.uint8).reshape(-1, 8).T, axis=1)
        band[4 + number * _PITCH :, _LEFT:-_LEFT][:8][dots > 0] = Colour.WHITE
    top = 0 if at_top else (HEIGHT - len(band)) // 2
    return np.concatenate([picture[:top], band, picture[top + len(band) :]])


def _wrapped(words: str) -> tuple[str, ...]:
    paragraphs = map(transliterate, words.splitlines())
    return tuple(line for each in paragraphs for line in textwrap.wrap(each, _LETTERS) or [""])
