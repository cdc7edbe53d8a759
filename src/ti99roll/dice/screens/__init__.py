"""Every screen of the games: they turn keys into moves, and events into pictures and sounds."""
