"""Plays a model beside its rules, so that the coach refuses a game which it would get wrong."""

import random
from functools import cache

import numpy as np

from ti99roll.dice.coach.hands import hand_space
from ti99roll.dice.coach.models import (
    BoxModel,
    CardModel,
    JokerModel,
    LivesModel,
    UnmodelledGameError,
)
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.variants import Rules
from ti99roll.machine.jobs import give_way

_GAMES, _MOST_TURNS = 6, 30


@cache
def model_of(rules: Rules) -> CardModel:
    """Choose the model for a game, and check it against the rules in some random games."""
    has_jokers = any(map(rules.joker_order, hand_space(rules.suited).hands))
    model = (LivesModel if rules.last_resort else JokerModel if has_jokers else BoxModel)(rules)
    chance = random.Random(0)
    for _ in range(_GAMES):
        card = Card()
        for _ in range(_MOST_TURNS):
            if not rules.is_full(card):
                give_way()
                card = _audit_turn(model, card, chance)
    return model


def _audit_turn(model: CardModel, card: Card, chance: random.Random) -> Card:
    """Try one hand in every box, and go on with one of the cards that it leads to."""
    rules, code = model.rules, np.array([model.encode(card)])
    # Rare hands are where games have their special rules, so each row's best comes up often.
    examples = model.rows[chance.choice(rules.boxes)].examples
    hand = chance.choice([examples[-1], chance.choice(examples)])
    hand_row = model.space.hand_rows(np.array([[die.kind for die in hand]]))
    outcomes: list[Card] = []
    for box in rules.boxes:
        allowed, gain, next_code = model.score(code, box, model.rows[box].pay_of_hand[hand_row])
        by_model = by_rules = None
        if allowed[0] and not (box is rules.last_resort and outcomes):
            by_model = (gain[0], next_code[0], model.is_full(next_code)[0])
        if after := rules.scored(card, box, hand):
            points = rules.card_total(after) - rules.card_total(card)
            by_rules = (points, model.encode(after), rules.is_full(after))
            outcomes.append(after)
        if by_model != by_rules:
            raise UnmodelledGameError(rules, f"its rule for {box.id} is of an unknown kind")
    return chance.choice(outcomes)
