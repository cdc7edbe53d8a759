"""The coach as a teacher: its reasons, the review of a game, and practice."""
