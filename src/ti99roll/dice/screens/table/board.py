"""Turns keys, clicks and the joystick into moves. What a move leads to is up to a subclass."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.screens.arrows import POINTER_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT
from ti99roll.dice.screens.edition_1983.pad import BOX_ROWS
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.cursor import Cursor
from ti99roll.dice.screens.table.stage import Stage

_FRAMES_TO_SEE_DICE = 18  # longer than a key's bounce, and shorter than anybody's decision


class Board(Screen):
    repeating_keys = POINTER_STEPS

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self.help_topic = game.rules.id
        self._stage = Stage(host, game)
        self._unseen_frames = 0  # for which new dice must yet lie still before they can be spent
        self._has_pointed = False  # the player has put the pointer where it is, for these dice

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @abstractmethod
    def _make(self, move: Move) -> None:
        """It raises `IllegalMoveError` for a move that the rules refuse."""

    @property
    def shown_game(self) -> Game:
        """During an animation, this lags behind the other."""
        return self._stage.scene.game

    @property
    def cursor(self) -> Cursor:
        return self._stage.scene.cursor

    @property
    def busy(self) -> bool:
        return self.is_animating or self._unseen_frames > 0

    def tick(self) -> bool:
        has_changed = super().tick()
        if not self.is_animating:
            self._unseen_frames = max(self._unseen_frames - 1, 0)
        return has_changed

    def press(self, code: int) -> None:
        controls = self._stage.scene.layout.controls
        if (tip := controls.tip(code, self.game)) and not self._stage.scene.hint:
            self.host.say(tip)
        self._attempt(partial(controls.interpret, code, self.game, self.cursor))

    def touch_die(self, place: int) -> None:
        self._attempt(lambda: Hold(self.game.held ^ {place}))

    def touch_roll(self) -> None:
        self._attempt(Roll)

    def touch_card(self, card: int) -> None:
        self._attempt(partial(self.cursor.on_card, self.game, card))

    def touch_box(self, score: Score) -> None:
        """Point at a box, or score it if that is done. The rules say why if it is shut."""
        if score.box in self.game.offers(score.card) and not self.has_pointed_at(score):
            self.point_at(score)
            self.host.say("once more to score it")
        else:
            self._attempt(lambda: score)

    def point_at(self, score: Score) -> None:
        self._attempt(lambda: Cursor(score.card, score.box))

    def has_pointed_at(self, score: Score) -> bool:
        return self._has_pointed and self.cursor == Cursor(score.card, score.box)

    def nudge(self, step: int) -> None:
        """Right leads to ROLL. Left leads to the pointer, and from there to any next card."""
        was_on_card = self.host.focus is not None and self.host.focus[0] == LEFT
        self.host.focus = None
        if step > 0 or self.game.over:
            return
        if was_on_card:
            self.touch_card((self.cursor.card + 1) % len(self.game.cards))
        if self.cursor.box:
            self.point_at(self.cursor.score(self.game))
            box, lines = self.game.rules.box(self.cursor.box), self._stage.scene.layout.box_lines
            self.host.focus = (LEFT, BOX_ROWS[box] if self.is_in_cells else lines[box].row)

    def _attempt(self, intent: Callable[[], Move | Cursor]) -> None:
        try:
            wish = intent()
            if isinstance(wish, Roll | Score) and self._unseen_frames:
                return  # a bounced key, meant for the dice before these
            self._unseen_frames = 0  # whoever holds or points is looking
            self._stage.narrator.begin_news()
            if isinstance(wish, Cursor):
                self._stage.point(wish)
                self._has_pointed = True
            else:
                self._make(wish)
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))

    def _expect_new_dice(self) -> None:
        self._has_pointed = False
        self._unseen_frames = _FRAMES_TO_SEE_DICE if self.game.dice else 0
