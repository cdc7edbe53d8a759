"""What the keys do at the table, in Roll Five and in the calculator games, and how it prompts."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ti99roll.dice.rules.boxes import CHANCE, FACE_BOXES, JOKER, Box
from ti99roll.dice.rules.dice import FACES
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.rules.variants import Rules, jokers_left
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.machine.chips.keyboard import Key

_A_MADE_HAND = 40  # points, on which nobody would roll again
_DIGITS = b"12345"
_FUNCTION_KEYS = (Key.DEL, Key.INS, Key.ERASE, Key.CLEAR, Key.BEGIN)  # FCTN + 1 to 5


class Cursor(NamedTuple):
    """The chosen card and the box at the pointer. They are no part of the game's history."""

    card: int = 0
    box: str | None = None

    @classmethod
    def at_start(cls, game: Game) -> "Cursor":
        unfilled = (
            number for number, card in enumerate(game.cards) if not game.rules.is_full(card)
        )
        return cls(next(unfilled, 0)).settled(game)

    @property
    def chosen(self) -> Score | None:
        return Score(self.box, self.card) if self.box else None

    def settled(self, game: Game) -> "Cursor":
        """Stay on this row if the dice can be scored there, or go to the first where they can."""
        if self.box and game.offer(self.card, game.rules.box(self.box)) is not None:
            return self
        offered = (box.id for box in game.rules.boxes if game.offer(self.card, box) is not None)
        return self._replace(box=next(offered, None))

    def on_card(self, game: Game, card: int) -> "Cursor":
        if not 0 <= card < len(game.cards):
            raise IllegalMoveError("no card further that way")
        return self._replace(card=card).settled(game)

    def stepped(self, game: Game, step: int) -> "Cursor":
        boxes = list(game.offers(self.card))
        return self._replace(box=boxes[(boxes.index(self.score(game).box) + step) % len(boxes)])

    def across(self, game: Game, step: int) -> "Cursor | None":
        """Jump to a card's left or right half: to a hand that is made, or else the most points."""
        halves = game.rules.boxes[:FACES], game.rules.boxes[FACES:]
        offers = {} if game.rules.has_several_cards else game.offers(self.card)
        # Of equal offers, the later box is the harder to fill, but for Chance.
        worths = {
            box: (
                min(box.premium, offers[box.id]),
                offers[box.id],
                box is not CHANCE,
                place if offers[box.id] else 0,
            )
            for place, box in enumerate(halves[step > 0])
            if box.id in offers
        }
        best = max(worths, key=worths.__getitem__, default=None)
        return self._replace(box=best.id) if best else None

    def score(self, game: Game) -> Score:
        if self.box is None:
            raise IllegalMoveError("this card is full" if game.dice else "roll the dice first")
        return Score(self.box, self.card)


class Controls(ABC):
    """One way to work the table: its keys, and the words that tell of them."""

    mark_over_held = ""

    def interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor:
        """Turn a key into a move or a new cursor, or raise `IllegalMoveError`."""
        if code in POINTER_STEPS:
            return cursor.stepped(game, POINTER_STEPS[code])
        if code in SIDEWAYS_STEPS and not game.rules.has_several_cards:
            if not (across := cursor.across(game, SIDEWAYS_STEPS[code])):
                raise IllegalMoveError(
                    "no box on that side" if game.dice else "roll the dice first"
                )
            return across
        return self._interpret(code, game, cursor)

    def how_to_go_on(self, move: Roll | Score, game: Game, cursor: Cursor) -> str:
        """Say how to confirm a move that was questioned. A click can make one that has no key."""
        keys = [key for key, pending in self.pending_moves(game, cursor).items() if pending == move]
        again = f"{{{keys[0]}}} AGAIN" if keys else "ONCE MORE"
        return f"{again} TO {'ROLL' if isinstance(move, Roll) else 'SCORE IT'}"

    @abstractmethod
    def _interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor: ...

    @abstractmethod
    def status(self, game: Game) -> str:
        """Return the words at the upper left."""

    @abstractmethod
    def die_label(self, place: int) -> str: ...

    @abstractmethod
    def prompt(self, game: Game, cursor: Cursor) -> str:
        """Say on one line what to do now."""

    @abstractmethod
    def pending_moves(self, game: Game, cursor: Cursor) -> dict[str, Roll | Score]:
        """Return the rolls and scores that a single key would make now, by that key's name."""

    @abstractmethod
    def tip(self, code: int, game: Game) -> str:
        """Return a word for a player whose key will not do what they may expect."""


