"""Send seeded random keys, clicks, pad moves, resizes and focus changes through the real loop.

It fails on a crash, on a screen that cannot be left, on a saved game that differs from the one on
the table, and on growth in memory.
"""

import argparse
import gc
import os
import random
import sys
import tempfile
from collections import Counter
from functools import lru_cache, partial
from pathlib import Path
from unittest.mock import patch

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from pygame.event import Event

from driver import shared_cache
from environment import ROOT
from ti99roll.commands.assembly import assemble
from ti99roll.commands.dropping import open_file
from ti99roll.commands.options import parse_options
from ti99roll.dice.cartridge import host_of
from ti99roll.dice.screens.menus.title import Title
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.table import Table
from ti99roll.dice.storage.game_file import dump_match, parse_match
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.desktop.app import App
from ti99roll.machine.jobs import Job
from ti99roll.machine.machine import Machine
from ti99roll.system import calendar
from ti99roll.system.folders import Folders

KIND_WEIGHTS = {"key": 760, "click": 150, "pad": 80, "focus": 8, "edition": 3, "resize": 2}
DROPS_AN_INPUT = 0.0015
IDLE_TITLES, FRAMES_TO_DEMONSTRATION = 0.03, 1900
KEY_WEIGHTS = {
    "return": 120,
    "space": 25,
    **dict.fromkeys(("up", "down", "left", "right", *"12345"), 10),
    **dict.fromkeys(("f1", "f2", "f3", "f4", "f5", "f9", *"67890exynprcgkw"), 4),
    **dict.fromkeys(("f6", "f7", "f8", "escape", "backspace", "tab", "delete", *"omz=/;-hubs"), 2),
    "t": 0.7,  # a tutor slows a game down
    **dict.fromkeys(("f11", "left shift", "left alt", "caps lock", "[2]", "é"), 0.3),
    "f12": 0.02,
}
MODIFIERS = (pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT, pygame.KMOD_NUM)
LONGEST_ANIMATION = 100_000  # frames: four computers can play a whole game
CACHE = type(lru_cache(print))
ALLOWED_GROWTH = 1.02


def random_events(chance: random.Random) -> list[Event]:
    kind = chance.choices(list(KIND_WEIGHTS), KIND_WEIGHTS.values())[0]
    if kind == "edition":
        down = Event(pygame.KEYDOWN, key=pygame.K_e, mod=pygame.KMOD_LCTRL, scancode=0, unicode="")
        return [down, Event(pygame.KEYUP, key=pygame.K_e)]
    if kind == "key":
        name = chance.choices(list(KEY_WEIGHTS), KEY_WEIGHTS.values())[0]
        key = ord(name) if len(name) == 1 else pygame.key.key_code(name)
        modifiers = sum(bit for bit in MODIFIERS if chance.random() < 0.025)
        down = Event(pygame.KEYDOWN, key=key, mod=modifiers, scancode=0, unicode="")
        typed = [Event(pygame.TEXTINPUT, text=name)] if len(name) == 1 else []
        return (
            [down, *typed]
            if chance.random() < 0.01
            else [down, *typed, Event(pygame.KEYUP, key=key)]
        )
    if kind == "click":
        position = [chance.randint(-5, side + 5) for side in pygame.display.get_window_size()]
        button = chance.choices((1, 2, 3, 4), (40, 1, 1, 1))[0]
        return [Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button)]
    if kind == "pad":
        lean = (chance.randint(-1, 1), chance.randint(-1, 1))
        button = chance.choice((pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP))
        hats = [Event(pygame.JOYHATMOTION, instance_id=0, value=value) for value in (lean, (0, 0))]
        return [*hats, Event(button, instance_id=0, button=0)]
    if kind == "focus":
        return [Event(chance.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED)))]
    pygame.display.set_mode((chance.randint(1, 900), chance.randint(1, 700)), pygame.RESIZABLE)
    return [Event(pygame.WINDOWSIZECHANGED)]


def files_to_drop(folder: Path) -> list[Path]:
    """Programs, a disk, an export, screens, and one that is none of these."""
    (dump := folder / "noise.bin").write_bytes(random.Random(1).randbytes(16392))
    (project := folder / "wide.mag").write_text("MS:40|1\nMP:" + "|".join(["32"] * 40))
    data = ROOT / "tests" / "data"
    others = ("basic/two.dsk", "basic/glide.v9t9", "version-2/game.json", "README.md")
    return [dump, project, ROOT / "assets" / "ROLLFIVE.BAS", *(data / name for name in others)]


