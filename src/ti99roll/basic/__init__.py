"""TI BASIC's display, sound and input statements, and a cartridge that runs a program of them."""
