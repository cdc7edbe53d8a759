"""The home computer and its television. They take any cartridge, and know nothing of dice."""