def finish_jobs(jobs: list[Job]) -> None:
    while jobs:
        jobs.pop().run()


def check_way_out(machine: Machine, host: Host, jobs: list[Job]) -> None:
    """Whatever is happening ends, the game is whole, and QUIT reaches the title."""
    if machine.title != "Roll Five":  # BASIC, or a file that was dropped
        machine.press(parse_key("ALT+="))
    for _ in range(LONGEST_ANIMATION):
        if not machine.busy:
            break
        finish_jobs(jobs)
        machine.step()
    assert not machine.busy, f"{host.top} never waits for a person"
    if table := host.find(Table):
        assert parse_match(dump_match(table.session.match)) == table.session.match
        library = host.services.library
        assert library.holds(library.adopt(table.session.match))
    machine.press(parse_key("ALT+="))
    if not isinstance(host.top, Title):
        machine.press(parse_key("Y"))
    assert isinstance(host.top, Title), f"{host.top} cannot be left"


def live_blocks() -> int:
    """Without what the bounded caches hold, since those fill slowly and would look like a leak."""
    gc.unfreeze()  # the window hides what start-up loaded, the caches among it
    for each in gc.get_objects():
        if type(each) is CACHE and each.cache_parameters()["maxsize"]:
            each.cache_clear()
    sys._clear_type_cache()
    gc.collect()
    return sys.getallocatedblocks()


@patch.object(calendar, "today", lambda: calendar.Day(1983, 12, 25))  # it sets today's dice
def shake(
    count: int, seed: int, folder: Path | str, cache: Path | None = None
) -> tuple[Counter[str], list[int]]:
    """Returns the inputs that each screen got, and the live memory blocks at each tenth."""
    chance, seen, blocks = random.Random(seed), Counter(), []
    jobs = []  # done at random later moments, as a thread would
    options = parse_options(["--data-dir", str(folder), "--seed", str(seed)])
    with shared_cache(cache), assemble(options, True, jobs.append) as (machine, cartridge):
        host = host_of(cartridge)
        machine.knobs.window = (320, 240)
        app = App(machine, (), partial(open_file, machine, Folders.inside(Path(folder)), cartridge))
        files = files_to_drop(Path(folder))
        machine.press(parse_key("F12"))  # loads Pillow now, or that would look like growth
        finish_jobs(jobs)
        for done in range(1, count + 1):
            is_dice = machine.title == "Roll Five"
            seen[type(host.top if is_dice else machine.cartridge).__name__] += 1
            seen["Question"] += host.question is not None
            seen["(of which in cells)"] += cartridge._renderer.edition.is_slow
            if chance.random() < DROPS_AN_INPUT:
                pygame.event.post(Event(pygame.DROPFILE, file=str(chance.choice(files))))
            for event in random_events(chance):
                pygame.event.post(event)
            if host.awaits_answer and chance.random() < 0.3:  # or half would go there
                machine.press(parse_key(chance.choice("YN")))
            for _ in range(chance.choices((1, 4, 30), (94, 3, 3))[0]):
                if not app.run_frame():  # it has been switched off from the list
                    machine.is_on = True
            if chance.random() < 0.1:
                finish_jobs(jobs)
            is_tenth = done % (count // 10) == 0
            # Left alone it would stay at the table, so it leaves the menus often and a game seldom.
            if is_tenth or chance.random() < (0.002 if is_dice and host.find(Table) else 0.02):
                check_way_out(machine, host, jobs)
                if is_tenth:
                    blocks.append(live_blocks())
                if chance.random() < IDLE_TITLES:
                    for _ in range(FRAMES_TO_DEMONSTRATION):
                        machine.step()
                    continue
                for key in ("SPACE", chance.choice("12345RROCSBTT")):
                    machine.press(parse_key(key))
    pygame.quit()
    return +seen, blocks


def concrete(kind: type) -> list[type]:
    return [leaf for sub in kind.__subclasses__() for leaf in concrete(sub)] or [kind]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seen, blocks = shake(options.inputs, options.seed, folder)
    print("inputs by screen:", dict(seen.most_common()))
    print("live memory blocks at each tenth:", blocks)
    if missed := {screen.__name__ for screen in concrete(Screen)} - set(seen):
        sys.exit(f"never reached: {missed}")
    if blocks[-1] > blocks[2] * ALLOWED_GROWTH:  # by the third tenth, all five coaches are loaded
        sys.exit("memory grew")


if __name__ == "__main__":
    main()
