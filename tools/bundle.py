"""Builds the app with PyInstaller, and packs it with its licences. `app.py` runs this."""

import argparse
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from PIL import Image

from ti99roll.system.assets import icon

ROOT = Path(__file__).resolve().parents[1]
NAME = "RollFive"
MOST_MEGABYTES = 50
BUNDLED = ("anyascii", "numpy", "pillow", "platformdirs", "pyinstaller", "tomlkit")
SYSTEM_NAMES = {"Darwin": "macos"}

READ_ME = """\
Roll Five {version}: dice games and TI BASIC on a TI-99/4A screen.

Unpack the whole folder, and double-click RollFive. Press ? for help at any time.
Drop a BASIC program, a screen file or an exported game on the window to open it.

The app is not signed. Windows asks first: choose More info, then Run anyway.
On a Mac, allow it under Privacy & Security in the System Settings.
On Linux, `./RollFive --add-to-menu` puts it in the desktop's menu.

Roll Five was written by Tom Krohn and published by Pewterware in 1983. This is an
independent recreation. The folder `licences` has the terms of all that it bundles.
"""


def freeze(scratch: Path) -> Path:
    """Returns the folder that holds the app."""
    Image.fromarray(icon(256)).save(scratch / "icon.png")
    PyInstaller.__main__.run(
        [
            *("--distpath", str(scratch / "built"), "--workpath", str(scratch / "work")),
            *("--log-level", "WARN", str(ROOT / "tools" / "app.spec")),
            *("--", str(scratch / "icon.png")),
        ]
    )
    if sys.platform != "darwin":
        return scratch / "built" / NAME
    (folder := scratch / NAME).mkdir()
    shutil.move(scratch / "built" / f"{NAME}.app", folder)
    return folder


def copy_licences(folder: Path) -> None:
    def keep(file: Path, *names: str) -> None:
        (target := folder.joinpath("licences", *names)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)

    for package in (*BUNDLED, *metadata.packages_distributions()["pygame"]):
        files = [file for file in metadata.files(package) or () if is_licence(file)]
        if not files:
            sys.exit(f"{package} has no licence file to bundle.")
        for file in files:
            keep(Path(file.locate()), package, "-".join(file.parts[1:]))
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    keep(
        next(file for home in homes for file in home.glob("LICENSE*.txt")), "python", "LICENSE.txt"
    )
    keep(ROOT / "tools" / "app_libraries.txt", "libraries.txt")
    for package in debian_packages(folder):
        if (terms := Path("/usr/share/doc", package, "copyright")).exists():
            keep(terms, package, "copyright")


def is_licence(file: metadata.PackagePath) -> bool:
    return file.name.upper().startswith(("LICEN", "COPYING", "LGPL")) and file.suffix != ".py"


def debian_packages(folder: Path) -> set[str]:
    """Those whose libraries were taken from the system that builds it."""
    if not shutil.which("dpkg"):
        return set()
    patterns = [f"*/{file.name}" for file in folder.glob("_internal/lib*.so*")]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return {line.partition(":")[0] for line in owners.splitlines()}


def main() -> None:
    argparse.ArgumentParser(prog="app.py", description=__doc__).parse_args()
    version, system = metadata.version("ti99roll"), platform.system()
    name = f"{NAME}-{version}-{SYSTEM_NAMES.get(system, system)}-{platform.machine()}".lower()
    with tempfile.TemporaryDirectory() as scratch:
        folder = freeze(Path(scratch))
        copy_licences(folder)
        (folder / "README.txt").write_text(READ_ME.format(version=version), encoding="utf-8")
        kind = "zip" if sys.platform == "win32" else "gztar"  # the others need their links kept
        archive = Path(shutil.make_archive(str(ROOT / "dist" / name), kind, folder.parent, NAME))
    megabytes = archive.stat().st_size / 1e6
    print(f"Built {archive}, of {megabytes:.1f} MB.")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is more than {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
