"""The `golden_frame` fixture for pytest."""
