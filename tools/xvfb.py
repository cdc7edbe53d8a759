"""Provides a private X display, for the app's build, the real-window tests and the benchmark."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def virtual_display(size: str = "1280x960") -> Iterator[dict[str, str]]:
    """Start Xvfb, and yield the environment in which a program will use it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            display = ":" + server.stdout.readline().strip()
            yield os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


@contextmanager
def window_manager(environment: dict[str, str]) -> Iterator[None]:
    """Run Openbox on a display, so that windows get title bars, the focus and full screen."""
    command = ["openbox", "--sm-disable", "--startup", "echo ready"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as manager:
        try:
            manager.stdout.readline()
            yield
        finally:
            manager.terminate()
