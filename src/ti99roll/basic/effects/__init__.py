"""What statements do to the screen, keys and sound, for a listing and a Python function alike."""
