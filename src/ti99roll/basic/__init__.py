"""TI BASIC and Extended BASIC as a cartridge: the prompt, its interpreter, and a Python face."""
