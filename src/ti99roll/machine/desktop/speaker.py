"""The speaker. With no audio device it is simply silent."""

import contextlib

import pygame

from ti99roll.machine.chips.sound import Pcm


class Speaker:
    def __init__(self) -> None:
        self.sample_rate, self._channels = 44_100, 1
        self._voice: pygame.mixer.Channel | None = None
        with contextlib.suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(self.sample_rate, -16, self._channels, 512)
            # The device may have had its way.
            self.sample_rate, _, self._channels = pygame.mixer.get_init()
            self._voice = pygame.mixer.Channel(0)

    def play(self, samples: Pcm) -> None:
        """Cut off what is playing, as the chip would."""
        if self._voice and samples.size:
            self._voice.play(pygame.mixer.Sound(buffer=samples.repeat(self._channels).tobytes()))
        elif self._voice:
            self._voice.stop()
