"""Runs a machine in a window, one frame after another, at the television's true rate."""

import gc
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from ti99roll.machine.desktop.clipboard import copy_text
from ti99roll.machine.desktop.keyboard import Keyboard
from ti99roll.machine.desktop.mouse import Mouse
from ti99roll.machine.desktop.pacing import Pacer
from ti99roll.machine.desktop.pads import Pads
from ti99roll.machine.desktop.speaker import Speaker
from ti99roll.machine.desktop.window import Window
from ti99roll.machine.inputs import Delay
from ti99roll.machine.jobs import ahead_of_jobs
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.system import terminal

_STILL_FRAMES_BEFORE_DOZING = 60
# Seconds. A frame waits this long for a job's thread after each of its many calls to numpy or SDL.
_LONGEST_WAIT_FOR_A_JOB = 0.0002


class App:
    """Joins a machine to a window, a speaker and the input devices."""

    def __init__(
        self,
        machine: Machine,
        script: Iterable[Delay] = (),
        open_file: Callable[[Path], Iterable[Delay]] | None = None,
    ) -> None:
        """Open the window.

        The `script` plays on by a frame in each of the window's. `open_file` is called with any
        file that is dropped on the window, and returns a script of what it has yet to do.
        """
        self._script_frames = (delay for delay in script if delay is Delay.FRAME)
        self._open_file, self._opening = open_file, iter(list[Delay]())
        self._machine, self._knobs = machine, machine.knobs
        self._window = Window(
            machine.title, self._knobs.window, self._knobs.fullscreen, machine.launch
        )
        # The picture comes first, since sound and pads can be slow to wake.
        self._window.show(machine.frame, machine.tuning)
        machine.frame()  # behind a dark glass too, since reading its art would hold up the loop
        machine.copy_text = copy_text
        self._speaker = Speaker()
        keyboard, self._pads = Keyboard(machine), Pads(machine)
        self._devices = (keyboard, Mouse(machine, self._window), self._pads)
        self._still_frames = 0  # since the last event, or anything else that a person could notice
        self._play_sound()  # an opening tune is far quicker to make before any thread has begun
        # To look through all that start-up has loaded would take the collector two frames.
        gc.freeze()
        pygame.register_quit(gc.unfreeze)
        sys.setswitchinterval(_LONGEST_WAIT_FOR_A_JOB)

    def run(self, pacer: Pacer | None = None) -> None:
        """Run frames until the window is closed or the machine is switched off.

        While all is still it dozes, and then gives the machine the frames that it has missed.
        """
        pacer = pacer or Pacer()
        try:
            while self.run_frame():
                pacer.wait(self._knobs.frame_rate)
                if self._may_doze:
                    self._catch_up(pacer.doze(self._knobs.frame_rate))
        finally:
            pygame.quit()
            self._knobs.change(Knobs.window, self._window.placement.preferred_size)

    @ahead_of_jobs()
    def run_frame(self) -> bool:
        """Take input, step the machine, show and sound the result, and tell whether to go on."""
        machine, window = self._machine, self._window
        machine.reload_if_saved()
        events = self._take_events()
        if events and all(size := window.drawable_size()):
            machine.pixels = size
        for event in events:
            if event.type == pygame.QUIT:
                return False
            self._handle(event)
        self._step()
        window.placement.set_fullscreen(self._knobs.fullscreen)
        window.placement.end_frame()
        window.set_title(f"{machine.title} (replay)" if machine.is_replaying else machine.title)
        has_changed = window.show(machine.frame, machine.tuning)
        if events or has_changed or not machine.is_at_rest:
            self._still_frames = 0
        self._play_sound()
        self._speaker.speak(machine.speech, self._knobs.loudness)
        if machine.is_on:
            terminal.unread.clear()  # the screen has told of it
        return machine.is_on

    def _step(self) -> None:
        """Let one frame pass, without showing it."""
        for device in self._devices:
            device.end_frame()
        scripted = [next(self._script_frames, None), next(self._opening, None)]
        self._still_frames = 0 if any(scripted) else self._still_frames + 1
        self._machine.step()

    @property
    def _may_doze(self) -> bool:
        # SDL cannot sleep until a pad moves, and would look at it every millisecond.
        return self._still_frames >= _STILL_FRAMES_BEFORE_DOZING and not self._pads.are_plugged_in

    def _catch_up(self, frames: int) -> None:
        """Let frames pass unseen, but stop as soon as something begins that should be seen."""
        for _ in range(frames):
            if self._machine.is_at_rest:
                self._step()

    def read_back(self) -> NDArray[np.uint8]:
        """Run frames until the tube is warm, and return the pixels that the window then holds."""
        pacer = Pacer()
        while self.run_frame() and self._window.is_warming_up:
            pacer.wait(self._knobs.frame_rate)
        return self._window.read_back()

    def _take_events(self) -> list[pygame.event.Event]:
        """Empty SDL's queue one event at a time, so that one that fails takes no other with it."""
        events: list[pygame.event.Event] = []
        while True:
            try:
                event = pygame.event.poll()
            except (SystemError, UnicodeDecodeError) as error:
                if not isinstance(error.__cause__ or error, UnicodeDecodeError):
                    raise
                self._machine.notify("Cannot open a file whose name is not UTF-8. Rename it")
                continue
            if event.type == pygame.NOEVENT:
                return events
            events.append(event)

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE and self._open_file:
            self._opening = iter(self._open_file(Path(event.file)))
        if event.type == pygame.WINDOWFOCUSLOST:
            self._machine.repeater.stop()
        self._window.handle(event)
        for device in self._devices:
            device.handle(event)

    def _play_sound(self) -> None:
        if tune := self._machine.take_tune():
            self._speaker.play(tune.samples(self._speaker.sample_rate))
