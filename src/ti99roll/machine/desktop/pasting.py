"""Reads the desktop's clipboard."""

import sys
import warnings

import pygame

from ti99roll.machine.chips.keymap import PcKey

PASTE_KEYS = (PcKey("V", ctrl=True), PcKey("INSERT", shift=True))
# On Windows pygame hands the bytes on as they are, whatever their type is called.
_ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"


def clipboard_text() -> str:
    """Return the text on the clipboard, or "" if there is none."""
    try:
        # pygame-ce would have us use a call that pygame lacks.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            pygame.scrap.init()
            data = pygame.scrap.get("text/plain;charset=utf-8") or b""
    except pygame.error:
        return ""
    return data.decode(_ENCODING, "replace").rstrip("\0")
