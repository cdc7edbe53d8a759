"""The table: turns keys and clicks into a session's moves, and has the stage act out its events."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.rules.records import SavedGame
from ti99roll.dice.rules.setup import Setup
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.dialogs import Question, with_coach
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.edition_1983 import pages
from ti99roll.dice.screens.edition_1983.pad import BOX_ROWS
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.edition_1983.table_view import draw_table
from ti99roll.dice.screens.host import LIST_DEPTH, TITLE_DEPTH, Host
from ti99roll.dice.screens.screen import Screen, Script
from ti99roll.dice.screens.speech import phrases
from ti99roll.dice.screens.table.border import Border
from ti99roll.dice.screens.table.cards import Cards, cards_prompt
from ti99roll.dice.screens.table.cards_view import draw_cards, has_page_for_each_player
from ti99roll.dice.screens.table.cursor import Cursor
from ti99roll.dice.screens.table.hint import Hint
from ti99roll.dice.screens.table.results import Results
from ti99roll.dice.screens.table.stage import Stage, describe_score
from ti99roll.dice.screens.table.view import draw_scene
from ti99roll.dice.session.events import Event, GameEnded, Rolled, Scored
from ti99roll.dice.session.session import Session
from ti99roll.machine.chips.keyboard import Key

_CARDS_KEY = ord("C")
_NOT_GAME_KEYS = (Key.AID, Key.BACK, Key.QUIT, Key.REDO, _CARDS_KEY)
_FRAMES_TO_SEE_DICE = 18  # longer than a key's bounce, and shorter than anybody's decision


def open_table(host: Host, saved: SavedGame, replay: bool = False) -> None:
    """Sit down to a game, new or old. With `replay`, its moves are acted out first."""

    def sit_down(coach: Coach | None) -> None:
        table = Table(host, Session(saved, host.services.library, coach))
        host.open(table, LIST_DEPTH)
        table.begin(replay)

    game = saved.match.game
    if any(seat.level for seat in game.setup.seats):
        with_coach(host, game.rules, sit_down)
    else:
        sit_down(None)


def play_again(host: Host, setup: Setup) -> None:
    open_table(host, host.services.dealer.deal(setup.rules, setup.seats))


class Table(Screen):
    repeating_keys = POINTER_STEPS

    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host)
        self.session = session
        self.help_topic = self.game.rules.id
        self._stage = Stage(host, self.game)
        self._border = Border(self.game.player)
        self._unseen_frames = 0  # for which new dice must yet lie still before they can be spent
        self._has_pointed = False  # the player has put the pointer where it is, for these dice

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def shown_game(self) -> Game:
        """During an animation, this lags behind the session's."""
        return self._stage.scene.game

    @property
    def cursor(self) -> Cursor:
        return self._stage.scene.cursor

    def begin(self, replay: bool) -> None:
        events = self.session.begin(replay)
        self._act(events, with_pauses=replay)
        if not events:
            self._stage.retell()
        self._expect_new_dice()

    def draw(self, canvas: Canvas) -> None:
        if self.shown_game.over:
            draw_cards(canvas, self.shown_game, self.shown_game.player)
            draw_prompt(canvas, cards_prompt(self.game, "{ENTER} RESULTS"))
        else:
            draw_scene(canvas, self._stage.scene, self, self._border.seat)

    @property
    def is_in_cells(self) -> bool:
        return self.host.is_in_1983(self.game.rules)

    def draw_cells(self, page: Page) -> None:
        if self.shown_game.over:
            pages.draw_cards(page, self.shown_game, "{ENTER} RESULTS")
        else:
            is_repaired = self.host.services.preferences.settings.edition == "1983-uk"
            draw_table(page, self._stage.scene, self, is_repaired)

    # What a person does

    def press(self, code: int) -> None:
        if code == Key.REDO:
            self._take_back()
        elif self.game.over:
            self._browse(code)
        elif code == Key.BACK:
            self._ask_to_leave(LIST_DEPTH)
        elif code == _CARDS_KEY:
            self.host.open(Cards(self.host, self.shown_game))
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
            if isinstance(wish, Cursor):
                self._stage.narrator.begin_news()
                self._stage.point(wish)
                self._has_pointed = True
            else:
                self._act(self.session.make(wish))
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))

    def _give_hint(self, coach: Coach) -> None:
        self._stage.show_hint(Hint(*self.session.ask(coach)))
        self.host.play(sounds.BEEP)

    def _take_back(self) -> None:
        try:
            score, points, followed_a_roll = self.session.take_back()
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))
            return
        self.stop_animation()
        self._stage.show(self.game, Cursor(score.card, score.box))
        self._stage.narrator.begin_news()
        self._stage.retell()
        self._expect_new_dice()
        self.host.play(sounds.BEEP)
        words = f"taken back from {describe_score(self.game, score, points)}"
        self.host.say(f"{words}. A roll cannot be taken back" if followed_a_roll else words)

    def _browse(self, code: int) -> None:
        """Look over the finished cards."""
        shown = self.shown_game
        if code in SIDEWAYS_STEPS and has_page_for_each_player(shown):
            player = (shown.player + SIDEWAYS_STEPS[code]) % len(shown.sheets)
            self._stage.show(shown._replace(player=player))
        elif code in (Key.ENTER, Key.SPACE, Key.BACK, _CARDS_KEY):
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
    def busy(self) -> bool:
        is_settling = self._unseen_frames > 0 or self._border.seat != self.shown_game.player
        return self.is_animating or self.session.awaits_computer or is_settling

    def tick(self) -> bool:
        has_changed = super().tick()
        has_changed |= self._border.follow(self.shown_game.player)
        if self.is_animating:
            return has_changed
        if self.session.awaits_computer and not self._stage.narrator.holds_the_floor:
            self._act(self.session.play_computer(), with_pauses=True)
            return True
        self._unseen_frames = max(self._unseen_frames - 1, 0)
        return has_changed

    def interrupt(self, code: int | None) -> bool:
        """A person's animation ends, and the key then acts. A computer's turn is only hurried.

        Returns True if that has used the key up.
        """
        is_computers_turn = self._stage.scene.shows_computer
        if self.game.over or not is_computers_turn:
            self.finish_animation()
            if self.host.top is not self:  # the results have just come up: do not skip them
                return is_computers_turn or code in (Key.BACK, None)
        if not self._stage.scene.shows_computer or code in _NOT_GAME_KEYS:
            return False
        self._hurry_computer()
        return True

    def _hurry_computer(self) -> None:
        """Go to the end of the turn that is on show, which the session may have passed already."""
        is_scored = self._stage.scene.next_turn is not None
        sheets = self.shown_game.sheets
        self.finish_animation()
        while not is_scored and self.session.awaits_computer and self.game.sheets == sheets:
            self._act(self.session.play_computer(), with_pauses=True)
            self.finish_animation()
        if self.host.top is self:
            self.host.say(self._stage.last_news)

    def _act(self, events: list[Event], with_pauses: bool = False) -> None:
        if any(isinstance(event, Rolled | Scored) for event in events):
            self._expect_new_dice()
        self._stage.narrator.begin_news()
        self.animate(self._acting(events, with_pauses))

    def _acting(self, events: list[Event], with_pauses: bool) -> Script:
        yield from self._stage.act_out(events, with_pauses)
        if events and isinstance(events[-1], GameEnded):
            self._show_results(celebrate=True)
            tune = sounds.winning_tune() if self.host.top.is_animating else ()
            self._stage.narrator.cheer(phrases.ending(self.game), after=tune)

    def _expect_new_dice(self) -> None:
        self._has_pointed = False
        self._unseen_frames = _FRAMES_TO_SEE_DICE if self.game.dice else 0

    def _show_results(self, celebrate: bool) -> None:
        self.host.open(
            Results(self.host, self.session.match, partial(play_again, self.host), celebrate)
        )
