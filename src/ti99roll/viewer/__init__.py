"""The cartridge that shows a screen file."""
