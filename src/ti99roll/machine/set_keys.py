"""The keys that work the television and the window, and the screenshots that one of them saves."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.jobs import Job, Launcher
from ti99roll.machine.knobs import Knobs, reading
from ti99roll.machine.television.standards import Indices, Tuning
from ti99roll.machine.television.television import Television
from ti99roll.system.files import create_numbered
from ti99roll.system.folders import Folders
from ti99roll.system.setting import Setting

# By the name that a recording has for the setting which each changes.
SETTING_KEYS = {
    "standard": PcKey("P", ctrl=True),
    "overscan": PcKey("O", ctrl=True),
    "tube": PcKey("T", ctrl=True),
    "mute": PcKey("M", ctrl=True),
}


class SetKeys:
    """The keys that work the set, and never reach the cartridge."""

    def __init__(
        self,
        knobs: Knobs,
        *,
        is_repeatable: bool,
        caption: Callable[[str], None],
        hush: Callable[[], None],
        switch_off: Callable[[], None],
        save_screenshot: Callable[[], None],
    ) -> None:
        self._knobs, self._is_repeatable = knobs, is_repeatable
        self._caption, self._hush = caption, hush
        self._actions = {
            SETTING_KEYS["standard"]: self._toggle_standard,
            SETTING_KEYS["overscan"]: self._toggle_overscan,
            SETTING_KEYS["tube"]: self._toggle_tube,
            SETTING_KEYS["mute"]: self._toggle_mute,
            PcKey("G", ctrl=True): self._toggle_guides,
            PcKey("Q", ctrl=True): switch_off,
            PcKey("F11"): self._toggle_fullscreen,
            PcKey("ENTER", alt=True): self._toggle_fullscreen,
            PcKey("F12"): save_screenshot,
        }

    def action_of(self, key: PcKey) -> Callable[[], None] | None:
        """Return what a key does to the set, if it is one of the set's."""
        return self._actions.get(key._replace(shift=False))

    def _toggle_standard(self) -> None:
        self._knobs.turn(Television.standard)
        rate = self._knobs.tuning.standard.frame_rate
        self._caption(f"{self._knobs.television.standard}, {rate:.2f} Hz")

    def _toggle_overscan(self) -> None:
        self._knobs.toggle_overscan()
        self._announce(Television.overscan)

    def _toggle_guides(self) -> None:
        self._knobs.shows_guides = not self._knobs.shows_guides
        if not self._is_repeatable:  # a replay lacks this key, so the cartridge must not hear of it
            self._caption("guides on" if self._knobs.shows_guides else "guides off")

    def _toggle_tube(self) -> None:
        self._knobs.turn(Television.tube)
        self._announce(Television.tube)

    def _announce(self, setting: Setting[Any]) -> None:
        self._caption(f"{setting.name} {reading(setting, self._knobs.get(setting))}")

    def _toggle_mute(self) -> None:
        self._knobs.muted = not self._knobs.muted
        self._hush()
        self._caption("sound off" if self._knobs.muted else "sound on")

    def _toggle_fullscreen(self) -> None:
        self._knobs.fullscreen = not self._knobs.fullscreen


class Screenshots:
    """Saves pictures and texts as numbered files, and tells `notify` where, or why not."""

    def __init__(self, folder: Path | None, notify: Callable[[str], None]) -> None:
        self._given_folder, self._notify = folder, notify
        self._jobs: list[Job[str]] = []  # of the pictures that are being saved

    @property
    def _folder(self) -> Path:
        return self._given_folder or Folders.inside(None).screenshots

    def save_picture(
        self, frame: Indices, tuning: Tuning, pixels: tuple[int, int], launch: Launcher
    ) -> None:
        shot = partial(_save_png, frame, tuning, pixels, self._folder)
        self._jobs.append(Job("Saving a screenshot", lambda progress: shot(), must_finish=True))
        launch(self._jobs[-1])
        self.announce()

    def save_text(self, text: str) -> None:
        self._notify(_save_numbered(self._folder, "txt", f"{text}\n".encode()))

    def announce(self) -> None:
        """Tell of each picture that has been saved since the last call."""
        while self._jobs and (news := self._jobs[0].result):
            del self._jobs[0]
            self._notify(news)


def _save_png(frame: Indices, tuning: Tuning, pixels: tuple[int, int], folder: Path) -> str:
    from ti99roll.machine.television.images import picture_png  # keeps Pillow out of start-up

    return _save_numbered(folder, "png", picture_png(frame, tuning, pixels))


def _save_numbered(folder: Path, ending: str, content: bytes) -> str:
    """Save a file, and return the news of that."""
    try:
        return f"Saved as {create_numbered(folder, 'ti99roll-{:03}.' + ending, content)}"
    except OSError as error:
        return f"Cannot save in {folder}: {error.strerror}"
