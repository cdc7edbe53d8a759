"""What a PC adds to the console's BASIC: pause, hurry, a lock key, and captions that tell of them.

All of it goes by inputs and frames alone, so a recording plays it again exactly.
"""

from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.prompt import Prompt
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.keymap import PcKey

KEY_MEANINGS = {PcKey("C", ctrl=True): PcKey("F4"), PcKey("F10"): PcKey("PAUSE")}

_HOW_TO_STOP = ("CTRL+C OR F4 STOPS THIS",)
_FRAMES_UNTIL_ADVICE = 180  # for which a program has asked for nothing
_BRIEFLY, _AT_LENGTH = 150, 480  # frames of a caption


class PcControls:
    """Steps a `Prompt`, unless it is paused, and keeps the caption that stands over the screen."""

    def __init__(self, prompt: Prompt, effects: Effects, hardware: PrivateHardware) -> None:
        self._prompt, self._effects, self._switches = prompt, effects, hardware.switches
        self.is_paused = False
        self._caption: tuple[str, ...] = ()
        self._caption_frames = 0
        self._frames_unasked, self._has_advised = 0, False

    @property
    def caption(self) -> tuple[str, ...]:
        """The words over the screen. A script gets none, so its pictures show only the program."""
        return self._caption if self._caption_frames and self._switches.is_by_hand else ()

    def step(self) -> None:
        self._caption_frames = max(self._caption_frames - 1, 0)
        if not self.is_paused:
            self._effects.clock.is_hurrying = "TAB" in self._switches.held_names
            self._prompt.step()
            self._effects.keys.end_frame()
            self._advise()

    def press_spare(self, name: str) -> None:
        """Obey a PC key that presses none of the TI's."""
        keys = self._effects.keys
        if name == "PAUSE" and self.is_paused:
            self._go_on()
        elif name == "PAUSE":
            self.is_paused = True
            self._effects.sounds.pause()
            self._show_pause()
        elif name == "CAPSLOCK":
            keys.alpha_lock = not keys.alpha_lock
            self._show("CAPITAL LETTERS" if keys.alpha_lock else "small letters")

    def press(self, code: int) -> None:
        """Obey a TI key. One that is struck in a pause waits for its end."""
        if code == Key.QUIT:
            self._go_on()
            self._prompt.quit()
        elif code == Key.CLEAR:
            self._go_on()
            self._effects.keys.ask_for_break()
            if self._prompt.ignores_breaks:
                self._show("THIS PROGRAM WILL NOT STOP.", "ALT+= QUITS IT", frames=_AT_LENGTH)
        else:
            self._effects.keys.tap(self._switches.struck)
            if self.is_paused:
                self._show_pause()
            elif code == Key.AID:  # whose page needs the whole screen
                self._caption_frames = 0
            elif code == Key.BACK and self._frames_unasked > _FRAMES_UNTIL_ADVICE:
                self._show(*_HOW_TO_STOP, frames=_AT_LENGTH)

    def reload(self, rows: tuple[str, ...]) -> None:
        self._go_on()
        if kept_as := self._prompt.reload(rows):
            self._show(
                "THE LINES YOU TYPED ARE", f"KEPT: OLD {', '.join(kept_as)}", frames=_AT_LENGTH
            )

    def _go_on(self) -> None:
        if self.is_paused:
            self.is_paused, self._caption_frames = False, 0
            self._effects.sounds.resume()

    def _advise(self) -> None:
        """Say how to stop a program that asks for nothing, once in each run."""
        state = self._prompt.state
        if state != "running" or self._prompt.is_reading:
            self._frames_unasked = 0
            self._has_advised &= not self._prompt.is_reading
            if self._caption == _HOW_TO_STOP:
                self._caption_frames = 0
            return
        self._frames_unasked += 1
        is_due = self._frames_unasked >= _FRAMES_UNTIL_ADVICE and not self._has_advised
        if is_due and not self._caption_frames:
            self._has_advised = True
            self._show(*_HOW_TO_STOP, frames=_AT_LENGTH)

    def _show_pause(self) -> None:
        self._show("PAUSED. F10 GOES ON")

    def _show(self, *lines: str, frames: int = _BRIEFLY) -> None:
        self._caption, self._caption_frames = lines, frames
