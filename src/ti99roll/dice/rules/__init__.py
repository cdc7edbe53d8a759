"""The games: an immutable state and a move give a new state."""
