"""`ti99roll advise`: the moves in a position, ranked, for someone playing with real dice."""

import json
from argparse import Namespace
from typing import Any

from ti99roll.commands.solve import require_solvable
from ti99roll.dice.coach.advice import Advice, Choice, Coach
from ti99roll.dice.coach.audit import model_of
from ti99roll.dice.coach.models import reachable_tops
from ti99roll.dice.coach.need import NeedTooLargeError, advise_for_need
from ti99roll.dice.coach.reasons import kept_dice
from ti99roll.dice.rules.boxes import FACE_BOXES, JOKER, POKER_HANDS, YAHTZEE, Box
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import DICE, Hand, format_dice
from ti99roll.dice.rules.moves import Hold
from ti99roll.dice.rules.variants import JOKERS, Rules
from ti99roll.system.folders import Folders
from ti99roll.system.terminal import UsageError, progress_bar

_LINES_SHOWN = 10
_CHANCE_DIGITS = 12  # beyond these, chances differ only by rounding


def main(options: Namespace) -> None:
    rules, dice = options.game, options.dice
    require_solvable(rules)
    try:
        if len(dice) != DICE:
            raise ValueError(f"--dice needs five dice, not {len(dice)}")
        rules.check_dice(dice)
        card = _card(rules, options)
    except ValueError as error:
        raise UsageError(error) from None
    chances = None if options.need is None else _chances(options, card)
    coach = Coach(rules, Folders.inside(options.data_dir).cache, progress_bar("Solving"))
    advice = coach.advise((card,), dice, options.rolls_left)
    ranked = advice.in_order()
    if chances:  # of equal chances, the move with more points to come stays in front
        ranked.sort(key=lambda choice: round(chances.cost(choice), _CHANCE_DIGITS))
    distinct = {_words(choice, dice): choice for choice in ranked}  # equal dice make equal holds
    shown = chances or advice
    if options.json:
        name = "chance" if chances else "expected"
        listed = [
            _json(choice, dice) | {name: shown.values[choice], "cost": shown.cost(choice)}
            for choice in distinct.values()
        ]
        best = {"best": _json(ranked[0], dice), name: shown.values[ranked[0]]}
        print(json.dumps(best | {"options": listed}))
        return
    heading, form = ("chance", "9.2%") if chances else ("to come", "9.2f")
    print(f"{'move':22}{heading:>9}{'cost':>9}")
    for words, choice in list(distinct.items())[:_LINES_SHOWN]:
        print(f"{words:22}{shown.values[choice]:{form}}{shown.cost(choice):{form}}")


def _chances(options: Namespace, card: Card) -> Advice:
    model, progress = model_of(options.game), progress_bar("Working out")
    try:
        return advise_for_need(
            model, card, options.dice, options.rolls_left, options.need, progress
        )
    except NeedTooLargeError as error:
        raise UsageError(error) from None


def _words(choice: Choice, dice: Hand) -> str:
    if isinstance(choice, Hold):
        return f"keep {format_dice(kept_dice(choice, dice)) or 'none'}"
    return choice.words


def _json(choice: Choice, dice: Hand) -> dict[str, Any]:
    if not isinstance(choice, Hold):
        return {"score": choice.box}
    kept = kept_dice(choice, dice)
    suits = {"suits": [die.suit for die in kept]} if dice[0].suit else {}
    return {"keep": [die.face for die in kept], **suits}


def _card(rules: Rules, options: Namespace) -> Card:
    """Make the score card that the options describe."""
    ids = options.open.lower().replace(",", " ").replace("-", "_").split()
    open_boxes = set(rules.boxes if ids == ["all"] else map(rules.box, ids))
    has_jokers = JOKER in rules.boxes
    applies = {"top": not has_jokers, "yahtzee": rules.repeat_points, "jokers": has_jokers}
    for name, is_part_of_game in applies.items():
        if getattr(options, name) and not is_part_of_game:
            raise ValueError(f"--{name} is no part of {rules.name}")
    if has_jokers:
        used = [box for box in POKER_HANDS if box not in open_boxes]
        used += [JOKER] * (JOKERS - (options.jokers or JOKERS))
        return Card.of((box, 0) for box in used)
    if not open_boxes:
        raise ValueError("--open names no box, so the game is over")
    points = dict.fromkeys((box for box in rules.boxes if box not in open_boxes), 0)
    points |= _top_points(options.top or 0, open_boxes)
    points |= _yahtzee_points(options.yahtzee or 0, rules, open_boxes)
    return Card.of(points.items())


def _top_points(top: int, open_boxes: set[Box]) -> dict[Box, int]:
    used = [box for box in FACE_BOXES if box not in open_boxes]
    if top not in reachable_tops([box.face for box in used]):
        names = ", ".join(box.id for box in used) or "none"
        raise ValueError(f"--top {top} is a top score that the used boxes ({names}) cannot make")
    return dict.fromkeys(used[:1], top)  # only the sum matters


def _yahtzee_points(points: int, rules: Rules, open_boxes: set[Box]) -> dict[Box, int]:
    if not points:
        return {}
    if YAHTZEE in open_boxes:
        raise ValueError("--yahtzee gives points to a box that --open says is open")
    if points % rules.repeat_points != YAHTZEE.premium:
        raise ValueError(f"--yahtzee {points} cannot be: the row holds 0, 50, 150, 250 and so on")
    return {YAHTZEE: points}
