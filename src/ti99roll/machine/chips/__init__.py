"""The console's parts: video chip, sound chip, key matrix and character set."""
