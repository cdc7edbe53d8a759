"""The table: turns keys and clicks into moves, saves each, and acts it out."""

from collections.abc import Callable
from functools import partial

from ti99roll.coach.advice import Coach
from ti99roll.console.keyboard import Key
from ti99roll.rules.game import Game
from ti99roll.rules.match import Match
from ti99roll.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.rules.records import SavedGame
from ti99roll.screens import sounds
from ti99roll.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.screens.dialogs import Question, with_coach
from ti99roll.screens.drawing.canvas import LEFT, Canvas
from ti99roll.screens.screen import LIST_DEPTH, TITLE_DEPTH, Host, Screen, Script
from ti99roll.screens.table.cursor import Cursor
from ti99roll.screens.table.hint import Hint
from ti99roll.screens.table.results import Results
from ti99roll.screens.table.stage import Stage
from ti99roll.screens.table.view import draw_scene

_NOT_GAME_KEYS = (Key.AID, Key.BACK, Key.QUIT, Key.REDO)


def open_table(host: Host, saved: SavedGame, replay: bool = False) -> None:
    """Sit down to a game, new or old. With `replay`, its moves are acted out first."""

    def sit_down(coach: Coach | None) -> None:
        table = Table(host, saved, coach)
        host.open(table, LIST_DEPTH)
        table.begin(replay)

    game = saved.match.game
    if any(seat.level for seat in game.setup.seats):
        with_coach(host, game.rules, sit_down)
    else:
        sit_down(None)


class Table(Screen):
    repeating_keys = POINTER_STEPS

    def __init__(self, host: Host, saved: SavedGame, coach: Coach | None) -> None:
        super().__init__(host)
        self.saved = saved
        self.help_topic = self.game.rules.id
        self._coach = coach  # of the computer players
        self._stage = Stage(host, self.game)

    @property
    def game(self) -> Game:
        return self.saved.match.game

    @property
    def cursor(self) -> Cursor:
        return self._stage.scene.cursor

    def begin(self, replay: bool) -> None:
        if self.saved.key is None or not self.game.over:
            self._store(self.saved.match)  # which makes it the latest game
        self._act(self._opening(replay))

    def _opening(self, replay: bool) -> Script:
        match = self.saved.match
        if replay or not match.moves:
            yield from self._stage.begin_turn(Game.start(match.setup))
        for game, move in match.history() if replay else ():
            yield from self._stage.lead_up_to(move)
            yield from self._stage.act_out(move, game.after(move))

    # What a person does

    def press(self, code: int) -> None:
        if code == Key.REDO:
            self._take_back()
        elif self.game.over:
            self._browse(code)
        elif code == Key.BACK:
            self._ask_to_leave(LIST_DEPTH)
        elif self._stage.scene.shows_computer:  # a key passed on from the help
            self.host.refuse("it is the computer's turn")
        elif code == Key.PROCD:
            with_coach(self.host, self.game.rules, self._give_hint)
        else:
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
        """Point at a box, or score it if the pointer is there. The rules say why if it is shut."""
        if score.box in self.game.offers(score.card) and self.cursor != (score.card, score.box):
            self.point_at(score)
        else:
            self._attempt(lambda: score)

    def nudge(self, step: int) -> None:
        """Along a row the joystick changes the card, as the arrows do, or else returns to ROLL."""
        was_on_card, self.host.focus = self.host.focus is not None, None
        if self.game.rules.has_several_cards and not self.game.over:
            self.touch_card(self.cursor.card + step)
            if was_on_card and self.cursor.box:
                self.host.focus = (LEFT, self._stage.scene.layout.row_of(self.cursor.box))

    def point_at(self, score: Score) -> None:
        self._stage.point(Cursor(score.card, score.box))

    def _attempt(self, intent: Callable[[], Move | Cursor]) -> None:
        try:
            wish = intent()
            if isinstance(wish, Cursor):
                self._stage.point(wish)
            elif (match := self.saved.match.after(wish)).game != self.game:
                self._store(match)
                self._act(self._stage.act_out(wish, self.game))
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))

    def _store(self, match: Match) -> None:
        self.saved.match = match
        self.host.services.library.save(self.saved)

    def _give_hint(self, coach: Coach) -> None:
        self._store(self.saved.match._replace(hinted=True))
        self._stage.show_hint(Hint.given(coach, self.game))
        self.host.play(sounds.BEEP)

    def _take_back(self) -> None:
        try:
            match, score = self.saved.match.take_back()
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))
            return
        self.stop_animation()
        self._store(match)
        self._stage.show(self.game, Cursor(score.card, score.box))
        self.host.play(sounds.BEEP)
        self.host.say("score taken back")

    def _browse(self, code: int) -> None:
        """Look over the finished cards."""
        shown = self._stage.scene.game
        if code in SIDEWAYS_STEPS and self._stage.scene.hides_other_cards:
            player = (shown.player + SIDEWAYS_STEPS[code]) % len(shown.sheets)
            self._stage.show(shown._replace(player=player))
        elif code in (Key.ENTER, Key.SPACE, Key.BACK):
            self._show_results(celebrate=False)
        else:
            self.host.refuse("the game is over")

    def objects_to_quit(self) -> bool:
        if not self.game.over:
            self._ask_to_leave(TITLE_DEPTH)
        return not self.game.over

    def _ask_to_leave(self, depth: int) -> None:
        if self.host.services.library.lasts:
            lines = ("LEAVE THIS GAME?", "IT IS SAVED, AND YOU CAN", "CONTINUE FROM THE LIST")
        else:
            lines = ("LEAVE THIS GAME?", "YOU CAN CONTINUE IT UNTIL", "THE PROGRAM IS CLOSED")
        self.host.open(Question(self.host, lines, partial(self.host.close, depth)))

    # What happens by itself

    @property
    def _awaits_computer(self) -> bool:
        return bool(self.game.seat.level) and not self.game.over

    @property
    def busy(self) -> bool:
        return super().busy or self._awaits_computer

    def tick(self) -> bool:
        return self._start_computer() or super().tick()

    def interrupt(self, code: int | None) -> bool:
        """A person's animation ends, and the key then acts. A computer's turn is only hurried."""
        if not self._stage.scene.shows_computer or self.game.over:
            self.finish_animation()
        if self.host.top is not self:  # the results have just come up, and must not be skipped
            return code in (Key.BACK, None)
        if not self._stage.scene.shows_computer or code in _NOT_GAME_KEYS:
            return False
        self._start_computer()
        self.finish_animation()
        return True

    def _start_computer(self) -> bool:
        if super().busy or not self._awaits_computer or self._coach is None:
            return False
        self._act(self._computer_turn(self._coach))
        return True

    def _computer_turn(self, coach: Coach) -> Script:
        move: Move | None = None
        while not isinstance(move, Score):
            for move in coach.computer_moves(self.game):
                yield from self._stage.lead_up_to(move)
                self._store(self.saved.match.after(move))
                yield from self._stage.act_out(move, self.game)

    def _act(self, acting: Script) -> None:
        def script() -> Script:
            yield from acting
            if self.game.over:
                self._show_results(celebrate=True)

        self.animate(script())

    def _show_results(self, celebrate: bool) -> None:
        self.host.open(Results(self.host, self.saved.match, self._play_again, celebrate))

    def _play_again(self) -> None:
        open_table(
            self.host, self.host.services.dealer.deal(self.game.rules, self.game.setup.seats)
        )

    def draw(self, canvas: Canvas) -> None:
        draw_scene(canvas, self._stage.scene, self)
