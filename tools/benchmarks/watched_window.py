"""Opens the game's window or a bare one, and reports on it to `window.py`, which runs this.

It prints a line at its first picture. Given seconds to watch, it then lets the screen settle, and
prints its share of a core, its resident megabytes and the pictures that it presented meanwhile.
For the kind "warm", the first picture that counts is the first after the tube has warmed up.
The kind "table" opens a game in place of the title.
"""

import os
import sys
import threading
import time

import numpy  # noqa: F401 - the baseline imports it too
import pygame

SECONDS_TO_SETTLE = 4
kind, seconds, folder = sys.argv[1], float(sys.argv[2]), sys.argv[3]
update, presented, is_awaited = pygame.display.update, 0, True


def counted_update(*area: object) -> None:
    global presented, is_awaited
    update(*area)
    presented += 1
    # The warm-up presents the whole window, and a warm picture names the area that changed.
    if is_awaited and (area or kind != "warm"):
        is_awaited = False
        print(flush=True)
        threading.Thread(target=watch).start()


def watch() -> None:
    if seconds:
        time.sleep(SECONDS_TO_SETTLE)
        before, started = presented, time.process_time()
        time.sleep(seconds)
        with open("/proc/self/statm") as file:  # noqa: PTH123 - pathlib is not the baseline's
            resident = int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        print((time.process_time() - started) / seconds, resident, presented - before, flush=True)
    os._exit(0)


pygame.display.update = counted_update
if kind != "bare":
    from ti99roll.cli import main

    game = ["--game", "roll-five", "--players", "ANN,BOB"] if kind == "table" else []
    main([*game, "--data-dir", folder])
else:
    pygame.init()
    pygame.display.set_mode((960, 720), pygame.RESIZABLE).fill("cyan")
    pygame.display.update()
    clock = pygame.time.Clock()
    while True:
        pygame.event.get()
        clock.tick(60)
