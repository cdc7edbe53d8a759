"""Turns colour indices into a picture: border, overscan, palette, tube and scaling."""
