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
FOLDER = Path(os.environ.get("TI99ROLL_VENV") or ROOT / ".venv").resolve()
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run_module(module: str, extra: str = "", folder: Path | None = None) -> None:
    """Run a module with the command line's arguments, after installing whatever is missing."""
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get a clear message
        sys.exit(f"ti99roll needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        _install(extra)
        sys.exit(subprocess.call([PYTHON, "-m", module, *sys.argv[1:]], cwd=folder))
    except KeyboardInterrupt:
        sys.exit(130)


def _install(extra: str) -> None:
    # Whatever would make an installation out of date: other packages, or a moved checkout.
    recipe = zlib.crc32((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT))
    receipt = FOLDER / f"installed-{extra or 'game'}-{recipe:08x}"
    if receipt.exists() and PYTHON.exists():
        return
    print(f"Setting up in {FOLDER}. This is needed only once.", file=sys.stderr)
    target = f".[{extra}]" if extra else "."
    command = [*_pip(), "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed. The reason is above.")
    receipt.touch()


def _pip() -> list[str | Path]:
    """The environment's own pip or, where Python comes without `ensurepip`, the system's."""
    own, outer = [PYTHON, "-m", "pip"], [sys.executable, "-m", "pip", "--python", PYTHON]
    create = [sys.executable, "-m", "venv", FOLDER]
    if _succeeds([*own, "--version"]) or _succeeds(create):
        return own
    if _succeeds([*create, "--without-pip"]) and _succeeds([*outer, "--version"]):
        return outer
    sys.exit(
        f"Cannot make an environment with pip in {FOLDER}.\n"
        "On Debian or Ubuntu, `sudo apt install python3-venv` adds what Python lacks."
    )


def _succeeds(command: list[str | Path]) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
