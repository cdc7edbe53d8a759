"""The checks that a build makes of its app. The app's sources stand in for a frozen one."""

import os
import sys
from pathlib import Path

import pygame
import pytest

from app_trial import TrialError, check_window
from bundle import libraries_without_notice, packages_of, pygame_libraries

WITH_RENDERER = {"SDL_VIDEODRIVER": "offscreen", "SDL_RENDER_DRIVER": "software"}
SOURCES = os.pathsep.join(sys.path)
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only a Linux build tries it")
BLANK_WINDOW = """
from pygame import display
display.update = lambda *_: display.get_surface().fill(0)
"""
WITHOUT_ICON = """
import pygame.pkgdata
def get_resource(name, *_):
    raise FileNotFoundError(name)
pygame.pkgdata.getResource = get_resource
"""


def check(fault="", environment=()):
    start = "import runpy; runpy.run_module('ti99roll.app', run_name='__main__')"
    app = [sys.executable, "-c", f"import sys\n{fault}\n{start}"]
    check_window(app, os.environ | {"PYTHONPATH": SOURCES} | dict(environment))


@pytest.mark.parametrize(
    "environment", [{}, pytest.param(WITH_RENDERER, marks=ON_LINUX)], ids=["surface", "renderer"]
)
def test_a_sound_app_passes(environment):
    check(environment=environment)


@pytest.mark.parametrize(
    ("fault", "environment", "cause"),
    [
        ("sys.modules['numpy'] = None", {}, "(?s)Traceback.*numpy"),
        ("sys.exit(0)", {}, "window.png"),
        (BLANK_WINDOW, {}, "blank"),
        pytest.param(WITHOUT_ICON, WITH_RENDERER, "pygame_icon.bmp", marks=ON_LINUX),
    ],
    ids=["broken numpy", "no window", "blank window", "no icon"],
)
def test_a_broken_app_fails_with_the_cause(fault, environment, cause):
    with pytest.raises(TrialError, match=cause):
        check(fault, environment)


def test_each_of_pygames_libraries_has_a_notice():
    libraries = pygame_libraries(Path(pygame.__file__).parents[1])
    assert len(libraries) > 5
    assert libraries_without_notice([*libraries, "libnew-1.so.2"]) == ["libnew-1.so.2"]


def test_licences_follow_the_modules_that_are_bundled():
    modules = ["PIL.Image", "json", "ti99roll.cli", "tqdm.std"]
    assert {name.lower() for name in packages_of(modules)} == {"pillow", "tqdm"}
