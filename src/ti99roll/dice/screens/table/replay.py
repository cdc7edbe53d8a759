"""Acts out turns that have been played already, such as a rival's in today's game."""

from dataclasses import replace
from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import IllegalMoveError, Move, Score
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.cast import faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.scene import Opponent, Standings
from ti99roll.dice.screens.stack import Host, Script
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.dice.screens.table.board import Board
from ti99roll.dice.session.events import Event, events_of, opening_of_turn
from ti99roll.machine.chips.keyboard import Key

_STEPS = {**SIDEWAYS_STEPS, Key.SPACE: 1, Key.ENTER: 1}


class Turn(NamedTuple):
    """One turn of a finished game."""

    start: Game
    moves: list[Move]  # the holds and rolls
    before_score: Game
    score: Score
    end: Game

    def events(self) -> list[Event]:
        """List what happens from the turn's beginning to its score."""
        game, events = self.start, opening_of_turn(self.start)
        for move in (*self.moves, self.score):
            before, game = game, game.after(move)
            events += events_of(before, move, game)
        return events[: -len(opening_of_turn(game))]  # a score's events end with the next turn's


def turns_of(match: Match) -> list[Turn]:
    """Split a match into the turns of all its players."""
    turns = []
    moves: list[Move] = []
    start = game = Game.start(match.setup)
    for move in match.moves:
        before, game = game, game.after(move)
        if isinstance(move, Score):
            turns.append(Turn(start, moves, before, move, game))
            start, moves = game, []
        else:
            moves.append(move)
    return turns


class Playback(Board):
    """A table that is only watched. It has no session, takes no moves and saves nothing."""

    @property
    def game(self) -> Game:
        return self.shown_game

    def _make(self, move: Move) -> None:
        raise IllegalMoveError("it is the computer's turn")


class Replay(Playback):
    """Shows how a rival played a person's dice, a turn at a time, beside the person's score."""

    has_laptop_keys = False

    def __init__(self, host: Host, rivals: Match, persons: Match, seat: int) -> None:
        super().__init__(host, Game.start(rivals.setup))
        self.help_topic = "podium"
        self._rivals, self._persons, self._seat = rivals, persons, seat
        self._rivals_turns = turns_of(rivals)
        self._persons_turns = [turn for turn in turns_of(persons) if turn.start.player == seat]
        self._face = faces_of(persons.setup.seats, host.settings)[seat]
        self._go_to(0)

    def _go_to(self, number: int) -> None:
        self._turn, turn = number, self._rivals_turns[number]
        self._captions = _captions(self._persons_turns[number])
        self._stage.show(turn.start)
        self._stage.narrator.begin_news()
        self.animation.start(self._acting(turn))

    def _acting(self, turn: Turn) -> Script:
        """Act out one turn, and stay on the dice that were scored."""
        yield from self._stage.act_out(turn.events(), with_pauses=True)
        scene = self._stage.scene
        scored = turn.before_score._replace(sheets=turn.end.sheets, held=frozenset())
        self._stage.show(scored, scene.cursor)
        if scene.scoring:  # but with no banner left over the card
            self._stage.scene = self._stage.scene._replace(
                phase=replace(scene.scoring, is_big=False)
            )

    def interrupt(self, code: int | None) -> bool:
        """End the turn's animation. SPACE and ENTER do no more, so that its score is seen."""
        was_running = self.animation.is_running
        self.animation.finish()
        return was_running and code in (Key.SPACE, Key.ENTER)

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code == ord("C"):
            self.host.open(AllCards(self.host, self._side_by_side()))
        elif code not in _STEPS:
            self.host.refuse("press SPACE, or ESC")
        elif (turn := max(self._turn + _STEPS[code], 0)) < len(self._rivals_turns):
            self._go_to(turn)
        else:
            self.host.close()
            self.host.open(AllCards(self.host, self._side_by_side()))

    def _side_by_side(self) -> Game:
        """Return a finished game that has the person's card and the rival's."""
        persons, rivals = self._persons.game, self._rivals.game
        seats = (persons.setup.seats[self._seat], rivals.seat)
        sheets = (persons.sheets[self._seat], rivals.cards)
        return rivals._replace(setup=rivals.setup._replace(seats=seats), sheets=sheets)

    def draw(self, canvas: Canvas) -> None:
        turn = self._persons_turns[self._turn]
        in_step = turn.start if self.shown_game.turn == self._turn else turn.end
        person = Opponent(self._face, "YOU", in_step.totals[self._seat])
        scene = self._stage.scene._replace(
            standings=Standings([person], self._captions), watchers_prompt=self._prompt
        )
        self._draw_table(canvas, scene)
        # The dice and the card are not the watcher's to touch.
        keys = (Key.SPACE, Key.AID, Key.BACK, ord("C"))
        canvas.hotspots = [spot for spot in canvas.hotspots if spot.action in keys]

    @property
    def _prompt(self) -> str:
        if self.animation.is_running:
            return "{SPACE} HURRY  {ESC} BACK"
        is_last = self._turn == len(self._rivals_turns) - 1
        return f"{{SPACE}} {'THE CARDS' if is_last else 'NEXT TURN'}  {{ESC}} BACK"


def _captions(turn: Turn) -> tuple[str, str]:
    """Say what the person scored in a turn, in full and briefly."""
    game, score = turn.before_score, turn.score
    points, box = game.offers(score.card)[score.box], game.rules.box(score.box)
    return f"YOU: {points} IN {box.name}", f"YOU: {points} IN {box.short_name}"
