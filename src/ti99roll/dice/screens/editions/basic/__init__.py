"""The 1983 editions, drawn in character cells with only the statements of TI BASIC."""
