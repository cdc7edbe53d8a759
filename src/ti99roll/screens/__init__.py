"""The cartridge: every screen, drawn by writing VRAM and worked by TI key codes."""
