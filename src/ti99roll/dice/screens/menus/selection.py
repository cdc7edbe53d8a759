"""The selection list, from which everything else is reached. Like the TI's, it is on cyan."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.rules.records import Listing, SavedGame
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import HIGH, LETTER_LINES, LOW, MIDDLE
from ti99roll.dice.screens.drawing.lines import Line
from ti99roll.dice.screens.drawing.parts import PAGE, PROMPT_ROW, draw_colour_bars, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, WHITE, ink_on
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.hall_of_fame import HallOfFame
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.options import Options
from ti99roll.dice.screens.menus.player_count import PlayerCount
from ti99roll.dice.screens.menus.saved_games import SavedGames
from ti99roll.dice.screens.menus.test_card import TestCard
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.machine.chips.colours import Colour

# The numbers from 1 on are promised, so the newest game comes before them.
_SUMMARIES = {
    "boxed": "THE RULES IN THE BOX",
    "roll-five": "THE 1983 GAME. START HERE",
    "yahtzee": "THE CALCULATOR'S YAHTZEE",
    "triple": "THREE CARDS AT ONCE",
    "poker": "SUITS, AND THREE JOKERS",
}
_FIRST_ROW = 3
_OTHER_LINES = (Line(15, LOW), Line(17, HIGH), Line(18, LOW), Line(20, HIGH), Line(21, LOW))
_SWITCH_OFF = Cells(12, PROMPT_ROW, 17)


def go_to_game(host: Host, saved: SavedGame, replay: bool) -> None:
    """Open a game as if it had been chosen from the list, to which it then goes back."""
    host.open(SelectionList(host))
    open_table(host, saved, replay)


class SelectionList(Menu):
    first_number = 0

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pointer = 1
        self._unfinished: list[Listing] = []

    def reveal(self) -> None:
        """The pointer goes to a game to continue, if that is new or has moved on."""
        known, self._unfinished = self._unfinished, self.host.services.library.unfinished(2)
        if self._unfinished and not (known and known[0].document == self._unfinished[0].document):
            self.pointer = [entry.action for entry in self.entries()].index(self._continue)
        self.pointer = min(self.pointer, len(self.entries()) - 1)

    def entries(self) -> list[Entry]:
        def opener(screen: Callable[[Host], Screen]) -> Callable[[], None]:
            return lambda: self.host.open(screen(self.host))

        entries = [
            Entry(
                f"FOR {GAMES[game].name.upper()}",
                opener(partial(PlayerCount, rules=GAMES[game])),
                summary,
            )
            for game, summary in _SUMMARIES.items()
        ]
        entries += [
            Entry("FOR RECORDS", opener(HallOfFame)),
            Entry("FOR OPTIONS", opener(Options)),
            Entry("FOR TV SET-UP", opener(TestCard)),
        ]
        if self._unfinished:
            name = self._unfinished[0].setup.rules.name.upper().removesuffix(" YAHTZEE")
            entries.append(Entry(f"TO CONTINUE {name}", self._continue))
        if len(self._unfinished) > 1:
            entries.append(Entry("FOR ALL SAVED GAMES", opener(SavedGames)))
        return entries

    def _continue(self) -> None:
        # Read again, since another window may have played on.
        if saved := self.host.services.library.latest_unfinished():
            open_table(self.host, saved)
        else:
            self.reveal()

    def draw(self, canvas: Canvas) -> None:
        ink = ink_on(canvas.backdrop)
        canvas.text(LEFT + 1, 0, "PRESS", ink)
        canvas.text_before(RIGHT, 0, "SELECTION LIST", ink, thin=True)
        draw_colour_bars(canvas, 10, 16)
        canvas.fill_lines(LEFT, SAFE_WIDTH, 116, 117, ink)
        row = _FIRST_ROW
        for number, entry in enumerate(self.entries()):
            if entry.detail:
                row += self._draw_game(canvas, number, entry, row)
            else:
                self._draw_other(canvas, number, entry)
        draw_prompt(canvas, "{F7} HELP  {CTRL+Q} SWITCH OFF")
        canvas.hotspots.append(Hotspot(_SWITCH_OFF, self.host.services.hardware.switch_off))

    def _draw_game(self, canvas: Canvas, number: int, entry: Entry, row: int) -> int:
        """The one at the pointer opens out to say what it is. Returns the rows that it takes."""
        ink, is_pointed = ink_on(canvas.backdrop), number == self.pointer
        if is_pointed:
            ink = _point_at(canvas, Line(row, MIDDLE), lines_below=10)
            canvas.text(LEFT + 3, row + 1, entry.detail, ink, thin=True, drop=LOW)
        canvas.text(LEFT + 1, row, f"{number} {entry.words}", ink)
        self.add_hotspot(canvas, number, row, 1 + is_pointed)
        return 2 + is_pointed

    def _draw_other(self, canvas: Canvas, number: int, entry: Entry) -> None:
        line = _OTHER_LINES[number - len(_SUMMARIES)]
        ink = _point_at(canvas, line) if number == self.pointer else ink_on(canvas.backdrop)
        canvas.label(LEFT + 1, line, f"{number} {entry.words}", ink)
        self.add_hotspot(canvas, number, line.row, 1)


def _point_at(canvas: Canvas, line: Line, lines_below: int = 0) -> Colour:
    canvas.panel(
        PAGE.column, PAGE.width, line.y - 2, line.y + LETTER_LINES + 2 + lines_below, WHITE
    )
    canvas.text(LEFT, line.row, ">", BLACK, drop=line.drop)
    return BLACK
