"""Plays the machine's tunes and speech through pygame's mixer.

A sound is made in full when it begins, so that it cannot stutter. Speech takes longer to make, so
it is streamed in short pieces.
"""

import contextlib
import ctypes
import os
import sys
from collections import deque

import numpy as np
import pygame

from ti99roll.machine.chips.sound import Pcm, white_noise
from ti99roll.machine.chips.speech import SpeechPlayer

_HUSH_SECONDS = 0.05  # long enough not to end while pygame is still starting it


class _Channel:
    """Wraps a mixer channel, to guard against two races between pygame and its audio thread."""

    def __init__(self, number: int, outputs: int) -> None:
        self._channel, self._outputs = pygame.mixer.Channel(number), outputs
        # If pygame drops the last reference to a sound as another ends, it can free it twice.
        self._recent: deque[pygame.mixer.Sound] = deque(maxlen=4)

    def play(self, samples: Pcm) -> None:
        """Play the samples at once, in place of what is playing and what is queued."""
        self._channel.play(self._sound_of(samples))

    def queue(self, samples: Pcm) -> None:
        self._channel.queue(self._sound_of(samples))

    def stop(self) -> None:
        self._channel.stop()

    @property
    def has_room(self) -> bool:
        return self._channel.get_queue() is None

    def start_if_stranded(self) -> None:
        """Start a sound that was queued just as the last one ended, and would wait for ever."""
        if self._channel.get_sound() is None and (waiting := self._channel.get_queue()):
            self._channel.play(waiting)

    def _sound_of(self, samples: Pcm) -> pygame.mixer.Sound:
        self._recent.append(pygame.mixer.Sound(buffer=samples.repeat(self._outputs).tobytes()))
        return self._recent[-1]


def _windows_has_no_device() -> bool:
    """Ask Windows first, because SDL waits eight seconds there for a device to appear.

    A thread would not help: pygame holds Python's global lock for all that time.
    """
    if sys.platform == "win32" and not os.environ.get("SDL_AUDIODRIVER"):
        return bool(ctypes.windll.winmm.waveOutGetNumDevs() == 0)
    return False


class Speaker:
    """Has one channel for tunes and one for speech. With no audio device it stays silent."""

    def __init__(self) -> None:
        self.sample_rate = 44_100
        self._is_working = False
        if _windows_has_no_device():
            return
        with contextlib.suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(self.sample_rate, -16, 1, 512)
            # The device may have had its way.
            self.sample_rate, _, outputs = pygame.mixer.get_init()
            self._tones, self._voice = _Channel(0, outputs), _Channel(1, outputs)
            self._is_working = True
            white_noise()  # made now, so that the first noise holds up no frame

    def play(self, samples: Pcm) -> None:
        """Play a tune, and cut off the last one as the sound chip would."""
        if self._is_working and samples.size:
            self._tones.play(samples)
        elif self._is_working:
            self._tones.stop()

    def speak(self, speech: SpeechPlayer, loudness: float) -> None:
        """Keep one piece of speech queued behind the one that is playing. Call it every frame."""
        if not self._is_working:
            return
        if speech.take_cut_off():
            # Stopping would only start the piece that is waiting. Playing drops it.
            piece = speech.take_piece(self.sample_rate, loudness)
            hush = np.zeros(round(self.sample_rate * _HUSH_SECONDS), np.int16)
            self._voice.play(hush if piece is None else piece)
        elif not self._voice.has_room:
            self._voice.start_if_stranded()
        elif (piece := speech.take_piece(self.sample_rate, loudness)) is not None:
            self._voice.queue(piece)
