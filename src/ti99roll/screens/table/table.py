"""The table: turns keys and clicks into moves, saves each, and acts it out."""

from collections.abc import Callable, Iterable
from functools import partial

from ti99roll.coach.advice import Coach
from ti99roll.coach.levels import LEVEL_NAMED
from ti99roll.console.keyboard import Key
from ti99roll.rules.game import Game
from ti99roll.rules.match import Match
from ti99roll.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.rules.records import SavedGame
from ti99roll.rules.setup import Setup
from ti99roll.screens import sounds
from ti99roll.screens.dialogs import Question, with_coach
from ti99roll.screens.drawing.canvas import Canvas
from ti99roll.screens.drawing.font import COMPACT
from ti99roll.screens.drawing.parts import draw_footer
from ti99roll.screens.screen import LIST_DEPTH, Host, Screen, Script
from ti99roll.screens.table.card_view import CardView
from ti99roll.screens.table.controls import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.screens.table.cursor import Cursor
from ti99roll.screens.table.flourish import draw_banner
from ti99roll.screens.table.hint import Hint
from ti99roll.screens.table.results import Results
from ti99roll.screens.table.stage import Stage
from ti99roll.screens.table.tray_view import draw_tray

_NOT_GAME_KEYS = (Key.AID, Key.BACK, Key.QUIT, Key.REDO)


def open_table(host: Host, saved: SavedGame, replay: bool = False) -> None:
    def sit_down(coach: Coach | None) -> None:
        table = Table(host, saved, coach)
        host.open(table, LIST_DEPTH)
        table.begin(replay)

    game = saved.match.game
    if any(seat.level for seat in game.setup.seats):
        with_coach(host, game.rules, sit_down)
    else:
        sit_down(None)


def start_game(host: Host, setup: Setup) -> None:
    open_table(host, SavedGame(Match.start(setup)))


class Table(Screen):
    def __init__(self, host: Host, saved: SavedGame, coach: Coach | None) -> None:
        super().__init__(host)
        self.saved = saved
        self.help_topic = self.game.rules.id
        self._coach = coach  # of the computer players
        self._stage = Stage(host, self.game)
        self._hint: Hint | None = None
        self._plays_itself = False  # a computer's turn, or a replay, is being acted out

    @property
    def game(self) -> Game:
        return self.saved.match.game

    @property
    def cursor(self) -> Cursor:
        return self._stage.scene.cursor

    def begin(self, replay: bool) -> None:
        if self.saved.key is None:
            self.host.services.shelf.save(self.saved)
        self._act(self._opening(replay), by_itself=replay)

    def _opening(self, replay: bool) -> Script:
        match = self.saved.match
        if replay or not match.moves:
            yield from self._stage.begin_turn(Game.start(match.setup))
        for game, move in match.history() if replay else ():
            yield from self._stage.lead_up_to(move)
            yield from self._stage.act_out(move, game.after(move))

    # What a person does

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.leave(LIST_DEPTH)
        elif code == Key.REDO:
            self._take_back()
        elif self.game.over:
            self._browse(code)
        elif self.game.seat.level:
            self.host.refuse("it is the computer's turn")
        elif code == Key.PROCD:
            with_coach(self.host, self.game.rules, self._give_hint)
        else:
            controls = self._stage.scene.layout.controls
            self._attempt(partial(controls.interpret, code, self.game, self.cursor))
            tip = controls.pointing_tip(self.game)
            if tip and code in POINTER_STEPS and self.cursor.box and not self._hint:
                self.host.say(tip)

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
        if match.game._replace(held=self.game.held) != self.game:  # a hint outlasts only holds
            self._hint = None
        self.saved.match = match
        self.host.services.shelf.save(self.saved)

    def _give_hint(self, coach: Coach) -> None:
        self._store(self.saved.match._replace(hinted=True))
        self._hint = Hint.given(coach, self.game)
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
        if code in SIDEWAYS_STEPS and self._has_hidden_cards:
            player = (shown.player + SIDEWAYS_STEPS[code]) % len(shown.sheets)
            self._stage.show(shown._replace(player=player))
        elif code in (Key.ENTER, Key.SPACE):
            self._show_results(celebrate=False)
        else:
            self.host.refuse("the game is over")

    @property
    def _has_hidden_cards(self) -> bool:
        return len(self.game.cards) > 1 and len(self.game.sheets) > 1

    def leave(self, depth: int) -> None:
        if self.game.over:
            self.host.close(depth)
            return
        if self.host.services.shelf.lasts:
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
        """A game key in a computer's turn only hurries it. The other keys leave it alone."""
        if code in _NOT_GAME_KEYS:
            return False if self._plays_itself else super().interrupt(code)
        if not self._plays_itself:
            super().interrupt(code)
            if not self._start_computer():
                return False
        super().interrupt(code)
        return True

    def stop_animation(self) -> None:
        super().stop_animation()
        self._plays_itself = False

    def _start_computer(self) -> bool:
        if super().busy or not self._awaits_computer or self._coach is None:
            return False
        self._act(self._computer_turn(self._coach), by_itself=True)
        return True

    def _computer_turn(self, coach: Coach) -> Script:
        while True:
            for move in _moves_of_computer(coach, self.game):
                yield from self._stage.lead_up_to(move)
                self._store(self.saved.match.after(move))
                yield from self._stage.act_out(move, self.game)
                if isinstance(move, Score):
                    return

    def _act(self, acting: Script, by_itself: bool = False) -> None:
        def script() -> Script:
            self._plays_itself = by_itself
            yield from acting
            self._plays_itself = False
            if self.game.over:
                self._show_results(celebrate=True)

        self.animate(script())

    def _show_results(self, celebrate: bool) -> None:
        again = partial(start_game, self.host)
        self.host.open(Results(self.host, self.saved, again, celebrate))

    def draw(self, canvas: Canvas) -> None:
        scene = self._stage.scene._replace(hinted=self._hint and self._hint.best(self.game))
        canvas.backdrop, canvas.font = scene.layout.scheme.backdrop, COMPACT
        draw_tray(canvas, scene, self)
        CardView(canvas, scene, self).draw()
        draw_footer(canvas, *self._footer())
        if scene.banner:
            draw_banner(canvas, scene.banner, scene.banner_age)

    def _footer(self) -> tuple[str, str]:
        scene = self._stage.scene
        game, controls = scene.game, scene.layout.controls
        if game.over:
            return "{←} {→} PLAYER  " * self._has_hidden_cards + "{F8} TAKE BACK", "{ENTER} RESULTS"
        if game.seat.level:
            return f"{game.seat.level.upper()} COMPUTER PLAYING", "{SPACE} HURRIES"
        upper, lower = controls.prompts(game, scene.cursor)
        if self._hint:
            upper, costs = self._hint.lines(game, controls.pending_moves(game, scene.cursor))
            return upper, costs or lower
        return upper, lower


def _moves_of_computer(coach: Coach, game: Game) -> Iterable[Move]:
    """Its next roll or score, after taking up or putting down dice one at a time."""
    if not game.dice:
        return [Roll()]
    choice = coach.advise_in(game, LEVEL_NAMED[game.seat.level]).best
    if isinstance(choice, Score):
        return [choice]
    changes = sorted(game.held ^ choice.places)
    holds = [Hold(game.held ^ set(changes[: done + 1])) for done in range(len(changes))]
    return [*holds, Roll()]
