"""Works out the best play: advice and its reasons, computer players, and a game's review."""
