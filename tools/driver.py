"""Works the machine as a person would, for the tests and the other tools."""

import shlex
from contextlib import ExitStack

from ti99roll.cli import parse_options
from ti99roll.commands.assembly import assemble
from ti99roll.commands.run import at_once, settle
from ti99roll.commands.state import describe
from ti99roll.console.keyboard import Stick
from ti99roll.keymap import parse_key


class Driver(ExitStack):
    """A machine started with the options of `ti99roll run`, as one string and then as words."""

    def __init__(self, options="", *words, cache=None, launch=at_once, wait=True):
        super().__init__()
        parsed = parse_options(["run", *shlex.split(options), *map(str, words)])
        self.machine, first_game = self.enter_context(assemble(parsed, launch, has_window=False))
        self.host = self.machine.cartridge.host
        if cache:
            self.host.services = self.host.services._replace(cache=cache)
        if first_game:
            self.machine.cartridge.skip_menus(first_game)
        if wait:
            settle(self.machine)

    def press(self, keys, wait=True):
        for name in keys.split():
            self.machine.press(parse_key(name))
            if wait:
                settle(self.machine)
        return self

    def frames(self, count):
        for _ in range(count):
            self.machine.step()
        return self

    def click(self, column, row, window=(960, 720), wait=True):
        """Click in the middle of a cell, wherever a window of this size shows it."""
        tuning = self.machine.preferences.tuning
        area, visible = tuning.fit(*window), tuning.visible
        x = area.left + (column * 8 + 4 - visible.left) * area.width / visible.width
        y = area.top + (row * 8 + 4 - visible.top) * area.height / visible.height
        self.machine.window = window
        self.machine.click(int(x), int(y))
        if wait:
            settle(self.machine)
            self.frames(30)  # so that the next click is not the second of a double click
        return self

    def click_on(self, words, **how):
        """Click the last place where these words stand."""
        row, line = [(row, line) for row, line in enumerate(self.lines) if words in line][-1]
        return self.click(line.index(words) + len(words) // 2, row, **how)

    def push(self, switches):
        for name in switches.split():
            self.machine.push_stick(Stick[name])
            settle(self.machine)
        return self

    def finish(self):
        """Play to the end by pressing ENTER, which in every game rolls or scores."""
        while not self.game.over:
            self.press("ENTER")
        return self

    def play_turns(self, count):
        """Play as the hints say, without their marking the game as assisted."""
        for _ in range(count):
            turn = self.game.sheets
            while self.game.sheets == turn and not self.game.over:
                self._follow_advice()
        return self

    def _follow_advice(self):
        game, table = self.game, self.machine.cartridge.table
        best = self.host.coach(game.rules).result.advise_in(game).best if game.dice else None
        if hasattr(best, "box"):
            table.point_at(best)
            table.touch_box(best)
        else:
            for place in game.held ^ best.places if best else ():
                table.touch_die(place)
            table.touch_roll()
        settle(self.machine)

    @property
    def game(self):
        return self.machine.cartridge.table.game

    @property
    def state(self):
        return describe(self.machine)

    @property
    def lines(self):
        return self.machine.text()

    @property
    def text(self):
        return "\n".join(self.lines)

    def line(self, words):
        return next(line for line in self.lines if words in line)


class Starter(ExitStack):
    """Starts machines that share a data folder, and closes them all at the end."""

    def __init__(self, folder, cache, options=""):
        super().__init__()
        self.folder, self._cache, self._options = folder, cache, options

    def __call__(self, options="", *words, **how):
        options, how = f"{self._options} {options}", {"cache": self._cache} | how
        return self.enter_context(Driver(options, *words, "--data-dir", self.folder, **how))
