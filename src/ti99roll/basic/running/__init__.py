"""Runs parsed statements: each becomes a small Python function, and none becomes Python text."""
