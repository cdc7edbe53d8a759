"""What a screen draws with: a canvas, its colours and letters, and the parts of a page."""
