"""Roll Five in character cells, drawn only with the statements of TI BASIC."""
