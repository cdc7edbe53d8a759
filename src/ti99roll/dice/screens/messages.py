"""Words that stand over the foot of any screen for a while."""

import textwrap
from dataclasses import dataclass, field

from ti99roll.dice.screens.drawing.canvas import SAFE_WIDTH
from ti99roll.dice.screens.words import transliterate

_CAPTION_FRAMES = 150
_NOTICE_FRAMES, _NOTICE_FRAMES_A_LINE, _MOST_NOTICE_LINES = 120, 70, 12


@dataclass
class _Message:
    lines: list[str] = field(default_factory=list)
    frames_left: int = 0


class Messages:
    """The caption and the notice that are on show, each until its time is up."""

    def __init__(self) -> None:
        self._caption = _Message()  # gone with the next key
        self._notice = _Message()  # stays until it has been read

    def show_caption(self, words: str) -> None:
        self._caption = _Message(_wrapped(words.upper()), _CAPTION_FRAMES)

    def show_notice(self, words: str) -> None:
        lines = (self._notice.lines + _wrapped(words))[-_MOST_NOTICE_LINES:]
        self._notice = _Message(lines, _NOTICE_FRAMES + _NOTICE_FRAMES_A_LINE * len(lines))

    def clear_caption(self) -> None:
        self._caption = _Message()

    def clear(self) -> None:
        self._caption, self._notice = _Message(), _Message()

    def tick(self) -> bool:
        """Let one frame pass, and tell whether a message has gone."""
        has_expired = False
        for message in (self._notice, self._caption):
            if message.frames_left:
                message.frames_left -= 1
            elif message.lines:
                message.lines, has_expired = [], True
        return has_expired

    @property
    def lines(self) -> list[str]:
        return self._notice.lines + self._caption.lines


def _wrapped(words: str) -> list[str]:
    return textwrap.wrap(transliterate(words), SAFE_WIDTH)
