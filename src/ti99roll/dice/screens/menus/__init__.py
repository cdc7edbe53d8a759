"""The screens around the games: title, lists, set-up, options and records."""
