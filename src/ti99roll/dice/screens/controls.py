"""What the keys do at the table, in Roll Five and in the calculator games, and how it prompts.

In every game a die's key holds it or lets it go, SPACE rolls, the arrows point and ENTER scores.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, JOKER, Box
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.rules.variants import Rules, jokers_left
from ti99roll.dice.screens.cursor import Cursor, Pointing
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.session.moments import offered
from ti99roll.machine.chips.keyboard import Key

_MADE_HANDS = ("full_house", "large_straight", "yahtzee", "flush", "straight_flush", "five_kind")
_DIGITS = b"12345"
_FUNCTION_KEYS = (Key.DEL, Key.INS, Key.ERASE, Key.CLEAR, Key.BEGIN)  # FCTN + 1 to 5
_NOT_A_KEY = "not a key here. ? is help"


class Controls(ABC):
    """Turns the table's keys into moves, and words the bottom line that names those keys."""

    marks_held_dice = False  # with an H above each, rather than with their numbers after SAVED

    def interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor:
        """Turn a key into a move or a new cursor, or raise `IllegalMoveError`."""
        if code in POINTER_STEPS:
            return cursor.stepped(game, POINTER_STEPS[code])
        if code in SIDEWAYS_STEPS:
            return cursor.across(game, SIDEWAYS_STEPS[code]) or self._at_the_edge(game, cursor)
        if code == Key.SPACE:
            return Roll()
        if code in _DIGITS and not game.rules.has_several_cards:
            return Hold(game.held ^ {_DIGITS.index(code)})
        return self._interpret(code, game, cursor)

    def _at_the_edge(self, game: Game, cursor: Cursor) -> Cursor:
        raise IllegalMoveError("no box on that side" if game.dice else "roll the dice first")

    def how_to_go_on(self, move: Roll | Score, game: Game, cursor: Cursor) -> str:
        """Say how to confirm a move that was questioned. A click can make one that has no key."""
        keys = [key for key, pending in self.pending_moves(game, cursor).items() if pending == move]
        again = f"{{{keys[0]}}} AGAIN" if keys else "ONCE MORE"
        return f"{again} TO {'ROLL' if isinstance(move, Roll) else 'SCORE IT'}"

    def pending_moves(self, game: Game, cursor: Cursor) -> dict[str, Roll | Score]:
        """Return the rolls and scores that a single key would make now, by that key's name."""
        moves: dict[str, Roll | Score] = {"SPACE": Roll()} if game.can_roll else {}
        if cursor.box and self.enter_scores(game, cursor):
            moves["ENTER"] = cursor.score(game)
        return moves

    @abstractmethod
    def _interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor: ...

    @abstractmethod
    def enter_scores(self, game: Game, cursor: Cursor) -> bool: ...

    @abstractmethod
    def prompt(self, game: Game, cursor: Cursor) -> str:
        """Say on one line what to do now."""


def _scoring_prompt(game: Game, cursor: Cursor, other_key: str) -> str:
    return f"{other_key}  {{ENTER}} SCORES {game.offers(cursor.card)[cursor.score(game).box]}"


def made_hand(game: Game) -> Score | None:
    """Find the best box for dice on which few players would roll again."""
    boxes = [box for box in game.rules.boxes if box.id in _MADE_HANDS]
    hands = {
        Score(box.id, card): pay
        for card in range(len(game.cards))
        for box in boxes
        if (pay := game.offer(card, box))
    }
    return max(hands, key=hands.__getitem__, default=None)


