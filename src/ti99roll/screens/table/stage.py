"""Acts out moves that have already been made: tumbling dice, a travelling pointer, flourishes."""

from ti99roll.console.sound import SoundList
from ti99roll.rules.boxes import YAHTZEE
from ti99roll.rules.game import Game
from ti99roll.rules.moves import Hold, Move, Roll, Score
from ti99roll.screens import sounds
from ti99roll.screens.drawing.font import spell_name
from ti99roll.screens.screen import Host, Script
from ti99roll.screens.table.box_names import BOX_NAMES
from ti99roll.screens.table.cursor import Cursor
from ti99roll.screens.table.flourish import FLOURISH_STEPS
from ti99roll.screens.table.hint import Hint
from ti99roll.screens.table.scene import Scene

_TUMBLE_STEPS = 15  # of two frames each
# Pauses, in frames, that let a person follow a computer's play.
_BEFORE_HOLD, _BEFORE_ROLL, _BEFORE_SCORE, _POINTER_STEP = 18, 36, 32, 5
_AFTER_SCORE, _AFTER_COMPUTER_SCORE = 30, 60


class Stage:
    def __init__(self, host: Host, game: Game) -> None:
        self._host = host
        self.scene = Scene(game, Cursor.at_start(game))

    def show(self, game: Game, cursor: Cursor | None = None) -> None:
        self.scene = Scene(game, cursor or Cursor.at_start(game))

    def point(self, cursor: Cursor) -> None:
        self.scene = self.scene._replace(cursor=cursor)

    def show_hint(self, hint: Hint) -> None:
        """It stays until the next roll or score."""
        self.scene = self.scene._replace(hint=hint)

    def begin_turn(self, game: Game) -> Script:
        self.show(game)
        if game.dice:
            yield from self._tumble()

    def lead_up_to(self, move: Move) -> Script:
        """What a person would be seen to do before making this move."""
        if isinstance(move, Score):
            yield _BEFORE_SCORE
            game = self.scene.game
            self.point(self.scene.cursor.on_card(game, move.card))
            boxes = list(game.offers(move.card))
            step = (
                1 if boxes.index(move.box) > boxes.index(self.scene.cursor.score(game).box) else -1
            )
            while self.scene.cursor.box != move.box:
                yield _POINTER_STEP
                self.point(self.scene.cursor.stepped(game, step))
        yield _BEFORE_HOLD if isinstance(move, Hold) else _BEFORE_ROLL

    def act_out(self, move: Move, after: Game) -> Script:
        before = self.scene.game
        if isinstance(move, Score):
            yield from self._score(move, before, after)
        elif isinstance(move, Roll):
            self.show(after, self.scene.cursor.settled(after))
            yield from self._tumble()
        else:
            self.scene = self.scene._replace(game=after)
            self._host.play(sounds.click(up=len(after.held) > len(before.held)))

    def _tumble(self) -> Script:
        self._host.play(sounds.rattle())
        for steps_left in range(_TUMBLE_STEPS, 0, -1):
            self.scene = self.scene._replace(tumble=steps_left)
            yield 2
        self.scene = self.scene._replace(tumble=0)

    def _score(self, score: Score, before: Game, after: Game) -> Script:
        """Linger on the card with its new points before the next turn begins."""
        written = before._replace(sheets=after.sheets)
        self.scene = Scene(written, Cursor(score.card, score.box), next_turn=after)
        self._host.focus = None
        self._host.play(sounds.BEEP)
        self._host.say(_announcement(score, before))
        old, new = before.cards[score.card], written.cards[score.card]
        if new.yahtzees > old.yahtzees:
            words = "YAHTZEE!" if score.box == YAHTZEE.id else "FIVE ALIKE!"
            yield from self._flourish(words, sounds.yahtzee_tune())
        if new.bonus > old.bonus:
            bonus = new.bonus * before.rules.multipliers[score.card]
            yield from self._flourish(f"BONUS {bonus}!", sounds.bonus_tune())
        yield _AFTER_COMPUTER_SCORE if before.seat.level else _AFTER_SCORE
        yield from self.begin_turn(after)

    def _flourish(self, words: str, tune: SoundList) -> Script:
        self._host.play(tune)
        for age in range(FLOURISH_STEPS):
            self.scene = self.scene._replace(banner=words, banner_age=age)
            yield 2
        self.scene = self.scene._replace(banner="")


def _announcement(score: Score, game: Game) -> str:
    points = game.offers(score.card)[score.box]
    return f"{spell_name(game.seat.name, 8)}: {points} IN {BOX_NAMES[score.box][1]}"
