"""Puts text on the desktop's clipboard."""

import sys
import warnings

import pygame

# Under these, SDL keeps the text to itself, and no other program could paste it.
_DRIVERS_WITH_NO_CLIPBOARD = ("dummy", "offscreen", "kmsdrm")
# On Windows pygame hands the bytes on as they are, whatever their type is called.
_ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"


def copy_text(text: str) -> bool:
    """Copy some text, and tell whether there was a clipboard to take it."""
    if pygame.display.get_driver().lower() in _DRIVERS_WITH_NO_CLIPBOARD:
        return False
    try:
        # pygame-ce would have us use a call that pygame lacks.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            pygame.scrap.init()
            pygame.scrap.put("text/plain;charset=utf-8", f"{text}\0".encode(_ENCODING))
    except pygame.error:
        return False
    return True
