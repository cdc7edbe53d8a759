"""The speaker. With no audio device it is simply silent."""

import contextlib

import pygame

from ti99roll.console.sound import SoundList, synthesise


class Speaker:
    def __init__(self) -> None:
        self._channel: pygame.mixer.Channel | None = None
        with contextlib.suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(44_100, -16, 1, 512)
            self._channel = pygame.mixer.Channel(0)

    def play(self, sounds: SoundList, frame_rate: float, loudness: float) -> None:
        """Cut off what is playing, as the chip would."""
        if self._channel and loudness:
            sample_rate, _, channels = pygame.mixer.get_init()  # the device may have had its way
            samples = synthesise(sounds, sample_rate, frame_rate)
            sound = pygame.mixer.Sound(buffer=samples.repeat(channels).tobytes())
            sound.set_volume(loudness)
            self._channel.play(sound)

    def hush(self) -> None:
        if self._channel:
            self._channel.stop()
