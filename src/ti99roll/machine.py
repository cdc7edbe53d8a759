"""The home computer: keys, cartridge, video chip and television, stepped a frame at a time.

The window, `ti99roll run` and the tests all drive this one class. It never reads a clock.
"""

import os
from collections.abc import Callable
from pathlib import Path

from ti99roll.console.keyboard import Key, Stick
from ti99roll.console.sound import SoundList
from ti99roll.console.vdp import Vdp
from ti99roll.keymap import PcKey, ti_code
from ti99roll.preferences import Preferences
from ti99roll.screens.cartridge import Cartridge
from ti99roll.screens.drawing.vram import text_in_vram
from ti99roll.screens.services import Services
from ti99roll.storage.files import create_numbered
from ti99roll.television.standards import Indices, Tuning


class Machine:
    def __init__(
        self, services: Services, preferences: Preferences, screenshots: Path, notices: list[str]
    ) -> None:
        self.preferences = preferences
        self.cartridge = Cartridge(services)
        self.window = preferences.settings.window  # in pixels, for clicks and screenshots
        self._screenshots = screenshots
        self._notices = notices  # storage adds to these whenever it has something to say
        self._vdp = Vdp()
        self._frame: tuple[Tuning, Indices] | None = None
        self._switches: dict[PcKey, Callable[[], None]] = {
            PcKey("P", ctrl=True): self._toggle_standard,
            PcKey("O", ctrl=True): self._toggle_overscan,
            PcKey("T", ctrl=True): self._toggle_tube,
            PcKey("M", ctrl=True): self._toggle_mute,
            PcKey("F11"): self._toggle_fullscreen,
            PcKey("ENTER", alt=True): self._toggle_fullscreen,
            PcKey("F12"): self._save_screenshot,
        }

    def press(self, key: PcKey, alpha_lock: bool = False) -> bool:
        """One stroke of a PC key. Tells whether holding it down should repeat it."""
        screen = self.cartridge.host.top
        if not (screen.takes_text and len(key.name) == 1 and not (key.ctrl or key.alt)):
            key = self.preferences.bindings.get(key, key)
        if switch := self._switches.get(key._replace(shift=False)):
            switch()
            return False
        code = ti_code(key, alpha_lock)
        if code is None:
            return False
        code = bytes([code]).upper()[0]  # so that no screen need care about ALPHA LOCK
        self.cartridge.press(code)
        return code in screen.repeating_keys and self.cartridge.host.top is screen

    def click(self, x: float, y: float) -> None:
        if dot := self.preferences.tuning.dot_at(x, y, self.window):
            self.cartridge.click(dot[0] // 8, dot[1] // 8)

    def right_click(self) -> None:
        self.cartridge.press(Key.BACK)

    def push_stick(self, stick: Stick) -> None:
        self.cartridge.push_stick(stick)

    def step(self) -> None:
        self.cartridge.tick()

    @property
    def busy(self) -> bool:
        """False once it waits for a person."""
        return self.cartridge.host.top.busy

    def frame(self) -> Indices:
        """What the television shows: the very same array for as long as nothing changes."""
        while self._notices:
            self.notify(self._notices.pop(0))
        tuning = self.preferences.tuning
        if self.cartridge.refresh(self._vdp) or not self._frame or self._frame[0] != tuning:
            self._frame = tuning, tuning.frame(self._vdp.render(), self.cartridge.canvas().backdrop)
        return self._frame[1]

    def notify(self, words: str) -> None:
        home = os.path.expanduser("~" + os.sep)  # noqa: PTH111 - the closing separator is wanted
        self.cartridge.notify(words.replace(f" {home}", f" ~{os.sep}"))  # takes less of the screen

    def text(self) -> list[str]:
        self.frame()
        return text_in_vram(self._vdp)

    def take_sound(self) -> SoundList | None:
        host = self.cartridge.host
        sound, host.sound = host.sound, None
        return sound

    def _toggle_standard(self) -> None:
        self.preferences.turn("standard", 1)
        rate = self.preferences.tuning.standard.frame_rate
        self.cartridge.say(f"{self.preferences.reading('standard')}, {rate:.2f} Hz")

    def _toggle_overscan(self) -> None:
        self.preferences.toggle_overscan()
        self.cartridge.say(f"overscan {self.preferences.reading('overscan')}")

    def _toggle_tube(self) -> None:
        self.preferences.turn("tube", 1)
        self.cartridge.say(f"tube {self.preferences.reading('tube')}")

    def _toggle_mute(self) -> None:
        self.preferences.muted = not self.preferences.muted
        self.cartridge.say("sound off" if self.preferences.muted else "sound on")

    def _toggle_fullscreen(self) -> None:
        self.preferences.fullscreen = not self.preferences.fullscreen

    def _save_screenshot(self) -> None:
        from ti99roll.television.images import picture_png  # keeps Pillow out of start-up

        self.cartridge.clear_messages()
        png = picture_png(self.frame(), self.preferences.tuning, self.window)
        try:
            path = create_numbered(self._screenshots, "ti99roll-{:03}.png", png)
            self.notify(f"Saved as {path}")
        except OSError as error:
            self.notify(f"Cannot save in {self._screenshots}: {error.strerror}")
