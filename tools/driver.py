"""Works the machine as a person would, for the tests and the other tools."""

import shlex
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from ti99roll.cli import parse_options
from ti99roll.commands.assembly import assemble
from ti99roll.commands.run import at_once, settle
from ti99roll.commands.state import describe
from ti99roll.console.keyboard import Stick
from ti99roll.keymap import parse_key
from ti99roll.rules.game import Game
from ti99roll.rules.moves import Score
from ti99roll.screens.jobs import Job
from ti99roll.screens.table.table import Table


class Driver(ExitStack):
    """A machine started with the options of `ti99roll run`, as one string and then as words."""

    def __init__(
        self,
        options: str = "",
        *words: object,
        cache: Path | None = None,
        launch: Callable[[Job], None] = at_once,
        wait: bool = True,
    ) -> None:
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
        best = self.host.coach(game.rules).result.advise_in(game).best if game.dice else None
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
        return describe(self.machine)

    @property
    def lines(self) -> list[str]:
        return self.machine.text()

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def line(self, words: str) -> str:
        return next(line for line in self.lines if words in line)


class Starter(ExitStack):
    """Starts machines that share a data folder, and closes them all at the end."""

    def __init__(self, folder: Path, cache: Path, options: str = "") -> None:
        super().__init__()
        self.folder, self._cache, self._options = folder, cache, options

    def __call__(self, options: str = "", *words: object, **how: Any) -> Driver:
        options, how = f"{self._options} {options}", {"cache": self._cache} | how
        return self.enter_context(Driver(options, *words, "--data-dir", self.folder, **how))
