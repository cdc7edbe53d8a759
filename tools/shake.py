"""Send seeded random inputs through the window's real loop, to every screen and cartridge.

They are keys, clicks, pad moves, pastes, dropped files, resizes and changes of focus. It fails on a
crash, on a screen that cannot be left, on a saved game that differs from the one on the table, on
growth in memory, and if any screen, cartridge, file or use of the disk was never reached.
"""

import argparse
import gc
import inspect
import os
import pkgutil
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the shakes already fill the cores

import pygame
from pygame.event import Event

import samples
from driver import shared_cache
from ti99roll.basic.cartridge import Basic
from ti99roll.commands.assembly import Assembly, assemble
from ti99roll.commands.dropping import open_file
from ti99roll.commands.options import parse_options
from ti99roll.dice import screens
from ti99roll.dice.cartridge import host_of
from ti99roll.dice.screens.honours.celebration import Celebration
from ti99roll.dice.screens.menus.title import Title
from ti99roll.dice.screens.stack import Screen
from ti99roll.dice.screens.table.results import Results
from ti99roll.dice.screens.table.table import Table
from ti99roll.dice.storage.game_file import dump_match, parse_match
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.desktop import keyboard
from ti99roll.machine.desktop.app import App
from ti99roll.machine.jobs import Job
from ti99roll.system import calendar
from ti99roll.system.folders import Folders

KEY_WEIGHTS = {
    "return": 120,
    "space": 25,
    **dict.fromkeys(("up", "down", "left", "right", *"12345"), 10),
    **dict.fromkeys(("f1", "f2", "f3", "f4", "f5", "f9", *"67890exynprcgkws"), 4),
    **dict.fromkeys(("f6", "f7", "f8", "escape", "backspace", "tab", "delete", *"omz=/;-hubl"), 2),
    "t": 0.7,  # a tutor slows a game down
    **dict.fromkeys(("f10", "f11", "left shift", "left alt", "caps lock", "[2]", "é"), 0.3),
    "f12": 0.02,
}
MODIFIERS = (pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT, pygame.KMOD_NUM)
# After each return to the title, it sets out from the selection list by one of these.
OUTINGS = (*"12345RROCSBBBTT", "O T", "T ENTER", "T ENTER S", "T C")
WHOLE_GAMES, KEYS_OF_A_GAME = 0.02, 1000
IDLE_TITLES, FRAMES_TO_DEMONSTRATION = 0.03, 1900
FRAMES_OF_A_PASTE = 150
LONGEST_ANIMATION = 100_000  # frames: four computers can play a whole game
CACHE = type(lru_cache(print))
ALLOWED_GROWTH = 1.02
SHAKES = 2  # which share the inputs, each in a process and with a seed of its own


def stroke(key: int, modifiers: int = 0) -> list[Event]:
    down = Event(pygame.KEYDOWN, key=key, mod=modifiers, scancode=0, unicode="")
    return [down, Event(pygame.KEYUP, key=key)]