class RollFiveControls(Controls):
    """Digits save dice, 0 clears the saves, and ENTER scores at any time."""

    def _interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor:
        if code == Key.ENTER:
            return cursor.score(game)
        if code == ord("0"):
            return Hold(frozenset())
        raise IllegalMoveError(
            "keys 1 to 5 save the dice" if code in _FUNCTION_KEYS else _NOT_A_KEY
        )

    def enter_scores(self, game: Game, cursor: Cursor) -> bool:
        return True

    def prompt(self, game: Game, cursor: Cursor) -> str:
        if boxes := game.joker_boxes:
            return f"JOKER: {joker_rule(game, boxes).where}. {{ENTER}}"
        if not game.dice:
            return ""
        hand = made_hand(game)
        if hand and not cursor.is_placed and cursor.chosen != Cursor.at_highest(game).chosen:
            return f"{{↑↓←→}} POINT AT THE {offered(game)[hand]}"
        if hand or not game.can_roll:
            return _scoring_prompt(game, cursor, "{↑↓←→} POINT")
        if game.held or game.rolls > 1 or cursor.is_placed:
            return _scoring_prompt(game, cursor, "{SPACE} ROLLS")
        return "{1-5} SAVE DICE  {SPACE} ROLLS"


class JokerRule(NamedTuple):
    """Where five alike may go in Boxed Yahtzee, once its own box is used, and why."""

    where: str
    reason: str


def joker_rule(game: Game, boxes: list[Box]) -> JokerRule:
    own = FACE_BOXES[game.dice[0].face - 1].name
    if boxes[0].face == game.dice[0].face:
        return JokerRule(f"ONLY {own}", f"five alike must go in {own} while that is open")
    if boxes[0].face:
        return JokerRule("0 IN A TOP BOX", f"{own} and all the lower boxes are used")
    return JokerRule("ANY LOWER BOX", f"{own} is used, so the lower boxes come next")


class CalculatorControls(Controls):
    """F1 to F5 hold dice too, and ENTER rolls until the player points or no roll is left."""

    marks_held_dice = True

    def _interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor:
        if code == Key.ENTER:
            return cursor.score(game) if self.enter_scores(game, cursor) else Roll()
        if code in _FUNCTION_KEYS:
            return Hold(game.held ^ {_FUNCTION_KEYS.index(code)})
        if code in _DIGITS[: len(game.cards)]:
            return cursor.on_card(game, _DIGITS.index(code))
        is_triple = game.rules.has_several_cards
        raise IllegalMoveError("F1-F5 hold, 1-3 pick a card" if is_triple else _NOT_A_KEY)

    def _at_the_edge(self, game: Game, cursor: Cursor) -> Cursor:
        """Choose the box at the pointer for ENTER to score, when an arrow can go no further."""
        if cursor.box and not self.enter_scores(game, cursor):
            return cursor._replace(pointing=Pointing.PLACED)
        return super()._at_the_edge(game, cursor)

    def enter_scores(self, game: Game, cursor: Cursor) -> bool:
        return not game.can_roll or (cursor.is_placed and bool(game.dice))

    def prompt(self, game: Game, cursor: Cursor) -> str:
        if not game.dice:
            return "{SPACE} OR {ENTER} ROLLS"
        if not self.enter_scores(game, cursor):
            return self._before_pointing(game, cursor)
        if cursor.box is None:
            return "{1-3} CHOOSE ANOTHER CARD"
        if cursor.box == JOKER.id:
            is_last = jokers_left(game.cards[0]) == 1
            return "LAST JOKER: {ENTER} ENDS GAME" if is_last else "{ENTER} SPENDS A JOKER"
        return _scoring_prompt(game, cursor, "{SPACE} ROLL" if game.can_roll else "{↑↓←→} POINT")

    def _before_pointing(self, game: Game, cursor: Cursor) -> str:
        if hand := made_hand(game):
            arrows = [sign for sign, step in (("→", 1), ("←", -1)) if not cursor.across(game, step)]
            is_there = cursor.chosen in (hand, Cursor.at_highest(game).chosen)
            how = f"{{{arrows[0]}}} CHOOSES IT" if is_there and arrows else "{↑↓←→} POINT"
        elif game.held:
            return "{ENTER} ROLLS  {↑↓} TO SCORE"
        else:
            how = "{F1-F5} HOLD" if game.rules.has_several_cards else "{1-5} HOLD DICE"
        return f"{how}  {{ENTER}} ROLLS"


def controls_of(rules: Rules) -> Controls:
    return RollFiveControls() if rules.rolls_first else CalculatorControls()
