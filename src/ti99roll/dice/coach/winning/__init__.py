"""Playing to win: the chance of a total, and the champion who plays by it."""