class Shaker:
    """A window on the dice cartridge, and a random hand that works it."""

    def __init__(self, assembly: Assembly, jobs: list[Job], folder: Path, seed: int) -> None:
        """`jobs` are done at random later moments, as a thread would do them."""
        self.seen: Counter[str] = Counter()
        self._machine, self._dice = assembly
        self._host, self._jobs = host_of(self._dice), jobs
        self._chance, self._folder = random.Random(seed), folder
        self._files, self._texts = samples.files_to_drop(), samples.texts_to_paste()
        self._dropped = "KEEPER.BAS"
        self._machine.knobs.window = (320, 240)
        opener = partial(open_file, self._machine, Folders.inside(folder), self._dice)
        self._app = App(self._machine, (), opener)
        self._press("F12")  # loads Pillow now, or that would look like growth
        self._finish_jobs()

    def take_one_input(self) -> None:
        chance, is_basic = self._chance, isinstance(self._machine.cartridge, Basic)
        self._note_place()
        weights = {
            self._type: 720,
            self._click_anywhere: 70,
            self._click_on_hotspot: 80,
            self._move_mouse: 30,
            self._push_pad: 80,
            self._paste: 120 if is_basic else 2,
            self._change_focus: 8,
            self._change_edition: 3,
            self._resize: 2,
            self._drop: 3,
            self._edit_dropped_file: 3 if self._is_at_dice else 15,
        }
        chance.choices(list(weights), weights.values())[0]()
        if self._host.awaits_answer and chance.random() < 0.3:  # or half would go there
            self._press(chance.choice("YN"))
        self._run_frames(chance.choices((1, 4, 30), (94, 3, 3))[0])
        if chance.random() < 0.1:
            self._finish_jobs()

    def has_had_enough(self) -> bool:
        """Left alone it would stay at the table, so it leaves menus often and a game seldom."""
        is_in_game = self._is_at_dice and self._host.find(Table)
        return self._chance.random() < (0.002 if is_in_game else 0.02)

    def go_back_to_title(self) -> None:
        """Whatever is happening ends, the game is whole, and QUIT reaches the title."""
        machine, host = self._machine, self._host
        if not self._is_at_dice:
            self._press("ALT+=")
        assert self._is_at_dice, f"{machine.title} cannot be left"
        for _ in range(LONGEST_ANIMATION):
            if not machine.busy:
                break
            self._finish_jobs()
            machine.step()
        assert not machine.busy, f"{host.top} never waits for a person"
        if table := host.find(Table):
            assert parse_match(dump_match(table.session.match)) == table.session.match
            library = host.services.library
            assert library.holds(library.adopt(table.session.match))
        self._press("ALT+=")
        if not isinstance(host.top, Title):
            self._press("Y")
        assert isinstance(host.top, Title), f"{host.top} cannot be left"

    def set_out(self) -> None:
        if self._chance.random() < IDLE_TITLES:
            for _ in range(FRAMES_TO_DEMONSTRATION):
                self._machine.step()
        elif self.seen["Results"] and self._chance.random() < WHOLE_GAMES:
            self._play_for_a_badge()
        elif self._chance.random() > IDLE_TITLES:
            self._walk(f"SPACE {self._chance.choice(OUTINGS)}")

    def _walk(self, names: str) -> None:
        for name in names.split():
            self._finish_jobs()
            self._press(name)
            self._run_frames(1)

    def _play_for_a_badge(self) -> None:
        """Play a game of four by ENTER alone. Random keys ask for hints, which forfeit badges."""
        self._walk("SPACE 1 4")
        for _ in range(KEYS_OF_A_GAME):
            if self._host.find(Results):
                break
            self._walk("ENTER")
            while self._machine.busy and not isinstance(self._host.top, Celebration):
                self._finish_jobs()
                self._machine.step()

    @property
    def _is_at_dice(self) -> bool:
        return self._machine.cartridge is self._dice

    def _note_place(self) -> None:
        if self._is_at_dice:
            self.seen[type(self._host.top).__name__] += 1
            self.seen["Question"] += self._host.question is not None
            self.seen["1983 edition"] += self._dice._renderer.edition.is_slow
        else:
            self.seen[type(self._machine.cartridge).__name__] += 1
        if isinstance(self._machine.cartridge, Basic):
            text = "".join(self._machine.text())
            self.seen.update(words for words in samples.WORDS_OF_DISK_WORK if words in text)

    def _press(self, names: str) -> None:
        for name in names.split():
            self._machine.press(parse_key(name))

    def _post(self, *events: Event) -> None:
        for event in events:
            pygame.event.post(event)

    def _run_frames(self, count: int) -> None:
        for _ in range(count):
            if not self._app.run_frame():  # it has been switched off from the list
                self._machine.is_on = True

    def _finish_jobs(self) -> None:
        while self._jobs:
            self._jobs.pop().run()

    # The kinds of input

    def _type(self) -> None:
        chance = self._chance
        name = chance.choices(list(KEY_WEIGHTS), KEY_WEIGHTS.values())[0]
        key = ord(name) if len(name) == 1 else pygame.key.key_code(name)
        down, up = stroke(key, sum(bit for bit in MODIFIERS if chance.random() < 0.025))
        self._post(down)
        if len(name) == 1:
            self._post(Event(pygame.TEXTINPUT, text=name))
        if chance.random() > 0.01:
            self._post(up)

    def _any_pixel(self) -> list[int]:
        return [self._chance.randint(-5, side + 5) for side in pygame.display.get_window_size()]

    def _click_anywhere(self) -> None:
        button = self._chance.choices((1, 2, 3, 4), (20, 1, 1, 1))[0]
        self._post(Event(pygame.MOUSEBUTTONDOWN, pos=self._any_pixel(), button=button))

    def _click_on_hotspot(self) -> None:
        """All that a screen offers can be clicked, so this leads to those which are well hidden."""
        if not (hotspots := self._dice._renderer.hotspots):
            return
        x, y = self._chance.choice(hotspots).area.middle
        tuning = self._machine.tuning
        area, visible = tuning.fit(*pygame.display.get_window_size()), tuning.visible
        pixel = (
            area.left + (x - visible.left) * area.width // visible.width,
            area.top + (y - visible.top) * area.height // visible.height,
        )
        self._post(Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1))

    def _move_mouse(self) -> None:
        self._post(Event(pygame.MOUSEMOTION, pos=self._any_pixel()))

    def _push_pad(self) -> None:
        chance = self._chance
        for lean in ((chance.randint(-1, 1), chance.randint(-1, 1)), (0, 0)):
            self._post(Event(pygame.JOYHATMOTION, instance_id=0, value=lean))
        button = chance.choice((pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP))
        self._post(Event(button, instance_id=0, button=0))

    def _paste(self) -> None:
        chance = self._chance
        text = chance.choice(chance.choice(self._texts))
        if chance.random() < 0.2:
            text = samples.mistyped(text, chance)
        if chance.random() < 0.8:  # break any program first, and erase the line
            for key in (pygame.K_F4, pygame.K_F3):
                self._post(*stroke(key))
                self._run_frames(2)
        self.seen["paste"] += self._machine.takes_pastes
        with patch.object(keyboard, "clipboard_text", lambda: text):
            self._post(*stroke(pygame.K_v, pygame.KMOD_LCTRL))
            self._run_frames(1)
        for _ in range(chance.randrange(FRAMES_OF_A_PASTE)):
            self._machine.step()

    def _change_focus(self) -> None:
        self._post(Event(self._chance.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED))))

    def _change_edition(self) -> None:
        self._post(*stroke(pygame.K_e, pygame.KMOD_LCTRL))

    def _resize(self) -> None:
        size = (self._chance.randint(1, 900), self._chance.randint(1, 700))
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self._post(Event(pygame.WINDOWSIZECHANGED))

    def _drop(self) -> None:
        self._dropped = self._chance.choice(list(self._files))
        self._edit_dropped_file()
        self._post(Event(pygame.DROPFILE, file=str(self._folder / self._dropped)))
        self.seen[f"dropped {self._dropped}"] += 1

    def _edit_dropped_file(self) -> None:
        """Write it again, whole or damaged. BASIC and the viewer follow a file that changes."""
        data = self._files[self._dropped]
        if self._chance.random() < 0.25:
            data = samples.damaged(data, self._chance)
        (self._folder / self._dropped).write_bytes(data)


