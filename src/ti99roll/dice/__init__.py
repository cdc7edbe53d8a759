"""The cartridge of dice games."""
