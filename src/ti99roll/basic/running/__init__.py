"""Runs a program: each statement's tree becomes a small function, and a loop calls them in turn."""
