"""The window, speaker, PC keys, mouse and pads: the only home of pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Otherwise Windows stretches the picture on a dense screen, and blurs it.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
# A Linux desktop would otherwise know the window as __main__.py.
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "ti99roll")
