"""Builds the app with PyInstaller, tries it, and packs it with its licences into dist/."""

import argparse
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from PIL import Image

from app_trial import TrialError, try_app
from ti99roll.system.assets import icon

ROOT = Path(__file__).resolve().parents[1]
NOTICES = ROOT / "tools" / "app_libraries.txt"
NAME = "RollFive"
MOST_MEGABYTES = 50
SYSTEM_NAMES = {"Darwin": "macos"}
PROGRAMS = {"darwin": f"{NAME}.app/Contents/MacOS/{NAME}", "win32": f"{NAME}.exe"}

READ_ME = """\
Roll Five {version}: dice games and TI BASIC on a TI-99/4A screen.

Unpack the whole folder, and double-click RollFive. Press ? for help at any time.
Drop a BASIC program, a screen file or an exported game on the window to open it.

The app is not signed. Windows asks first: choose More info, then Run anyway.
A Mac needs macOS 14 or later. Allow the app under Privacy & Security in the System Settings.
On Linux, `./RollFive --add-to-menu` puts it in the desktop's menu.

Roll Five was written by Tom Krohn and published by Pewterware in 1983. This is an
independent recreation. The folder `licences` has the terms of all that it bundles.
"""


def freeze(scratch: Path) -> Path:
    """Run PyInstaller in a scratch folder, and return the folder that holds the app."""
    Image.fromarray(icon(256)).save(scratch / "icon.png")
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "WARN"]
    folders = ["--distpath", scratch / "built", "--workpath", scratch / "work"]
    if subprocess.call([*command, *folders, ROOT / "tools" / "app.spec", "--", scratch]):
        sys.exit("PyInstaller has failed. The reason is above.")
    if sys.platform != "darwin":
        return scratch / "built" / NAME
    (folder := scratch / NAME).mkdir()
    shutil.move(scratch / "built" / f"{NAME}.app", folder)
    return folder


def copy_licences(folder: Path, modules: Iterable[str]) -> None:
    """Give the app the licences of Python, of the bundled modules and of their libraries."""

    def keep(file: Path, *names: str) -> None:
        (target := folder.joinpath("licences", *names)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)

    # Of cffi, which soundfile needs, only a compiled part is bundled, and that is in no list.
    for package in packages_of(["PyInstaller", "cffi", *modules]):
        files = [file for file in metadata.files(package) or () if is_licence(file)]
        if not files:
            sys.exit(f"{package} has no licence file to bundle.")
        for file in files:
            keep(Path(file.locate()), package, "-".join(file.parts[1:]))
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python_licence = next(file for home in homes for file in home.glob("LICENSE*.txt"))
    keep(python_licence, "python", "LICENSE.txt")
    for package in debian_packages(folder):
        if (terms := Path("/usr/share/doc", package, "copyright")).exists():
            keep(terms, package, "copyright")
    if unknown := libraries_without_notice(pygame_libraries(folder)):
        sys.exit(f"{NOTICES} has no notice for {', '.join(unknown)}.")
    keep(NOTICES, "libraries.txt")


def packages_of(modules: Iterable[str]) -> set[str]:
    """Return the names of the installed packages that these modules come from, but for ours."""
    owners = metadata.packages_distributions()
    tops = {module.partition(".")[0] for module in modules} - {"ti99roll"}
    return {package for top in tops for package in owners.get(top, ())}


def is_licence(file: metadata.PackagePath) -> bool:
    return file.name.upper().startswith(("LICEN", "COPYING", "LGPL")) and file.suffix != ".py"


def pygame_libraries(folder: Path) -> set[str]:
    """Return the file names of the C libraries that pygame has brought into the app."""
    files = [file for name in packages_of(["pygame"]) for file in metadata.files(name) or ()]
    libraries = {file.name for file in files if re.search(r"^lib.*\.so|\.(dll|dylib)$", file.name)}
    return libraries & {file.name for file in folder.rglob("*")}


def libraries_without_notice(file_names: Iterable[str]) -> list[str]:
    """Return those libraries whose names, such as "ogg" for libogg-0.dll, the notices lack."""
    known = set(re.findall(r"\w+", NOTICES.read_text(encoding="utf-8")))
    return [
        name for name in file_names if re.split(r"[-.]", name)[0].removeprefix("lib") not in known
    ]


def debian_packages(folder: Path) -> set[str]:
    """Return the Debian packages whose libraries were copied from the building system."""
    if not shutil.which("dpkg"):
        return set()
    patterns = [f"*/{file.name}" for file in folder.glob("_internal/lib*.so*")]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return {line.partition(":")[0] for line in owners.splitlines()}


def build(scratch: Path, name: str, version: str) -> Path:
    """Make the app, try it, and return its archive, which is still in the scratch folder."""
    folder = freeze(scratch)
    copy_licences(folder, (scratch / "modules.txt").read_text(encoding="utf-8").split())
    (folder / "README.txt").write_text(READ_ME.format(version=version), encoding="utf-8")
    try:
        try_app([folder / PROGRAMS.get(sys.platform, NAME)])
    except TrialError as error:
        sys.exit(f"The app does not work, so no archive was made: {error}")
    kind = "zip" if sys.platform == "win32" else "gztar"  # the others need their links kept
    return Path(shutil.make_archive(str(scratch / name), kind, folder.parent, NAME))


def main() -> None:
    argparse.ArgumentParser(prog="app.py", description=__doc__).parse_args()
    version, system = metadata.version("ti99roll"), platform.system()
    name = f"{NAME}-{version}-{SYSTEM_NAMES.get(system, system)}-{platform.machine()}".lower()
    (dist := ROOT / "dist").mkdir(exist_ok=True)
    for earlier in dist.glob(f"{name}.*"):  # after a failure, it would pass for this build's
        earlier.unlink()
    with tempfile.TemporaryDirectory() as scratch:
        archive = build(Path(scratch), name, version)
        megabytes = archive.stat().st_size / 1e6
        if megabytes > MOST_MEGABYTES:
            sys.exit(f"The app has {megabytes:.1f} MB, which is more than {MOST_MEGABYTES} MB.")
        print(f"Built {shutil.move(archive, dist)}, of {megabytes:.1f} MB.")


if __name__ == "__main__":
    main()
