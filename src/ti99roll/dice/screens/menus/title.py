"""The title: colour bars, the logo, and five dice that bounce in as sprites."""

from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.theme import THIN
from ti99roll.dice.screens.stack import Host, Screen, Script
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import HEIGHT, WIDTH

_CREDITS = ("AN INDEPENDENT RECREATION OF", "THE 1983 PEWTERWARE GAME", "BY TOM KROHN")
_LOGO_TOP, _FLOOR = 30, 72
# The logo's stripes: the line on which each begins, and its ink.
_STRIPES = ((0, Colour.WHITE), (14, Colour.LIGHT_YELLOW), (26, Colour.DARK_YELLOW))
# A die that has come to rest turns into cells, so no line ever holds a fifth sprite.
_FLIGHT, _STAGGER = 84, 22
_END = _FLIGHT + _STAGGER * (DICE - 1)


class Title(Screen):
    """The first screen, which any key leaves for the selection list."""

    needs_bitmap = True
    shows_marks = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._frame = 0

    def reveal(self) -> None:
        self.host.play(sounds.title_tune())
        self.animation.start(self._bounce())

    def _bounce(self) -> Script:
        for frame in range(_END + 1):
            self._frame = frame
            yield 1

    def press(self, code: int) -> None:
        # The rest of the cartridge loads only now, so that the first picture comes sooner.
        from ti99roll.dice.screens.menus.selection import SelectionList

        if code != Key.BACK:
            self.host.play(sounds.BEEP)
            self.host.open(SelectionList(self.host))

    def draw(self, canvas: Canvas) -> None:
        canvas.colour_bars(Region(0, 0, WIDTH, 20))
        canvas.fill(Region(0, 20, WIDTH, 112), canvas.theme.board)
        canvas.colour_bars(Region(0, 112, WIDTH, 132))
        canvas.centred(142, "PRESS ANY KEY TO BEGIN")
        for y, words in zip((163, 174, 185), _CREDITS, strict=True):
            canvas.centred(y, words, THIN)
        canvas.hotspots.append(Hotspot(Region(0, 0, WIDTH, HEIGHT), Key.SPACE))
