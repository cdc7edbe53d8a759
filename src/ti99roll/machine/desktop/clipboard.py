"""Puts text on the desktop's clipboard, and reads it from there."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

# Under these, SDL keeps the text to itself, and no other program could paste it.
_DRIVERS_WITH_NO_CLIPBOARD = ("dummy", "offscreen", "kmsdrm")
_TEXT = "text/plain;charset=utf-8"
# On Windows pygame hands the bytes on as they are, whatever their type is called.
_ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"


def copy_text(text: str) -> bool:
    """Copy some text, and tell whether there was a clipboard to take it."""
    if pygame.display.get_driver().lower() in _DRIVERS_WITH_NO_CLIPBOARD:
        return False
    try:
        with _scrap():
            pygame.scrap.put(_TEXT, f"{text}\0".encode(_ENCODING))
    except pygame.error:
        return False
    return True


def clipboard_text() -> str:
    """Return the text on the clipboard, or "" if there is none."""
    try:
        with _scrap():
            data = pygame.scrap.get(_TEXT) or b""
    except pygame.error:
        return ""
    return data.decode(_ENCODING, "replace").rstrip("\0")


@contextmanager
def _scrap() -> Iterator[None]:
    # pygame-ce would have us use calls that pygame lacks.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pygame.scrap.init()
        yield
