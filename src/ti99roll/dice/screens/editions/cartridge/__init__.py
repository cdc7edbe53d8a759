"""The cartridge's look, in the video chip's bitmap mode."""
