"""The console's parts: the video, sound and speech chips, the keyboard and the font."""
