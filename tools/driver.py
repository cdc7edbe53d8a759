"""Works the machine as a person would, for the tests and the other tools."""

import re
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self
from unittest.mock import patch

from ti99roll.commands.assembly import assemble
from ti99roll.commands.options import parse_options
from ti99roll.commands.run import describe
from ti99roll.dice.cartridge import host_of
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.table.table import Table
from ti99roll.dice.storage.settings import Settings
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.jobs import Launcher, at_once, in_background
from ti99roll.machine.script import settle
from ti99roll.system.folders import Folders


@contextmanager
def shared_cache(cache: Path | None) -> Iterator[None]:
    """Whatever the data folder, keep the coach's tables here, so that each is solved once."""
    inside = Folders.inside
    with patch.object(Folders, "inside", lambda folder: _with_cache(inside(folder), cache)):
        yield


def _with_cache(folders: Folders, cache: Path | None) -> Folders:
    return folders._replace(cache=cache or folders.cache)


class Driver(ExitStack):
    """A machine started with the options of `ti99roll run`, as one string and then as words."""

    def __init__(
        self,
        options: str = "",
        *words: object,
        cache: Path | None = None,
        launch: Launcher | None = None,
        is_live: bool = False,
        wait: bool = True,
    ) -> None:
        super().__init__()
        parsed = parse_options(["run", *shlex.split(options), *map(str, words)])
        self._launch = launch or (in_background if is_live else at_once)
        with shared_cache(cache):
            self.machine, self.cartridge = self.enter_context(
                assemble(parsed, is_live, lambda job: self._launch(job))
            )
        self.host = host_of(self.cartridge)
        if wait:
            settle(self.machine)

    def go_live(self) -> Self:
        """From now on, work as in a window: slow jobs on a thread, and no waiting for a lock."""
        self._launch = in_background
        self.cartridge._stores.never_hold_up_a_frame()
        return self

    def press(self, keys: str, wait: bool = True) -> Self:
        for name in keys.split():
            self.machine.press(parse_key(name))
            if wait:
                settle(self.machine)
        return self

    def frames(self, count: int) -> Self:
        for _ in range(count):
            self.machine.step()
        return self

    def click(
        self, column: int, row: int, window: tuple[int, int] = (960, 720), wait: bool = True
    ) -> Self:
        """Click in the middle of a cell, wherever a window of this size shows it."""
        tuning = self.machine.tuning
        area, visible = tuning.fit(*window), tuning.visible
        x = area.left + (column * 8 + 4 - visible.left) * area.width / visible.width
        y = area.top + (row * 8 + 4 - visible.top) * area.height / visible.height
        self.machine.pixels = window
        self.machine.click(int(x), int(y))
        if wait:
            settle(self.machine)
            self.frames(30)  # so that the next click is not the second of a double click
        return self

    def click_on(self, words: str, **how: Any) -> Self:
        """Click the last place where these words stand."""
        row, line = [(row, line) for row, line in enumerate(self.lines) if words in line][-1]
        return self.click(line.index(words) + len(words) // 2, row, **how)

    def push(self, switches: str) -> Self:
        for name in switches.split():
            self.machine.push_stick(Stick[name])
            settle(self.machine)
        return self

    def finish(self) -> Self:
        """Play to the end by pressing ENTER, which in every game rolls or scores."""
        while not self.game.over:
            self.press("ENTER")
        return self

    def play_turns(self, count: int) -> Self:
        """Play as the hints say, without their marking the game as assisted."""
        for _ in range(count):
            turn = self.game.sheets
            while self.game.sheets == turn and not self.game.over:
                self._follow_advice()
        return self

    def _follow_advice(self) -> None:
        game, table = self.game, self.table
        coach = self.host.services.coaches.job(game.rules).result
        best = coach.advise_in(game).best if game.dice else None
        if isinstance(best, Score):
            table.point_at(best)
            table.touch_box(best)
        else:
            for place in game.held ^ best.places if best else ():
                table.touch_die(place)
            table.touch_roll()
        settle(self.machine)

    @property
    def table(self) -> Table:
        return self.host.find(Table)

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def state(self) -> dict[str, Any]:
        return describe(self.machine, self.cartridge)

    @property
    def settings(self) -> Settings:
        return self.host.services.preferences.settings

    @property
    def lines(self) -> list[str]:
        return self.machine.text()

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def line(self, words: str) -> str:
        return next(line for line in self.lines if words in line)

    def figure(self, label: str) -> str:
        """What stands beside a box on the card in play."""
        line = self.line(label)[:17]
        return "".join(re.findall(r"\+?\d+$", line))


class Starter(ExitStack):
    """Starts machines that share a data folder, and closes them all at the end."""

    def __init__(self, folder: Path, cache: Path, options: str = "") -> None:
        super().__init__()
        self.folder, self._cache, self._options = folder, cache, options

    def __call__(self, options: str = "", *words: object, **how: Any) -> Driver:
        options, how = f"{self._options} {options}", {"cache": self._cache} | how
        return self.enter_context(Driver(options, *words, "--data-dir", self.folder, **how))
