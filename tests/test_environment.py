"""`tools/play.py` in a small checkout of its own, whose pip is a stand-in that needs no network."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement

from environment import PACKAGES, ROOT

PIP = """
import pathlib, sys
packages = pathlib.Path(__file__).parent
if "install" in sys.argv:
    source = pathlib.Path("src").resolve()
    (packages / "_editable_impl_ti99roll.pth").write_text(str(source), encoding="utf-8")
    for name in NAMES:
        if "--force-reinstall" in sys.argv or not (packages / name).exists():
            (packages / name).mkdir(exist_ok=True)
            (packages / name / "__init__.py").write_text("")
    (packages / "PIL" / "Image.py").write_text("")
"""


class Checkout:
    def __init__(self, root):
        self.root, folder = root, root / ".venv"
        (root / "src/ti99roll").mkdir(parents=True)
        (root / "src/ti99roll/__init__.py").touch()
        (root / "src/ti99roll/__main__.py").write_text("import numpy; print('playing')")
        (root / "pyproject.toml").touch()
        (root / "tools").mkdir()
        for name in ("play.py", "environment.py"):
            shutil.copy(ROOT / "tools" / name, root / "tools")
        venv.create(folder, symlinks=os.name != "nt")
        self.packages = folder / sysconfig.get_path("purelib", "venv", {"base": "."})
        self.path_file = self.packages / "_editable_impl_ti99roll.pth"
        names = [package.partition(".")[0] for package in PACKAGES]
        (self.packages / "pip.py").write_text(f"NAMES = {names}{PIP}")

    def play(self, **variables):
        environment = os.environ | {"PYTHONPATH": "", "TI99ROLL_VENV": ""} | variables
        command = [sys.executable, self.root / "tools/play.py"]
        return subprocess.run(
            command, env=environment, cwd=self.root, capture_output=True, text=True, timeout=60
        )


@pytest.fixture
def checkout(tmp_path):
    checkout = Checkout(tmp_path / "José Á")
    assert checkout.play().stdout == "playing\n"
    return checkout


def test_a_sound_environment_is_left_alone_whatever_the_locale_or_the_folder_holds(checkout):
    (checkout.root / "numpy.py").write_text("raise SystemExit('a stray file')")
    assert checkout.path_file.read_bytes().isascii()
    outcome = checkout.play(LC_ALL="C")
    assert (outcome.stdout, outcome.stderr) == ("playing\n", "")


def test_it_starts_though_python_skips_the_path_file(checkout):
    checkout.path_file.unlink()
    outcome = checkout.play()
    assert (outcome.stdout, outcome.stderr) == ("playing\n", "")


def test_a_path_file_that_stops_python_is_mended(checkout):
    checkout.path_file.write_bytes(b"/Jos\x81")
    assert checkout.play().stdout == "playing\n"


def test_a_lost_package_is_mended_before_the_start(checkout):
    (checkout.packages / "numpy/__init__.py").unlink()
    outcome = checkout.play()
    assert outcome.stdout == "playing\n"
    assert "Mending" in outcome.stderr


def test_a_damaged_package_is_mended_for_the_next_start(checkout):
    (checkout.packages / "numpy/__init__.py").write_text("half a file (")
    outcome = checkout.play()
    assert outcome.returncode == 1
    assert "run the command again" in outcome.stderr
    assert checkout.play().stdout == "playing\n"


def needed(**platform):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = map(Requirement, project["dependencies"])
    return {need.name for need in needs if not need.marker or need.marker.evaluate(platform)}


@pytest.mark.parametrize(
    ("machine", "python", "chosen"),
    [
        ("ARM64", "3.11", "pygame-ce"),
        ("ARM64", "3.14", "pygame-ce"),
        ("AMD64", "3.13", "pygame"),
        ("arm64", "3.13", "pygame"),
        ("x86_64", "3.14", "pygame-ce"),
    ],
)
def test_each_platform_gets_one_pygame_that_has_wheels_for_it(machine, python, chosen):
    names = needed(platform_machine=machine, python_version=python)
    assert names & {"pygame", "pygame-ce"} == {chosen}


def test_every_dependency_is_checked():
    owners = packages_distributions()
    checked = {owner.lower() for name in PACKAGES for owner in owners[name.partition(".")[0]]}
    assert needed() - {"pygame", "pygame-ce"} <= checked
