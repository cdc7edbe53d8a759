"""Notes every frame and sound of a run, in a window or in a `Console`, so that two can be compared.

As a program it runs the command line in its arguments, prints a line for each frame that the window
shows, and now and then stalls as a busy computer does.
"""

import random
import sys
import time
import zlib

from ti99roll import Console
from ti99roll.cli import main
from ti99roll.machine.desktop.app import App
from ti99roll.machine.machine import Machine

# It looks at both joysticks and the keys, draws on chance, and has a sprite, sound and speech.
GAME = """
10 RANDOMIZE :: CALL CLEAR :: CALL SPRITE(#1,42,2,90,120)
20 CALL JOYST(1,X,Y) :: CALL JOYST(2,U,V) :: CALL MOTION(#1,-3*Y-V,3*X+U)
30 CALL KEY(0,K,S) :: CALL HCHAR(1+RND*20,1+RND*31,65+S)
40 IF S<1 THEN 20
50 CALL SOUND(-90,200+9*K,3) :: IF K=83 THEN CALL SAY("ONE")
60 IF K=13 THEN ACCEPT AT(23,1)BEEP:A$ :: DISPLAY AT(24,1):A$
70 GOTO 20
"""


def watch(patch, owner, method, note):
    """After each call of a method, give `note` a line on the picture, the tune and speech."""
    take_tune, run, tunes = Machine.take_tune, getattr(owner, method), []

    def take_and_keep(machine):
        if tune := take_tune(machine):
            tunes.append(zlib.crc32(tune.samples(44_100).tobytes()))
        return tune

    def run_and_note(self):
        outcome, machine = run(self), getattr(self, "_machine", self)
        if machine.is_on:
            note(f"{zlib.crc32(machine.frame().tobytes())} {tunes} {machine.speech.seconds_left}")
        tunes.clear()
        return outcome

    patch(Machine, "take_tune", take_and_keep)
    patch(owner, method, run_and_note)


def replayed(monkeypatch, cartridge, path):
    """Return the lines of a replay that has no window."""
    console, lines = Console(cartridge), []
    with monkeypatch.context() as patches:
        watch(patches.setattr, type(console._machine), "step", lines.append)
        console.replay(path)
    return lines


def print_and_stall(line):
    print(line, flush=True)
    if random.random() < 0.03:
        time.sleep(0.1)


if __name__ == "__main__":
    watch(setattr, App, "run_frame", print_and_stall)
    sys.exit(main(sys.argv[1:]))
