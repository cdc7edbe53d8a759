"""The two pages of a player's honours: the shelves of badges, and the ladder of rivals."""

from collections.abc import Callable, Sequence
from functools import partial

from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot
from ti99roll.dice.screens.drawing.cast import animal_of
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.honours.badge_view import A_SHELF, draw_shelves, place_on_shelf
from ti99roll.dice.screens.honours.ladder_view import draw_ladder
from ti99roll.dice.screens.stack import Errand, Host, Screen
from ti99roll.dice.screens.words import spell_name
from ti99roll.dice.session.honours import BADGES, honours_of, summing_up
from ti99roll.machine.chips.keyboard import Key

BADGES_KEY, LADDER_KEY, _NEXT_KEY = b"BLN"


def read_old_games(
    screen: Screen, keys: Sequence[int], then: Callable[[], None] = lambda: None
) -> None:
    """Have an earlier release's games summed up behind a screen, for as long as it is open."""
    host = screen.host

    def reading() -> Errand:
        for _ in summing_up(host.services.feats, host.services.hardware.launch, keys):
            if screen not in host.screens:
                return
            yield False
        then()
        yield True

    if keys:
        host.errands.append(reading())


class Honours(Screen):
    """Shows one player's badges beside those still to win, or their place on the ladder."""

    help_topic, follows_mouse = "honours", True
    repeating_keys = SIDEWAYS_STEPS

    def __init__(self, host: Host, names: Sequence[str], page: int = BADGES_KEY) -> None:
        """`page` is `BADGES_KEY` or `LADDER_KEY`. The first of `names` is shown first."""
        super().__init__(host)
        self._names, self._page = list(names), page
        self._honours: set[str] = set()
        self._pointer = 0
        old_games = host.services.feats.unsummarised()
        self._is_reading = bool(old_games)
        self._look_up()
        read_old_games(self, old_games, then=self._end_reading)

    def _end_reading(self) -> None:
        self._is_reading = False
        self._look_up()

    def _look_up(self) -> None:
        """Find the player's honours, and point at the hardest badge among them."""
        self._honours = honours_of(self.host.services.feats, self._names[0])
        won = [number for number, badge in enumerate(BADGES) if badge.id in self._honours]
        self._pointer = max(won, default=0)

    def press(self, code: int) -> None:
        step = SIDEWAYS_STEPS.get(code) or A_SHELF * POINTER_STEPS.get(code, 0)
        if code in (Key.BACK, Key.ENTER):
            self.host.close()
        elif code in (BADGES_KEY, LADDER_KEY):
            self._page = code
        elif code == _NEXT_KEY:
            self._names.append(self._names.pop(0))
            self._look_up()
        elif self._page == LADDER_KEY:
            self.host.refuse("press B or ESC")
        elif step:
            self._point_at((self._pointer + step) % len(BADGES))
        else:
            self.host.refuse("arrows choose a badge")

    def _point_at(self, number: int) -> None:
        self._pointer = number

    def draw(self, canvas: Canvas) -> None:
        name, face = spell_name(self._names[0]), animal_of(self._names[0], self.host.settings)
        if self._page == LADDER_KEY:
            draw_ladder(canvas, name, face, self._honours)
        else:
            draw_shelves(canvas, name, self._honours, self._pointer)
            for number in range(len(BADGES)):
                point, is_pointed = partial(self._point_at, number), number == self._pointer
                area = place_on_shelf(canvas, number)
                canvas.hotspots.append(Hotspot(area, point, point, is_home=is_pointed))
        other_page = "{B} BADGES" if self._page == LADDER_KEY else "{L} LADDER"
        if self._is_reading:
            draw_prompt(canvas, "READING OLD GAMES  {ESC} BACK")
        elif len(self._names) > 1:
            draw_prompt(canvas, f"{other_page}  {{N}} NEXT  {{ESC}} BACK")
        else:
            draw_prompt(canvas, f"{other_page}  {{ESC}} BACK")
