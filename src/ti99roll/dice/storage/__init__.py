"""What lasts between runs: saved games, records, exports and settings."""
