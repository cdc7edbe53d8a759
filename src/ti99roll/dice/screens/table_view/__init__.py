"""Draws a `Scene` of the table: `layout` for the cartridge's look, and `layout_1983`."""
