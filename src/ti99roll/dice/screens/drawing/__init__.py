"""Draws text, panels and dice into VRAM."""
