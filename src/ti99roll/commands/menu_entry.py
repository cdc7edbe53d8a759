"""Carries out `--add-to-menu`, which puts the program in a Linux desktop's menu."""

import io
import os
import re
import sys

import platformdirs
from PIL import Image

from ti99roll.system.assets import icon
from ti99roll.system.files import replace_file
from ti99roll.system.terminal import UsageError, escape_controls

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Roll Five
Comment=Dice games and TI BASIC on a TI-99/4A screen
Exec={program} %f
Icon={icon}
Terminal=false
Categories=Game;BoardGame;
StartupWMClass=ti99roll
"""


def add_to_menu() -> None:
    """Write a desktop entry and its icon into the user's own data folder."""
    if sys.platform != "linux":
        raise UsageError("--add-to-menu is for Linux. Here, make a shortcut as to any other app")
    shared = platformdirs.user_data_path()
    picture, entry = shared / "icons/ti99roll.png", shared / "applications/ti99roll.desktop"
    words = [sys.executable, *([] if hasattr(sys, "frozen") else ["-m", "ti99roll.app"])]
    if "%" in words[0] or "=" in words[0]:
        # Desktops look for the program before they undo "%%", and the standard forbids "=" there.
        words = ["sh", "-c", 'exec "$0" "$@"', *words]
    text = _ENTRY.format(program=" ".join(map(_quoted, words)), icon=_escaped(str(picture)))
    Image.fromarray(icon(256)).save(png := io.BytesIO(), "PNG")
    for path, data in ((picture, png.getvalue()), (entry, os.fsencode(text))):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [data])
    print(f"Roll Five is in the menu. To take it out, delete {escape_controls(str(entry))}")


def _quoted(word: str) -> str:
    """Quote an argument as the Desktop Entry Specification asks, which is not the shell's way."""
    return _escaped('"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"')


def _escaped(text: str) -> str:
    """Escape text so that it can stand as one value in a desktop entry."""
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
