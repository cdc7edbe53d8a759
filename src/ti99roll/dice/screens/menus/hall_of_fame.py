"""Each game's best scores, and the way to the rest of the records."""

from ti99roll.dice.rules.records import PLACES_OF_FAME, PastGame
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.arrows import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Cells,
    Hotspot,
    enlarged,
)
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.careers import Careers
from ti99roll.dice.screens.menus.past_games import PastGames, open_past_game
from ti99roll.dice.screens.names import spell_name
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import pictures


class HallOfFame(Screen):
    help_topic = "records"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._game = 0
        self._places: list[PastGame] = []

    @property
    def _rules(self) -> Rules:
        return list(GAMES.values())[self._game]

    def reveal(self) -> None:
        self._places = self.host.services.records.hall_of_fame(self._rules.id, PLACES_OF_FAME)

    def press(self, code: int) -> None:
        place = code - ord("1")
        if code == Key.BACK:
            self.host.close()
        elif code in SIDEWAYS_STEPS:
            self._game = (self._game + SIDEWAYS_STEPS[code]) % len(GAMES)
            self.reveal()
        elif 0 <= place < len(self._places):
            open_past_game(self.host, self._places[place].key)
        elif code not in (Key.ENTER, Key.SPACE, ord("G")):
            self.host.refuse("arrows change the game")
        elif not (names := self.host.services.records.names(self._rules.id)):
            self.host.refuse("nobody has finished one yet")
        elif code == ord("G"):
            self.host.open(PastGames(self.host, self._rules))
        else:
            self.host.open(Careers(self.host, self._rules, names))

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "HALL OF FAME", self._rules.name.upper())
        draw_prompt(canvas, "{←} {→} OTHER GAMES  {F9} BACK")
        centred_keys(canvas, 21, "{G} PAST GAMES  {ENTER} PLAYERS")
        if not self._places:
            canvas.picture(14, 44, enlarged(pictures("faces.txt")["cup"]), GOLD)
            canvas.centred(11, "FINISH A GAME UNASSISTED", WHITE)
            canvas.centred(13, "TO BE THE FIRST", WHITE)
        for place, (_, (result,)) in enumerate(self._places):
            row, ink = 3 + 2 * place, WHITE if place else GOLD
            canvas.text(LEFT, row, str(place + 1), canvas.theme.key)
            canvas.text(LEFT + 2, row, spell_name(result.name), ink)
            canvas.text_before(RIGHT - 11, row, str(result.total), ink)
            canvas.text_before(RIGHT, row, result.date, canvas.theme.dim, thin=True)
            canvas.hotspots.append(Hotspot(Cells(LEFT, row, SAFE_WIDTH), ord("1") + place))
