"""Turns keys, clicks and the joystick into moves. What a move leads to is up to a subclass."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.keys import POINTER_STEPS
from ti99roll.dice.screens.scene.cursor import Cursor
from ti99roll.dice.screens.scene.scene import Scene
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.stage import Stage

_FRAMES_TO_SEE_DICE = 18  # longer than a key's bounce, and shorter than anybody's decision


class _Query(NamedTuple):
    """A move, or the code of a key, that waits for a second press."""

    wish: Roll | Score | int
    warning: str
    how_to_go_on: str
    go_on: Callable[[], None]


class Board(Screen):
    repeating_keys, has_laptop_keys = POINTER_STEPS, True

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self.rules, self.help_topic = game.rules, game.rules.id
        self._stage = Stage(host, game)
        self._unseen_frames = 0  # for which new dice must yet lie still before they can be spent
        self._has_pointed = False  # the player has put the pointer where it is, for these dice
        self._query: _Query | None = None

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @abstractmethod
    def _make(self, move: Move) -> None:
        """It raises `IllegalMoveError` for a move that the rules refuse."""

    @property
    def _scene(self) -> Scene:
        scene = self._stage.scene._replace(is_pointer_placed=self._has_pointed)
        if self._query:
            return scene._replace(question=(self._query.warning, self._query.how_to_go_on))
        return scene

    @property
    def shown_game(self) -> Game:
        """During an animation, this lags behind the other."""
        return self._stage.scene.game

    @property
    def cursor(self) -> Cursor:
        return self._stage.scene.cursor

    @property
    def busy(self) -> bool:
        return self.animation.is_running or self._unseen_frames > 0

    def tick(self) -> bool:
        has_changed = super().tick()
        if not self.animation.is_running or self._stage.scene.cheer:
            self._unseen_frames = max(self._unseen_frames - 1, 0)
        return has_changed

    def press(self, code: int) -> None:
        controls = self._stage.scene.controls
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
        if score.box in self.game.offers(score.card) and not self._scene.has_pointed_at(score):
            self.point_at(score)
            self.host.say("once more to score it")
        else:
            self._attempt(lambda: score)

    def point_at(self, score: Score) -> None:
        self._attempt(lambda: Cursor(score.card, score.box))

    def _attempt(self, intent: Callable[[], Move | Cursor]) -> None:
        query, self._query = self._query, None
        try:
            wish = intent()
            if isinstance(wish, Roll | Score) and self._unseen_frames:
                return  # a bounced key, meant for the dice before these
            self._unseen_frames = 0  # whoever holds or points is looking
            self._stage.narrator.begin_news()
            if isinstance(wish, Cursor):
                self._stage.point(wish)
                self._has_pointed = True
            elif query and query.wish == wish:
                query.go_on()
            else:
                self._make(wish)
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))

    def _ask(self, move: Roll | Score, warning: str, go_on: Callable[[], None]) -> None:
        how = self._stage.scene.controls.how_to_go_on(move, self.game, self.cursor)
        self._wait_for_second(move, warning, how, go_on)

    def _wait_for_second(
        self, wish: Roll | Score | int, warning: str, how: str, go_on: Callable[[], None]
    ) -> None:
        self._query = _Query(wish, warning, how, go_on)
        self.host.play(sounds.HONK)

    def _expect_new_dice(self) -> None:
        self._has_pointed = False
        self._unseen_frames = _FRAMES_TO_SEE_DICE if self.game.dice else 0
