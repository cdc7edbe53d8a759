"""The table: makes people's and computers' moves in a session, and has the stage act them out."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.rules.setup import CHAMPION, LEVELS, Setup
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.controls import made_hand
from ti99roll.dice.screens.cursor import Cursor, Pointing
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.cast import rival_face
from ti99roll.dice.screens.question import Question
from ti99roll.dice.screens.scene import Opponent, Standings
from ti99roll.dice.screens.stack import LIST_DEPTH, TITLE_DEPTH, Host, Script
from ti99roll.dice.screens.table.all_cards import AllCards, Clipboard
from ti99roll.dice.screens.table.board import Board
from ti99roll.dice.screens.table.day_podium import DayPodium
from ti99roll.dice.screens.table.results import Results
from ti99roll.dice.screens.table.review import Reasons
from ti99roll.dice.screens.table.stage import describe_score
from ti99roll.dice.screens.waiting import after_job, with_coach
from ti99roll.dice.screens.words import COMPUTER_NAMES, day_words, short_day_words, whole_points
from ti99roll.dice.session.coaches import ChampionMoves
from ti99roll.dice.session.events import Event, GameEnded, Rolled, Scored
from ti99roll.dice.session.hint import Hint
from ti99roll.dice.session.moments import offered
from ti99roll.dice.session.race import Rivals
from ti99roll.dice.session.session import Session
from ti99roll.dice.session.today import day_of
from ti99roll.dice.storage.records import SavedGame
from ti99roll.machine.chips.keyboard import Key

_CARDS_KEY, _TUTOR_KEY, _WHY_KEY = b"CTW"
_LEAST_FRAMES_A_MOVE = 21  # of a computer, or with no animation the table would flash
_NOT_GAME_KEYS = (Key.AID, Key.BACK, Key.QUIT, Key.REDO, _CARDS_KEY)


def open_table(host: Host, saved: SavedGame, replay: bool = False) -> None:
    """Sit down to a game, new or old. With `replay`, its moves are acted out first."""

    def sit_down(coach: Coach | None, champion: ChampionMoves | None = None) -> None:
        table = Table(host, Session(saved, host.services.library, coach, champion))
        host.open(table, LIST_DEPTH)
        table.begin(replay)

    def call_champion(coach: Coach) -> None:
        job = host.services.coaches.champion_job(coach)
        after_job(host, job, partial(sit_down, coach), CHAMPION)

    game = saved.match.game
    has_rivals = len(game.sheets) > 1  # without any, a champion plays for points
    levels = [seat.level for seat in game.setup.seats if seat.level]
    if has_rivals and CHAMPION in levels:
        with_coach(host, game.rules, call_champion, CHAMPION)
    elif levels or any(host.settings.tutors_limit(seat.name) for seat in game.setup.seats):
        with_coach(host, game.rules, sit_down, levels[0] if levels else "")
    else:
        sit_down(None)


def play_again(host: Host, setup: Setup) -> None:
    open_table(host, host.services.dealer.deal(setup.rules, setup.seats))


class Table(Board):
    """The screen of a game in play, with its hints, take-backs and computer players."""

    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host, session.game)
        self.session = session
        self._clipboard = Clipboard(host.settings)  # of the finished cards
        self._frames_since_move = 0
        self._hurried: object = None  # the `sheets` of the turn that is being hurried
        setup, services = session.game.setup, host.services
        self._day = day_of(setup) if len(setup.seats) == 1 and not setup.seats[0].level else None
        self._rivals = self._day and Rivals(
            services.coaches, services.hardware.launch, setup.seed, seat=0
        )

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def _standings(self) -> Standings | None:
        """Where the rivals stood after the turns on show, if one person plays a day's game."""
        if not (self._day and self._rivals):
            return None
        totals = self._rivals.totals_after(self.shown_game.turn)
        rivals = [Opponent(rival_face(at), COMPUTER_NAMES[at], totals.get(at)) for at in LEVELS]
        return Standings(rivals, (day_words(self._day), short_day_words(self._day)))

    def begin(self, replay: bool) -> None:
        events = self.session.begin(replay)
        self._act(events, with_pauses=replay)
        if not events:
            self._stage.point_at_highest()
            self._stage.retell()
        self._start_debounce()

    def draw(self, canvas: Canvas) -> None:
        if self.shown_game.over:
            self._clipboard.draw(canvas, self.shown_game, "{ENTER} RESULTS")
        else:
            self._draw_table(canvas, self._stage.scene._replace(standings=self._standings))

    # What a person does

    def press(self, code: int) -> None:
        if code == Key.REDO:
            self._ask_to_take_back()
        elif self.game.over:
            self._browse(code)
        elif code == Key.BACK and self._stage.scene.hint:
            self._stage.show_hint(None)
        elif code == Key.BACK:
            self._ask_to_leave(LIST_DEPTH)
        elif code == _CARDS_KEY:
            self.host.open(AllCards(self.host, self.shown_game))
        elif self._stage.scene.shows_computer:  # a key passed on from the help
            self.host.refuse("it is the computer's turn")
        elif code == _WHY_KEY and (hint := self._stage.scene.hint) and hint.options:
            with_coach(self.host, self.game.rules, partial(self._explain, hint))
        elif code == _WHY_KEY and not self._stage.scene.hint:
            self.host.refuse("first press H for a hint")
        elif code == Key.PROCD:
            self._ask_for_hint()
        elif code == _TUTOR_KEY:
            self.host.cycle_tutor(self.game.seat.name)
        else:
            super().press(code)

    def _would_lose_fame(self, seat: int) -> bool:
        """Tell whether help would keep this seat out of the hall of fame, and so needs a yes."""
        return self.host.is_cautious and not self.session.match.is_assisted(seat)

    def _ask_for_hint(self) -> None:
        hint = partial(with_coach, self.host, self.game.rules, self._give_hint)
        if self._would_lose_fame(self.game.player):
            warning, how = "NO HALL OF FAME AFTER A HINT", "{H} AGAIN FOR THE HINT"
            self.host.ask(Question(warning, how, hint, raised_by=Key.PROCD))
        else:
            hint()

    def _ask_to_take_back(self) -> None:
        undone = self.session.last_score if self.host.is_cautious else None  # it replays the game
        if undone and self._would_lose_fame(undone.seat):
            warning, how = "NO HALL OF FAME AFTER UNDO", f"{{U}} AGAIN: BACK TO TURN {undone.turn}"
            self.host.ask(Question(warning, how, self._take_back, raised_by=Key.REDO))
        else:
            self._take_back()

    def _make(self, move: Move) -> None:
        self.session.check(move)
        go_on = partial(self._consult_tutor, move)
        slip = _slip_warning(move, self.session.match) if self.host.is_cautious else ""
        if slip and not isinstance(move, Hold):
            self._ask_about(move, slip, go_on)
        else:
            go_on()

    def _ask_about(self, move: Roll | Score, warning: str, go_on: Callable[[], None]) -> None:
        how = self._stage.scene.controls.how_to_go_on(move, self.game, self.cursor)
        self.host.ask(Question(warning, how, go_on, raised_by=move))

    def _consult_tutor(self, move: Move) -> None:
        limit = self.host.settings.tutors_limit(self.game.seat.name)
        if limit is None or isinstance(move, Hold) or not self.game.dice:
            self._play(move)
        else:
            with_coach(self.host, self.game.rules, partial(self._ask_tutor, move, limit))

    def _play(self, move: Move) -> None:
        self._act(self.session.make(move))

    def _ask_tutor(self, move: Roll | Score, limit: int, coach: Coach) -> None:
        if cost := self.session.warning_for(move, limit, coach):
            self._ask_about(
                move, f"TUTOR: THAT LOSES {whole_points(cost)}", partial(self._play, move)
            )
        else:
            self._play(move)

    def _give_hint(self, coach: Coach) -> None:
        self._stage.show_hint(self.session.ask(coach))
        self.host.play(sounds.BEEP)

    def _explain(self, hint: Hint, coach: Coach) -> None:
        hint = hint.against(self._stage.scene.price, coach, self.game)
        self.host.open(Reasons(self.host, self.game, hint))

    def _take_back(self) -> None:
        try:
            score, points, *_, followed_a_roll = self.session.take_back()
        except IllegalMoveError as refusal:
            self.host.refuse(str(refusal))
            return
        self.animation.stop()
        self._stage.show(self.game, Cursor(score.card, score.box, Pointing.MOVED))
        self._stage.narrator.begin_news()
        self._stage.retell()
        self._start_debounce()
        self.host.play(sounds.BEEP)
        words = f"taken back from {describe_score(self.game, score, points)}"
        self.host.say(f"{words}. A roll cannot be taken back" if followed_a_roll else words)

    def _browse(self, code: int) -> None:
        """Look over the finished cards."""
        if code in (Key.ENTER, Key.SPACE, Key.BACK, _CARDS_KEY):
            self._show_results()
        elif not self._clipboard.turn(self.shown_game, code):
            self.host.refuse("the game is over")

    def objects_to_quit(self) -> bool:
        if not self.game.over:
            self._ask_to_leave(TITLE_DEPTH)
        return not self.game.over

    def _ask_to_leave(self, depth: int) -> None:
        is_all_on_disk = self.host.services.library.is_all_on_disk
        detail = "IT IS SAVED FOR LATER" if is_all_on_disk else "IT IS KEPT UNTIL SWITCH-OFF"
        leave = partial(self.host.close, depth)
        self.host.ask(Question("LEAVE THIS GAME?", detail, leave, buttons=("LEAVE", "STAY")))

    # What happens by itself

    @property
    def busy(self) -> bool:
        return super().busy or self.session.awaits_computer

    def tick(self) -> bool:
        has_changed = bool(self._rivals and self._rivals.poll())
        has_changed |= super().tick()
        self._frames_since_move += 1
        if self.animation.is_running or not self.session.awaits_computer:
            return has_changed
        if self._hurried is self.game.sheets:
            self._hurry_computer()  # a champion was still thinking when the key came
            return True
        is_due = self._frames_since_move >= _LEAST_FRAMES_A_MOVE
        if is_due and not self._stage.narrator.is_being_listened_to:
            return self._play_computer() or has_changed
        return has_changed

    def _play_computer(self) -> bool:
        """Make the computer's next move, and tell whether it was ready to."""
        if events := self.session.play_computer():
            self._act(events, with_pauses=True)
        return bool(events)

    def interrupt(self, code: int | None) -> bool:
        """End a person's animation, or hurry a computer's turn.

        Tell whether that uses the key up.
        """
        is_computers_turn = self._stage.scene.shows_computer
        if self.game.over or not is_computers_turn:
            self.animation.finish()
            if self.host.top is not self:  # the results have just come up: do not skip them
                return is_computers_turn or code in (Key.BACK, None)
        if not self._stage.scene.shows_computer or code in _NOT_GAME_KEYS:
            return False
        self._hurry_computer()
        self._is_mashing_keys = True
        return True

    def _hurry_computer(self) -> None:
        """Go to the start of the next turn, which then takes its own time."""
        turn = self._stage.turns_begun

        def has_passed() -> bool:
            return self._stage.turns_begun != turn

        self.animation.finish(until=has_passed)
        while not has_passed() and self.session.awaits_computer:
            if not self._play_computer():
                self._hurried = self.game.sheets
                return
            self.animation.finish(until=has_passed)

    def _act(self, events: list[Event], with_pauses: bool = False) -> None:
        if any(isinstance(event, Rolled | Scored) for event in events):
            self._start_debounce()
        self._frames_since_move = 0
        self._stage.narrator.begin_news()
        self.animation.start(self._acting(events, with_pauses))

    def _acting(self, events: list[Event], with_pauses: bool) -> Script:
        yield from self._stage.act_out(events, with_pauses)
        if events and isinstance(events[-1], GameEnded):
            self._show_results().announce(self._stage.narrator)

    def _show_results(self) -> Results:
        host, saved, again = self.host, self.session.saved, partial(play_again, self.host)
        ending = partial(DayPodium, day=self._day, seat=0) if self._day else Results
        results = ending(host, saved, play_again=again, take_back=self._ask_to_take_back)
        self.host.open(results)
        return results


def _slip_warning(move: Move, match: Match) -> str:
    """Return the question to ask if a move looks like a slip, or else an empty string."""
    game = match.game
    if isinstance(move, Roll) and game.rules.rolls_first and game.rolls == 1 and not game.held:
        return "ROLL ALL FIVE DICE AGAIN?"
    # Where ENTER rolls, it is often pressed to score a hand that has just landed.
    has_just_landed = not game.rules.rolls_first and game.dice and isinstance(match.moves[-1], Roll)
    if isinstance(move, Roll) and (has_just_landed or not game.held) and (hand := made_hand(game)):
        return f"ROLL AWAY THE {game.rules.box(hand.box).name}?"
    if isinstance(move, Score) and not offered(game)[move]:
        could_do_better = game.can_roll or any(offered(game).values())
        return f"SCORE 0 IN {game.rules.box(move.box).name}?" if could_do_better else ""
    return ""
