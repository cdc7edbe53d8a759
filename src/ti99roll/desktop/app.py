"""The frame loop."""

import pygame

from ti99roll.desktop.inputs import Inputs
from ti99roll.desktop.pacing import Pacer
from ti99roll.desktop.speaker import Speaker
from ti99roll.desktop.window import Window
from ti99roll.machine import Machine


class App:
    def __init__(self, machine: Machine, window: Window) -> None:
        self._machine, self._window = machine, window
        self._preferences = machine.preferences
        # The picture comes first, since sound and pads can be slow to wake.
        window.show(machine.frame(), self._preferences.tuning)
        self._speaker = Speaker()
        self._inputs = Inputs(machine)

    def run(self) -> None:
        pacer = Pacer()
        try:
            while self.run_frame():
                pacer.wait(self._preferences.tuning.standard.frame_rate)
        finally:
            self._preferences.change("window", self._window.size)
            pygame.quit()

    def run_frame(self) -> bool:
        """Input, a step, picture and sound. False once the window is closed."""
        machine, window, preferences = self._machine, self._window, self._preferences
        events = pygame.event.get()
        machine.window = window.drawable_size()
        for event in events:
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.WINDOWSIZECHANGED:
                window.resized()
            elif event.type == pygame.WINDOWEXPOSED:
                window.forget()
            else:
                self._inputs.handle(event)
        self._inputs.end_frame()
        machine.step()
        window.set_fullscreen(preferences.fullscreen)
        tuning = preferences.tuning
        window.show(machine.frame(), tuning)
        if sound := machine.take_sound():
            self._speaker.play(sound, tuning.standard.frame_rate, preferences.loudness)
        if preferences.muted:
            self._speaker.hush()
        return True
