"""Keeps a private Python environment for the project, so that the system's is never touched.

Standard library only: this runs before anything is installed.
"""

from __future__ import annotations

import os
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src"
FOLDER = Path(os.environ.get("TI99ROLL_VENV") or ROOT / ".venv").resolve()
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = (
    "anyascii",
    "filelock",
    "numpy",
    "PIL.Image",
    "platformdirs",
    "pygame",
    "soundfile",
    "tomlkit",
    "tqdm",
    "webencodings",
)

_CRASHED = 1  # Python's status after a traceback


def run_module(module: str, extra: str = "", folder: Path | None = None) -> None:
    """Run a module with the command line's arguments, after installing whatever is missing."""
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get a clear message
        sys.exit(f"ti99roll needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    # Python skips an editable install's .pth file if it is hidden, as a synced macOS folder does.
    paths = (str(SOURCE), os.environ.get("PYTHONPATH"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    try:
        _prepare(module, extra)
        status = subprocess.call([PYTHON, "-P", "-m", module, *sys.argv[1:]], cwd=folder)
        if status == _CRASHED and not _can_import(PACKAGES):
            _mend(extra)
            # It is not repeated unasked, for it may have made moves before it failed.
            print("That is done. Please run the command again.", file=sys.stderr)
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(130)


def _prepare(module: str, extra: str) -> None:
    """Install the project if that has not been done, and mend an installation that is broken."""
    # Whatever would make an installation out of date: other packages, or a moved checkout.
    recipe = zlib.crc32((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT))
    receipt = FOLDER / f"installed-{extra or 'game'}-{recipe:08x}"
    if not receipt.exists():
        print(f"Setting up in {FOLDER}. Next time will be quicker.", file=sys.stderr)
        _install(extra)
        receipt.touch()
    if not _can_find((module, *PACKAGES)):
        _mend(extra)


def _can_find(modules: tuple[str, ...]) -> bool:
    """Tell whether the modules are installed, without the time that it takes to import them.

    A package whose folder has been emptied is still found, but has no origin.
    """
    are_found = f"all(importlib.util.find_spec(module).origin for module in {modules})"
    check = f"import importlib.util, sys; sys.exit(not {are_found})"
    return _succeeds([PYTHON, "-P", "-c", check])


def _can_import(modules: tuple[str, ...]) -> bool:
    return _succeeds([PYTHON, "-P", "-c", f"import {', '.join(modules)}"])


def _mend(extra: str) -> None:
    print(f"The environment in {FOLDER} is broken. Mending it.", file=sys.stderr)
    _install(extra, "--force-reinstall")


def _install(extra: str, *options: str) -> None:
    _clear_obstacles()
    target = f".[{extra}]" if extra else "."
    command = [*_pip(), "install", "--quiet", "--disable-pip-version-check", *options]
    status = subprocess.call([*command, "--editable", target], cwd=ROOT, stdout=sys.stderr)
    # pip leaves the path in UTF-8, and Python reads it in the locale's encoding. ASCII suits all.
    for path_file in _path_files():
        line = f"import os, sys; sys.path.append(os.fsdecode({os.fsencode(SOURCE)!r}))\n"
        path_file.write_text(line, encoding="ascii")
    if status:
        sys.exit("The packages could not be installed. The reason is above.")


def _clear_obstacles() -> None:
    """Remove what stops Python itself: a path it cannot decode, and links to a removed Python."""
    dead_links = [link for link in PYTHON.parent.glob("python*") if not link.exists()]
    for obstacle in (*_path_files(), *dead_links):
        obstacle.unlink()


def _path_files() -> list[Path]:
    """Return the editable install's .pth files, which tell Python where the checkout is."""
    packages = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    return list(FOLDER.glob(f"{packages}/*ti99roll.pth"))


def _pip() -> list[str | Path]:
    """Make the environment if need be, and return the command that runs pip for it.

    That is its own pip or, where Python comes without `ensurepip`, the system's.
    """
    own, outer = [PYTHON, "-m", "pip"], [sys.executable, "-m", "pip", "--python", PYTHON]
    create = [sys.executable, "-m", "venv", FOLDER]
    if _succeeds([*own, "--version"]) or (_succeeds(create) and _succeeds([*own, "--version"])):
        return own
    if _succeeds([*create, "--without-pip"]) and _succeeds([*outer, "--version"]):
        return outer
    sys.exit(
        f"Cannot make an environment with pip in {FOLDER}.\n"
        "On Debian or Ubuntu, `sudo apt install python3-venv` adds what Python lacks.\n"
        "If the folder is at fault, set TI99ROLL_VENV to another."
    )


def _succeeds(command: list[str | Path]) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
