"""What statements do to the screen, the keys and the sound, for listings and for Python."""
