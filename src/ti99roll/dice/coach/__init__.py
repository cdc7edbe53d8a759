"""Expected values, advice, computer players and the review of a game."""
