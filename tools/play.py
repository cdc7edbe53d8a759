"""Set everything up if need be, and start the game. Arguments go on to `ti99roll`."""

from environment import run_module

run_module("ti99roll")
