"""The badges and the ladder: their pages, and the celebration of a new one."""
