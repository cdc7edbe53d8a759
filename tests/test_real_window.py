"""The installed program in a real X window, worked by xdotool."""

import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

from driver import Driver
from ti99roll.machine.television.images import picture
from xvfb import virtual_display

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

EXAMPLE = ["--game", "roll-five", "--seed", "1", "--dice", "65512 145 56"]


def test_a_turn_by_keys_and_mouse_is_shown_and_survives_a_kill(start, data):
    with virtual_display("960x720") as environment, Driver("", *EXAMPLE) as twin:

        def xdotool(*words):
            subprocess.run(["xdotool", *words], env=environment, check=True, timeout=60)

        def wait_for_twin():
            machine, deadline = twin.frames(200).machine, time.monotonic() + 30
            expected = np.asarray(picture(machine.frame(), machine.tuning, (960, 720)))
            area = machine.tuning.fit(960, 720)
            while (
                np.asarray(ImageGrab.grab(xdisplay=environment["DISPLAY"]))[area.slices] != expected
            ).any():
                assert time.monotonic() < deadline, f"the window never showed:\n{twin.text}"
                time.sleep(0.05)

        command = [sys.executable, "-m", "ti99roll", *EXAMPLE, "--data-dir", data]
        with subprocess.Popen(command, env=environment) as window:
            try:
                wait_for_twin()
                xdotool("search", "--class", "ti99roll", "windowfocus", "--sync")
                xdotool("key", "2", "3", "space")
                xdotool("mousemove", "570", "160", "click", "1")
                xdotool("key", "space", "x", "Down", "X", "x", "Return", "ctrl+p", "4")
                twin.press("2 3 SPACE 5 SPACE X X X X ENTER CTRL+P 4")
                wait_for_twin()
            finally:
                window.kill()
    state = start("--resume").state
    assert (state["players"][0]["cards"][0]["boxes"], state["held"]) == ({"fives": 20}, [4])
