"""The speaker. With no audio device it is simply silent."""

import contextlib

import numpy as np
import pygame

from ti99roll.machine.chips.sound import Pcm
from ti99roll.machine.chips.speech_player import SpeechPlayer


class Speaker:
    def __init__(self) -> None:
        self.sample_rate, self._channels = 44_100, 1
        self._is_working = False
        with contextlib.suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(self.sample_rate, -16, self._channels, 512)
            # The device may have had its way.
            self.sample_rate, _, self._channels = pygame.mixer.get_init()
            self._tones, self._voice = pygame.mixer.Channel(0), pygame.mixer.Channel(1)
            self._is_working = True

    def play(self, samples: Pcm) -> None:
        """Cut off what is playing, as the chip would."""
        if self._is_working and samples.size:
            self._tones.play(self._sound_of(samples))
        elif self._is_working:
            self._tones.stop()

    def speak(self, speech: SpeechPlayer, loudness: float) -> None:
        """Once a frame. It keeps one piece waiting behind the one that is playing."""
        if not self._is_working:
            return
        if speech.take_cut_off():
            # Stopping would only start the piece that is waiting. Playing drops it.
            self._voice.play(self._sound_of(np.zeros(1, np.int16)))
        if self._voice.get_queue() is None:
            piece = speech.take_piece(self.sample_rate, loudness)
            if piece is not None:
                self._voice.queue(self._sound_of(piece))

    def _sound_of(self, samples: Pcm) -> pygame.mixer.Sound:
        return pygame.mixer.Sound(buffer=samples.repeat(self._channels).tobytes())
