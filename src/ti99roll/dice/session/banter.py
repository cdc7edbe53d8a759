"""Decides when the computer players speak, and of what. The words are in `assets/rivals.toml`."""

from collections.abc import Iterator
from dataclasses import replace

from ti99roll.dice.rules.boxes import FIVE_ALIKE_BOXES
from ti99roll.dice.rules.game import Game
from ti99roll.dice.session.events import BonusEarned, Event, Remarked, Scored, TookLead, TurnBegan
from ti99roll.dice.session.moments import is_wasted

_QUIET_TURNS = 2  # of each card, from one remark to the next
_OPENING_TURNS = 3  # in which the lead goes to whoever played last, which is no news
_GREAT_HANDS = ("large_straight", "full_house", "straight_flush")
_ALWAYS_SAID = ("hello", "my-five", "your-five", "my-bonus", "your-bonus")


class Banter:
    """Adds the computers' remarks to a game's events, at most two on each kind of occasion."""

    def __init__(self) -> None:
        self._made: set[Remarked] = set()
        self._quiet_until = 0  # a turn

    def added_to(self, events: list[Event]) -> list[Event]:
        """Return the events of one move, with a remark among them if one is due."""
        for number, event in enumerate(events):
            for game, first in _remarks_on(event):
                remark = replace(first, is_second=first in self._made)
                is_due = game.turn >= self._quiet_until or remark.occasion in _ALWAYS_SAID
                if is_due and remark not in self._made:
                    self._made.add(remark)
                    if remark.occasion != "hello":
                        self._quiet_until = game.turn + _QUIET_TURNS * len(game.cards)
                    return [*events[: number + 1], remark, *events[number + 1 :]]
        return events


def last_word(game: Game) -> Remarked | None:
    """Return the closing remark of the best computer, if it had a person to play against."""
    seats, totals = game.setup.seats, game.totals
    people = [total for seat, total in zip(seats, totals, strict=True) if not seat.level]
    rivals = [(total, seat.level) for seat, total in zip(seats, totals, strict=True) if seat.level]
    if not (people and rivals):
        return None
    total, level = max(rivals)
    return Remarked(
        level, "tie" if total == max(people) else "won" if total > max(people) else "lost"
    )


def _remarks_on(event: Event) -> Iterator[tuple[Game, Remarked]]:
    match event:
        case TurnBegan(game) if game.seat.level and not game.turn and len(game.sheets) > 1:
            yield game, Remarked(game.seat.level, "hello")
        case Scored(game, score, points, next_turn) if not next_turn.over:
            if is_wasted(game, score, points):
                yield from _on_deed(game, "zero")
            elif game.rules.box(score.box) in FIVE_ALIKE_BOXES:
                yield from _on_deed(game, "five")
            elif score.box in _GREAT_HANDS:
                yield from _on_deed(game, "hand")
        case BonusEarned(game):
            yield from _on_deed(game, "bonus")
        case TookLead(game, passed) if game.turn > _OPENING_TURNS:
            if game.seat.level:
                yield game, Remarked(game.seat.level, "leads")
            elif level := game.setup.seats[passed].level:
                yield game, Remarked(level, "passed")


def _on_deed(game: Game, deed: str) -> Iterator[tuple[Game, Remarked]]:
    """Yield who might remark on a deed: the computer that did it, or any if a person did."""
    if game.seat.level:
        yield game, Remarked(game.seat.level, f"my-{deed}")
    else:
        for seat in game.setup.seats:
            if seat.level:
                yield game, Remarked(seat.level, f"your-{deed}")
