"""A cartridge that notes all that it is given.

As a program it opens a window of the size in its arguments, and prints each note as a line.
"""

import json
import sys

from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.desktop.app import App
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine

BEEP = [(bytes.fromhex("80 05 92"), 60)]


class Recorder(Cartridge):
    """F2, which is INS, starts and stops the taking of text. Every key beeps."""

    takes_text = False

    def __init__(self):
        self.notes = []

    def start(self, hardware):
        self.sound = hardware.sound
        hardware.vdp.write_register(7, 4)

    def press(self, code):
        self.sound.play(BEEP)
        self.takes_text ^= code == Key.INS
        self.notes.append(Key(code).name if code < Key.SPACE else chr(code))

    def type_character(self, character):
        self.notes.append(character)

    def click(self, column, row):
        self.notes.append((column, row))

    def push(self, switch):
        self.notes.append(str(switch))

    def take_notes(self):
        notes, self.notes = self.notes, []
        return notes


class Reporter(Recorder):
    def step(self):
        for note in self.take_notes():
            print(json.dumps(note), flush=True)


if __name__ == "__main__":
    knobs = Knobs(window=(int(sys.argv[1]), int(sys.argv[2])))
    knobs.fullscreen = "--fullscreen" in sys.argv
    cartridge = Reporter()
    cartridge.notes.append("ready")
    App(Machine(cartridge, knobs, is_live=True)).run()
    print(json.dumps(knobs.window))
