"""Draws text, panels and dice into VRAM, and reads the text back."""
