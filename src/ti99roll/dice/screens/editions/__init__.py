"""The two looks, the cartridge's and 1983's. Each has its own canvas and its own table."""
