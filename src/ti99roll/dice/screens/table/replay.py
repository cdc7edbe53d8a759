"""Shows at the table how a rival played a person's dice. Nothing is saved."""

from dataclasses import replace

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import IllegalMoveError, Move, Score
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.cast import faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.scene import Company, Opponent
from ti99roll.dice.screens.stack import Host, Script
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.dice.screens.table.board import Board
from ti99roll.dice.session.events import GameEnded, TurnBegan, events_of, opening_of_turn
from ti99roll.machine.chips.keyboard import Key

_Turn = list[tuple[Game, Move]]  # each move, with the game as it stood before it

_STEPS = {**SIDEWAYS_STEPS, Key.SPACE: 1, Key.ENTER: 1}


class Replay(Board):
    """Acts a rival's turns out one at a time, and sets each beside what the person made of it."""

    has_laptop_keys = False

    def __init__(self, host: Host, rivals: Match, persons: Match, seat: int) -> None:
        super().__init__(host, Game.start(rivals.setup))
        self.help_topic = "podium"
        self._rivals, self._persons, self._seat = rivals, persons, seat
        self._rivals_turns, self._persons_turns = _turns(rivals, 0), _turns(persons, seat)
        self._go_to(0)

    @property
    def game(self) -> Game:
        return self.shown_game

    def _make(self, move: Move) -> None:
        raise IllegalMoveError("it is the computer's turn")

    def _go_to(self, turn: int) -> None:
        self._turn = turn
        self._stage.show(self._rivals_turns[turn][0][0])
        self._stage.narrator.begin_news()
        self.animation.start(self._acting(self._rivals_turns[turn]))

    def _acting(self, turn: _Turn) -> Script:
        """Act out one turn, and stay on the dice that were scored."""
        events = opening_of_turn(turn[0][0])
        for game, move in turn:
            events += events_of(game, move, game.after(move))
        end = max(at for at, each in enumerate(events) if isinstance(each, TurnBegan | GameEnded))
        yield from self._stage.act_out(events[:end], with_pauses=True)
        game, score = turn[-1]
        scene = self._stage.scene
        scored = game._replace(sheets=game.after(score).sheets, held=frozenset())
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
        game, score = self._persons_turns[self._turn][-1]
        assert isinstance(score, Score)
        points, box = game.offers(score.card)[score.box], game.rules.box(score.box)
        face = faces_of(game.setup.seats, self.host.settings)[self._seat]
        in_step = game if self._stage.scene.game.turn == self._turn else game.after(score)
        person = Opponent(face, "YOU", in_step.totals[self._seat])
        captions = (f"YOU: {points} IN {box.name}", f"YOU: {points} IN {box.short_name}")
        scene = self._stage.scene._replace(
            company=Company([person], captions), watchers_prompt=self._prompt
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


def _turns(match: Match, seat: int) -> list[_Turn]:
    turns: dict[int, _Turn] = {}
    for game, move in match.history():
        if game.player == seat:
            turns.setdefault(game.turn, []).append((game, move))
    return list(turns.values())
