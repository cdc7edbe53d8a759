"""The TI-99/4A hardware: video chip, sound chip and key matrix. It knows no game."""
