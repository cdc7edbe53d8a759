"""The coach as a teacher: its reasons, and the review of a game."""
