"""Connects a machine to the desktop: window, speaker, keyboard, mouse and game pads.

This is the only package that imports pygame. Start with `app.py`, which has the frame loop.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# On a dense screen Windows then measures the window in points, and still gives us every pixel.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
# A Linux desktop would otherwise know the window as __main__.py.
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "ti99roll")
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "ti99roll")
