"""What the game says aloud, and the coded words that it says it with."""