def live_blocks() -> int:
    """Without what the bounded caches hold, since those fill slowly and would look like a leak."""
    gc.unfreeze()  # or those made before the window opened would not be found
    for each in gc.get_objects():
        if type(each) is CACHE and each.cache_parameters()["maxsize"]:
            each.cache_clear()
    sys._clear_type_cache()
    gc.collect()
    return sys.getallocatedblocks()


@patch.object(calendar, "today", lambda: calendar.Day(1983, 12, 25))  # it sets today's dice
def shake(count: int, seed: int, folder: Path, cache: Path) -> tuple[Counter[str], list[int]]:
    """Return how often each thing was reached, and the live memory blocks at each tenth."""
    jobs, blocks = [], []
    options = parse_options(["--data-dir", str(folder), "--seed", str(seed)])
    with shared_cache(cache), assemble(options, True, jobs.append) as assembly:
        shaker = Shaker(assembly, jobs, folder, seed)
        for done in range(1, count + 1):
            is_tenth = done % (count // 10) == 0
            try:
                shaker.take_one_input()
                if is_tenth or shaker.has_had_enough():
                    shaker.go_back_to_title()
                    if is_tenth:
                        blocks.append(live_blocks())
                    shaker.set_out()
            except Exception as failure:
                failure.add_note(f"at input {done} of seed {seed}")
                raise
    pygame.quit()
    shaker.seen.update(file.name for file in Folders.inside(folder).programs.glob("*"))
    return +shaker.seen, blocks


def all_to_reach() -> set[str]:
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {
        *(kind.__name__ for kind in kinds if not inspect.isabstract(kind)),
        *("Question", "1983 edition", "Basic", "Viewer", "paste"),
        *(f"dropped {name}" for name in samples.files_to_drop()),
        *samples.WORDS_OF_DISK_WORK,
        *samples.FILES_OF_DISK_WORK,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=200_000, help="far fewer will miss something")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(SHAKES) as pool:
        cache, count = Path(folder, "cache"), options.inputs // SHAKES
        futures = [
            pool.submit(shake, count, seed, Path(tempfile.mkdtemp(dir=folder)), cache)
            for seed in range(options.seed, options.seed + SHAKES)
        ]
        counts, memories = zip(*(future.result() for future in futures), strict=True)
    seen, wanted = sum(counts, Counter()), all_to_reach()
    print("reached:", {name: count for name, count in seen.most_common() if name in wanted})
    print("live memory blocks at each tenth:", *memories, sep="\n")
    if missed := wanted - set(seen):
        sys.exit(f"never reached: {', '.join(sorted(missed))}")
    # By the third tenth, all five coaches are loaded.
    if any(blocks[-1] > blocks[2] * ALLOWED_GROWTH for blocks in memories):
        sys.exit("memory grew")


if __name__ == "__main__":
    main()
