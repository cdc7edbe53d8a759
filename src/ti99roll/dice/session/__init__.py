"""A game in play, with no screen: it makes moves, saves them and says what happened."""
