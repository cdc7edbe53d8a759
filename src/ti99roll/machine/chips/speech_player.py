"""Feeds the speech chip while the cartridge goes on. Samples are made only as they are wanted."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from ti99roll.machine.chips.sound import Pcm
from ti99roll.machine.chips.speech import FRAME_SAMPLES, SPEECH_RATE, speak
from ti99roll.machine.chips.speech_frames import read_frames

_FRAMES_A_PIECE = 8  # a fifth of a second: quick to make, yet it outlasts a slow video frame


class SpeechPlayer:
    def __init__(self, keeps_words: bool) -> None:
        self.spoken: list[str] = []
        self._keeps_words = keeps_words  # not in a window, which may stay open for days
        self._waiting: deque[Iterator[Pcm]] = deque()
        self.seconds_left = 0.0
        self._last_sample = 0
        self._has_cut_off = False

    # For the cartridge

    def say(self, words: str, coded: Iterable[bytes]) -> None:
        """After whatever is being said."""
        if self._keeps_words:
            self.spoken.append(words)
        for data in coded:
            self._waiting.append(speak(data))
            self.seconds_left += _seconds_of(data)

    def cut_off(self) -> None:
        self._waiting.clear()
        self.seconds_left, self._last_sample, self._has_cut_off = 0, 0, True

    @property
    def is_speaking(self) -> bool:
        """By the console's own time, whether or not anyone is listening."""
        return self.seconds_left > 0

    # For the machine, and whatever listens to it

    def let_pass(self, seconds: float) -> None:
        self.seconds_left = max(self.seconds_left - seconds, 0)

    def take_cut_off(self) -> bool:
        """Whether the pieces that were taken before this must stop."""
        has_cut_off, self._has_cut_off = self._has_cut_off, False
        return has_cut_off

    def take_all(self) -> list[Iterator[Pcm]]:
        """What is waiting to be heard, still unmade, for another player to `queue`."""
        taken, self._waiting = list(self._waiting), deque()
        return taken

    def queue(self, speech: Iterable[Iterator[Pcm]]) -> None:
        self._waiting += speech

    def take_piece(self, sample_rate: int, loudness: float) -> Pcm | None:
        """The next that there is to hear. It joins the last without a seam."""
        frames: list[Pcm] = []
        while self._waiting and len(frames) < _FRAMES_A_PIECE:
            frames += islice(self._waiting[0], _FRAMES_A_PIECE - len(frames))
            if len(frames) < _FRAMES_A_PIECE:
                self._waiting.popleft()
        if not frames:
            return None
        samples = np.concatenate([[self._last_sample], *frames])
        self._last_sample, end = samples[-1], len(samples) - 1
        places = np.linspace(0, end, round(end * sample_rate / SPEECH_RATE), endpoint=False)
        piece: Pcm = (np.interp(places, np.arange(end + 1), samples) * loudness).astype(np.int16)
        return piece


@lru_cache(maxsize=256)
def _seconds_of(coded: bytes) -> float:
    """The chip takes one more frame to fade."""
    return (1 + sum(1 for _ in read_frames(coded))) * FRAME_SAMPLES / SPEECH_RATE
