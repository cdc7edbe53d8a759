"""The base of every screen with dice and a card. It turns keys and clicks into moves."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.screens.controls import joker_rule
from ti99roll.dice.screens.cursor import Cursor
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.cast import faces_of
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS
from ti99roll.dice.screens.scene import Cheering, Scene, Sighing
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.stage import Stage
from ti99roll.dice.screens.table_view.layout import draw_table
from ti99roll.dice.screens.table_view.layout_1983 import draw_1983_table
from ti99roll.dice.screens.table_view.tray import draw_buttons

_DEBOUNCE_FRAMES = 18  # longer than a key's bounce, and shorter than anybody's decision


class Board(Screen):
    """A screen with dice and a card to play on. What a move leads to is up to a subclass."""

    repeating_keys, has_laptop_keys = POINTER_STEPS, True

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self.rules, self.help_topic = game.rules, game.rules.id
        self._stage = Stage(host, game)
        self._debounce_frames = 0  # until new dice may be rolled or scored
        self._is_mashing_keys = False  # they have not paused since they hurried a computer

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @abstractmethod
    def _make(self, move: Move) -> None:
        """Make a move, or raise `IllegalMoveError` if the rules refuse it."""

    def _draw_table(self, canvas: Canvas, scene: Scene) -> None:
        if canvas.is_plain:
            is_british = self.host.settings.edition == "1983-uk"
            draw_1983_table(canvas, scene, self, is_british, self.host.loses_1983_arrow)
        else:
            draw_table(canvas, scene, self, faces_of(scene.game.setup.seats, self.host.settings))
            if self.host.mouse or self.host.uses_joystick:
                draw_buttons(canvas, scene)
            if scene.banner:  # it hides the cup, and FIRE must not fall on a key in its place
                canvas.hotspots = [
                    spot if callable(spot.action) else spot._replace(mouse_only=True)
                    for spot in canvas.hotspots
                ]

    @property
    def shown_game(self) -> Game:
        """The game as it is on show, which during an animation lags behind `game`."""
        return self._stage.scene.game

    @property
    def cursor(self) -> Cursor:
        return self._stage.scene.cursor

    @property
    def busy(self) -> bool:
        return self.animation.is_running or self._debounce_frames > 0

    def tick(self) -> bool:
        has_changed = super().tick()
        has_landed = isinstance(self._stage.scene.phase, Cheering | Sighing)
        if has_landed or not self.animation.is_running:
            self._debounce_frames = max(self._debounce_frames - 1, 0)
            self._is_mashing_keys &= self._debounce_frames > 0
        return has_changed

    def press(self, code: int) -> None:
        scene, controls = self._stage.scene, self._stage.scene.controls
        if code in POINTER_STEPS and (boxes := self.game.joker_boxes) and not scene.hint:
            self.host.say(f"joker rule: {joker_rule(self.game, boxes).reason}")
        self._attempt(partial(controls.interpret, code, self.game, self.cursor))
        if self.game.rules.has_several_cards and code in b"123" and not self.game.turn:
            self.host.say(f"card {chr(code)}. F1-F5 hold dice")  # in the other games digits do

    def touch_die(self, place: int) -> None:
        self._attempt(lambda: Hold(self.game.held ^ {place}))

    def touch_roll(self) -> None:
        self._attempt(Roll)

    def touch_card(self, card: int) -> None:
        self._attempt(partial(self.cursor.on_card, self.game, card))

    def touch_box(self, score: Score) -> None:
        """Point at a box that is clicked, or score it if the player has pointed there already."""
        is_open = score.box in self.game.offers(score.card)
        if is_open and not self._stage.scene.has_pointed_at(score):
            self.point_at(score)
        else:
            self._attempt(lambda: score)

    def point_at(self, score: Score) -> None:
        self._attempt(lambda: Cursor.placed_at(score))

    def _attempt(self, intent: Callable[[], Move | Cursor]) -> None:
        """Make the move or move the pointer, or say why the rules refuse it."""
        question, self.host.question = self.host.question, None
        try:
            wish = intent()
            if isinstance(wish, Roll | Score) and self._debounce_frames:
                if self._is_mashing_keys:
                    self._start_debounce()
                return  # a bounced key, meant for the dice before these
            self._debounce_frames = 0  # whoever holds or points is looking
            self._stage.narrator.begin_news()
            if isinstance(wish, Cursor):
                self._stage.point(wish)
            elif question and question.raised_by == wish:
                question.on_yes()
            else:
                self._make(wish)
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))

    def _start_debounce(self) -> None:
        """Ignore rolls and scores until new dice have lain still for long enough to be seen."""
        self._debounce_frames = _DEBOUNCE_FRAMES if self.game.dice else 0