class RollFiveControls(Controls):
    """Digits save dice, SPACE rolls, and ENTER scores at any time."""

    def _interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor:
        if code == Key.SPACE:
            return Roll()
        if code == Key.ENTER:
            return cursor.score(game)
        if code == ord("0"):
            return Hold(frozenset())
        if code in _DIGITS:
            return Hold(game.held | {_DIGITS.index(code)})
        if code in _FUNCTION_KEYS:
            raise IllegalMoveError("keys 1 to 5 save the dice")
        raise IllegalMoveError("not a key here: F7 for help")

    def tip(self, code: int, game: Game) -> str:
        if code in POINTER_STEPS and (boxes := game.joker_boxes):
            return f"joker rule: {_joker_rule(game, boxes).reason}"
        is_saved = code - ord("1") in game.held
        return "already saved: 0 clears all" if is_saved else ""

    def status(self, game: Game) -> str:
        return "SAVED " + (" ".join(str(place + 1) for place in sorted(game.held)) or "NONE")

    def die_label(self, place: int) -> str:
        return str(place + 1)

    def prompt(self, game: Game, cursor: Cursor) -> str:
        if boxes := game.joker_boxes:
            return f"JOKER: {_joker_rule(game, boxes).where}. {{ENTER}}"
        is_made = (
            cursor == Cursor.at_start(game)
            and max(game.offers(0).values(), default=0) >= _A_MADE_HAND
        )
        if is_made or not game.can_roll:
            return "{↑↓←→} MOVE  {ENTER} SCORES"
        if cursor != Cursor.at_start(game):
            return "{SPACE} ROLLS  {ENTER} SCORES"
        if game.held:
            return "KEY {0} CLEARS  {SPACE} ROLLS"
        return "{1-5} SAVE DICE  {SPACE} ROLLS"

    def pending_moves(self, game: Game, cursor: Cursor) -> dict[str, Roll | Score]:
        rolling: dict[str, Roll | Score] = {"SPACE": Roll()} if game.can_roll else {}
        return rolling | {"ENTER": cursor.score(game)}


class _JokerRule(NamedTuple):
    where: str
    reason: str


def _joker_rule(game: Game, boxes: list[Box]) -> _JokerRule:
    own = FACE_BOXES[game.dice[0].face - 1].name
    if boxes[0].face == game.dice[0].face:
        return _JokerRule(f"ONLY {own}", f"five alike must go in {own} while that is open")
    if boxes[0].face:
        return _JokerRule("0 IN A TOP BOX", f"{own} and all the lower boxes are used")
    return _JokerRule("ANY LOWER BOX", f"{own} is used, so the lower boxes come next")


class CalculatorControls(Controls):
    """F1 to F5 hold dice, and ENTER rolls until it can only score."""

    mark_over_held = "H"

    def _interpret(self, code: int, game: Game, cursor: Cursor) -> Move | Cursor:
        if code == Key.ENTER:
            return Roll() if game.can_roll else cursor.score(game)
        if code in _FUNCTION_KEYS:
            return Hold(game.held ^ {_FUNCTION_KEYS.index(code)})
        if code == Key.SPACE:
            return Roll()
        if game.rules.has_several_cards:
            return self._choose_card(code, game, cursor)
        if code in _DIGITS:
            return Hold(game.held ^ {_DIGITS.index(code)})
        raise IllegalMoveError("not a key here: F7 for help")

    def _choose_card(self, code: int, game: Game, cursor: Cursor) -> Cursor:
        if code in SIDEWAYS_STEPS:
            return cursor.on_card(game, cursor.card + SIDEWAYS_STEPS[code])
        if code in _DIGITS[: len(game.cards)]:
            return cursor.on_card(game, _DIGITS.index(code))
        raise IllegalMoveError("F1-F5 hold, 1-3 pick a card")

    def status(self, game: Game) -> str:
        return "" if game.held else game.rules.name.upper().split()[0]

    def die_label(self, place: int) -> str:
        return f"F{place + 1}"

    def prompt(self, game: Game, cursor: Cursor) -> str:
        if not game.dice:
            return "{ENTER} ROLLS"
        if game.can_roll:
            return "{F1-F5} HOLD  {ENTER} ROLLS"
        if cursor.box is None:
            return "{1-3} CHOOSE ANOTHER CARD"
        if cursor.box == JOKER.id and jokers_left(game.cards[0]) == 1:
            return "{ENTER} SCORES THE LAST JOKER"
        return "{↑↓←→} CHOOSE  {ENTER} SCORES"

    def tip(self, code: int, game: Game) -> str:
        is_pointing_early = code in POINTER_STEPS and game.can_roll
        return "hold all dice to score now" if is_pointing_early else ""

    def pending_moves(self, game: Game, cursor: Cursor) -> dict[str, Roll | Score]:
        if game.can_roll:
            return {"ENTER": Roll()}
        return {"ENTER": cursor.score(game)} if cursor.box else {}


def controls_of(rules: Rules) -> Controls:
    return RollFiveControls() if rules.rolls_first else CalculatorControls()
