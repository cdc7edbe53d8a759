"""Each game's best scores, and the way to the rest of the records."""

from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.drawing.canvas import (
    DIM,
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    THIN,
    Area,
    Canvas,
    Hotspot,
    enlarged,
)
from ti99roll.dice.screens.drawing.parts import draw_page
from ti99roll.dice.screens.drawing.theme import GOLD
from ti99roll.dice.screens.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.menus.careers import Careers
from ti99roll.dice.screens.menus.past_games import PastGames, date_words, open_past_game
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words.names import spell_name
from ti99roll.dice.storage.records import PLACES_OF_FAME, PastGame
from ti99roll.machine.chips.colours import Colour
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
        more_keys = "{G} ALL RESULTS  {ENTER} CAREERS"
        draw_page(
            canvas, "RECORDS", self._rules.name.upper(), "{←} {→} OTHER GAMES  {F9} BACK", more_keys
        )
        canvas.fill(Area.band(14, 40), canvas.theme.board)
        canvas.centred(24, "HALL OF FAME")
        cup = pictures("sprites.txt")["cup"]
        for x in (24, 208):
            canvas.picture(x, 17, cup, GOLD)
        if not self._places:
            canvas.picture(104, 66, enlarged(cup), Colour.DARK_YELLOW)
            canvas.centred(120, "NOBODY IS HERE YET")
            canvas.centred(136, "FINISH A GAME WITH NO HINT", THIN)
            canvas.centred(147, "OR UNDO TO BE THE FIRST", THIN)
        for place, y in enumerate(canvas.lines(PLACES_OF_FAME * bool(self._places), 44, 164)):
            if place >= len(self._places):
                canvas.text(LEFT, y, f"{place + 1} {'.' * (SAFE_WIDTH - 2)}", DIM)
                continue
            (result,) = self._places[place].results
            canvas.text(LEFT, y, f"{place + 1} {spell_name(result.name)}")
            canvas.text_before(RIGHT - 11, y, str(result.total))
            canvas.text_before(RIGHT, y, date_words(result.date), DIM)
            canvas.hotspots.append(Hotspot(Area.of_line(LEFT, y, SAFE_WIDTH), ord("1") + place))
