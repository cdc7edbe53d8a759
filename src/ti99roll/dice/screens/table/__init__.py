"""The table at which all the games are played, and the screens that follow a game."""
