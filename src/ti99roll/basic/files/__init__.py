"""Reads a program from a listing, a program file or a disk image."""
