"""Works the machine as a person would, for the tests and the other tools."""

import re
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self
from unittest.mock import patch

from ti99roll.commands.assembly import assemble
from ti99roll.commands.options import parse_options
from ti99roll.commands.run import describe
from ti99roll.dice.cartridge import host_of
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Region
from ti99roll.dice.screens.drawing.font import find_letters, pattern_plane
from ti99roll.dice.screens.table.board import Board
from ti99roll.dice.screens.table.table import Table
from ti99roll.dice.screens.table_view.players import RAIL_Y
from ti99roll.dice.settings import ALL_SETTINGS, Settings
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.jobs import Launcher, at_once, in_background
from ti99roll.machine.script import settle
from ti99roll.system.folders import Folders

_WINDOW = (960, 720)
_MOST_PUSHES = 40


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
        self.display = self.cartridge._renderer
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

    def _pixel(self, column: int, row: int, window: tuple[int, int]) -> tuple[int, int]:
        """The middle of a cell, wherever a window of this size shows it."""
        tuning, self.machine.pixels = self.machine.tuning, window
        area, visible = tuning.fit(*window), tuning.visible
        x = area.left + (column * 8 + 4 - visible.left) * area.width / visible.width
        y = area.top + (row * 8 + 4 - visible.top) * area.height / visible.height
        return int(x), int(y)

    def click(
        self, column: int, row: int, window: tuple[int, int] = _WINDOW, wait: bool = True
    ) -> Self:
        self.machine.click(*self._pixel(column, row, window))
        if wait:
            settle(self.machine)
            self.frames(30)  # so that the next click is not the second of a double click
        return self

    def cell_of(self, words: str) -> tuple[int, int]:
        """The column and row in the middle of the last place where these words stand."""
        row, line = [(row, line) for row, line in enumerate(self.lines) if words in line][-1]
        return line.index(words) + len(words) // 2, row

    def click_on(self, words: str, **how: Any) -> Self:
        return self.click(*self.cell_of(words), **how)

    def hover(self, column: int, row: int) -> Self:
        self.machine.move_mouse(*self._pixel(column, row, _WINDOW))
        return self.frames(1)

    def hover_over(self, words: str) -> Self:
        return self.hover(*self.cell_of(words))

    def steer_to(self, column: int, row: int) -> Self:
        """Push the joystick along the shortest way to whatever a click on this cell would work."""
        for _ in range(_MOST_PUSHES):
            if not (way := self._way_to(column * 8 + 4, row * 8 + 4)):
                return self
            self.push(way[0].name)
        raise AssertionError(f"the joystick never arrives at {column}, {row}")

    def _way_to(self, x: int, y: int) -> list[Stick]:
        hotspots = self.display.hotspots
        ways = [(joystick.focused(hotspots, self.host.focus), [])]
        for spot, way in ways:
            if spot.area.contains(x, y):
                return way
            for stick, step in joystick.STEPS.items():
                beside = joystick.neighbour(hotspots, spot, step)
                if beside and all(beside is not known for known, _ in ways):
                    ways.append((beside, [*way, stick]))
        raise AssertionError(f"the joystick cannot reach dot {x}, {y}")

    def fire_on(self, words: str) -> Self:
        return self.steer_to(*self.cell_of(words)).push("FIRE")

    def push(self, switches: str) -> Self:
        for name in switches.split():
            self.machine.push_stick(Stick[name])
            settle(self.machine)
        return self

    def finish(self) -> Self:
        """Play to the end by pressing ENTER, which in every game rolls or scores."""
        while not self.game.over:
            self.press("ENTER", wait=False)._skip_pauses()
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
        self._skip_pauses()

    def _skip_pauses(self) -> None:
        """Settle with every step of an animation run, but no idle frames between the steps.

        The true pace is kept where the frames count: for a watcher, or the slow cells of 1983.
        """
        machine, host = self.machine, self.host
        if not (machine.watchers or self.display.edition.is_slow):
            while host.top is (table := self.table) and table.busy and not host.question:
                table.animation.finish()
                machine.step()
            self.display.redraw()
        settle(machine)

    @property
    def canvas(self) -> Canvas:
        """What the top screen has drawn."""
        return self.display._drawn()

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
        return self.host.settings

    @property
    def chosen(self) -> dict[str, Any]:
        """All the settings in force that are not at their defaults."""
        values = (
            vars(self.settings) | vars(self.machine.knobs) | vars(self.machine.knobs.television)
        )
        return {
            n: values[n]
            for n, row in ALL_SETTINGS.items()
            if values.get(n, row.default) != row.default
        }

    @property
    def lines(self) -> list[str]:
        return self.machine.text()

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def news(self) -> list[str]:
        """All the lines that take turns under the podium, from the one on show."""
        items: list[str] = []
        while (item := " ".join(self.lines[20].replace("#", " ").split())) not in items:
            items.append(item)
            self.press("RIGHT")
        return items

    def line(self, words: str) -> str:
        return next(line for line in self.lines if words in line)

    def words(self, label: str) -> list[str]:
        """Those of the first line with this label, without the pictures among them."""
        return self.line(label).replace("#", " ").split()

    def figures(self, label: str) -> list[str]:
        """What stands between a box's label, or the start of it, and the next label."""
        if cells := self._triple_cells():
            return self._triple_figures(cells, label)
        below_the_news = (line for line in self.lines[5:] if label in line)
        after = next(below_the_news).partition(label)[2].replace("#", " ")
        beside = re.match(r"[A-Z]*(?: [A-Z]+)*(.*?)(?:\d (?:OF A|ALIKE|PAIR)|[A-Z]|$)", after)[1]
        return re.findall(r"\+?\d+", beside)

    def _triple_cells(self) -> dict[Score, Region]:
        """Where the boxes lie, if Triple's table is on show. Its top rows have dice for names."""
        if not isinstance(board := self.host.top, Board) or not board.game.rules.has_several_cards:
            return {}
        arrivals = [(spot.on_arrival, spot.area) for spot in self.display.hotspots]
        return {point.args[0]: area for point, area in arrivals if isinstance(point, partial)}

    def _triple_figures(self, cells: dict[Score, Region], label: str) -> list[str]:
        box = next(box for box in GAMES["triple"].boxes if box.name.startswith(label))
        first, last = cells[Score(box.id, 0)], cells[Score(box.id, 2)]
        line = self.lines[first.middle[1] // 8]
        if box.face:
            return re.findall(r"\d+", line[first.left // 8 : last.right // 8])
        left_half_end = cells[Score("ones", 2)].right // 8
        return re.findall(r"\d+", re.sub(r"\d ALIKE", "", line[left_half_end:]))

    def figure(self, label: str) -> str:
        """The same where there is one card, and so at most one figure."""
        return next(iter(self.figures(label)), "")

    @property
    def pointed(self) -> str:
        """The words at the pointer, as far as the next gap or picture. In Triple, as `ONES x2`."""
        for score, area in self._triple_cells().items():
            colour = self.canvas.dots[area.top, area.middle[0]]
            is_lit = colour in (self.canvas.theme.pointer, self.canvas.theme.suggestion)
            line = self.lines[area.middle[1] // 8]
            # A row of repeated Yahtzees has no cells, and its figures stand in one line.
            repeats = re.findall(r"(>?) ?\+?(?:\d+K?|-)(?! ALIKE)(?![\d/])", line[12:])
            is_marked = score.box == "yahtzee" and ">" in line and repeats[score.card]
            if is_lit or is_marked:
                return f"{GAMES['triple'].box(score.box).name} x{score.card + 1}"
        words = re.search(r">\s*([^\s#]+(?: [^\s#]+)*)", self.text)[1]
        return re.sub(r" \+?\d+$", "", words) if isinstance(self.host.top, Board) else words

    @property
    def room(self) -> str:
        """The words above the table as one line, so that a speech is whole however it wraps."""
        return " ".join(" ".join(self.lines[:5]).replace("#", " ").split())

    def die_cell(self, number: int) -> tuple[int, int]:
        """A cell of the die itself."""
        touch, spots = self.host.find(Board).touch_die, self.display.hotspots
        dice = [spot.area for spot in spots if getattr(spot.action, "func", None) == touch]
        return dice[number - 1].left // 8 + 1, dice[number - 1].top // 8 + 1

    @property
    def starred_dice(self) -> list[int]:
        """Those that a hint marks, with a star on the rail above. `screen` has no stars."""
        return self.dice_tagged("★")

    def dice_tagged(self, tag: str) -> list[int]:
        letters = find_letters(pattern_plane(self.machine.vdp))
        columns = [x // 8 for (x, y), sign in letters.items() if sign == tag and y < RAIL_Y]
        return sorted(1 + (column - LEFT) // 4 for column in columns)


class Starter(ExitStack):
    """Starts machines that share a data folder, and closes them all at the end."""

    def __init__(self, folder: Path, cache: Path, options: str = "") -> None:
        super().__init__()
        self.folder, self.cache, self._options = folder, cache, options

    def __call__(self, options: str = "", *words: object, **how: Any) -> Driver:
        options, how = f"{self._options} {options}", {"cache": self.cache} | how
        return self.enter_context(Driver(options, *words, "--data-dir", self.folder, **how))
