"""The table at which all four games are played, and the screens that follow a game."""
