"""Starts an app that was just built, and fails unless it draws a window and plays a game."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageStat

from xvfb import virtual_display

_PATIENCE = 180  # seconds. On Windows, an app that cannot start may wait in a dialog for ever
_LEAST_CONTRAST = 20  # the deviation of a picture's brightness, which is 0 if it is blank

Command = Sequence[str | Path]


class TrialError(Exception):
    """The app does not work. The message says how it failed."""


def try_app(app: Command) -> None:
    """Try each kind of window that this system uses, and then a whole game and a cassette."""
    for name, environment in _screens():
        print(f"Opening the app's window {name}.", flush=True)
        check_window(app, environment)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        game = ("--game", "yahtzee", "--players", "cpu:novice", "--export", folder / "game.json")
        _run([*app, "run", *game, "--data-dir", folder], os.environ, folder, "game.json")
        (folder / "hi.bas").write_text("10 PRINT 1")  # soundfile brings a library of its own
        _run([*app, "convert", "hi.bas", "hi.wav"], os.environ, folder, "hi.wav")
        _run([*app, "convert", "hi.wav", "hi.txt"], os.environ, folder, "hi.txt")


def check_window(app: Command, environment: Mapping[str, str]) -> None:
    """Have the app open its window and hand over the pixels, which must not be blank."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _run([*app, "--self-test", folder], environment, folder, "window.png")
        with Image.open(folder / "window.png") as picture:
            if ImageStat.Stat(picture.convert("L")).stddev[0] < _LEAST_CONTRAST:
                raise TrialError("its window opened, and stayed blank")


def _screens() -> Iterator[tuple[str, Mapping[str, str]]]:
    """Yield the name and the environment of each screen on which to open a window."""
    if sys.platform != "linux":
        yield "on the desktop", os.environ
        return
    if shutil.which("Xvfb"):
        with virtual_display() as environment:
            yield "on a private X display", environment
    elif os.environ.get("DISPLAY"):
        yield "on the X display", os.environ | {"SDL_VIDEODRIVER": "x11"}
    else:
        yield "in memory, since there is no X display", os.environ | {"SDL_VIDEODRIVER": "dummy"}
    offscreen = {"SDL_VIDEODRIVER": "offscreen", "SDL_RENDER_DRIVER": "software"}
    yield "in memory, as it does under Wayland and macOS", os.environ | offscreen


def _run(command: Command, environment: Mapping[str, str], folder: Path, result: str) -> None:
    """Run the app in a folder, where it must leave the file named `result`."""
    try:
        outcome = subprocess.run(
            command, env=environment, cwd=folder, capture_output=True, timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        raise TrialError(f"it had not finished after {_PATIENCE} seconds") from None
    if outcome.returncode or not (folder / result).exists():
        reports = [report.read_bytes() for report in folder.glob("crash-*.txt")]
        said = b"\n".join([outcome.stderr, *reports]).decode(errors="replace")
        raise TrialError(f"it ended with status {outcome.returncode}, for {result}.\n{said}")
