"""Describes the game in play, as `run --json` prints it."""

from typing import Any

from ti99roll.dice.cartridge import DiceCartridge, host_of
from ti99roll.dice.coach.review import review
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.table.table import Table

Json = dict[str, Any]


def match_in_play(cartridge: DiceCartridge) -> Match | None:
    table = host_of(cartridge).find(Table)
    return table.session.match if table else None


def share_played(cartridge: DiceCartridge) -> float:
    """Estimate how much of its game the table has shown, by the boxes that are used."""
    table = host_of(cartridge).find(Table)
    if not table:
        return 0
    cards = [card for sheet in table.shown_game.sheets for card in sheet]
    return sum(len(card.rows) for card in cards) / (len(cards) * len(table.game.rules.boxes))


def describe_game(cartridge: DiceCartridge) -> Json:
    state: Json = {
        **{"game": None, "over": False, "winners": [], "player": 0, "card": 0, "pointer": None},
        **{"turn": 0, "rolls": 0, "dice": [], "suits": None, "held": [], "players": []},
    }
    if table := host_of(cartridge).find(Table):
        state |= _describe_table(table)
    return state


def _describe_table(table: Table) -> Json:
    game, match = table.game, table.session.match
    players = [_describe_player(match, seat) for seat in range(len(game.sheets))]
    if game.over and (coach := table.host.services.coaches.job(game.rules).result):
        reviews = review(match, coach)
        for player, seat in zip(players, reviews, strict=True):
            player["review"] = {
                "expected": seat.expected,
                "luck": seat.luck,
                "mistakes": seat.mistakes,
            }
    return {
        "game": game.rules.id,
        "seed": game.setup.seed,
        "assisted": match.assisted,
        "over": game.over,
        "winners": game.winners,
        "player": game.player,
        "card": table.cursor.card,
        "pointer": table.cursor.box,
        "turn": game.turn_number,
        "rolls": game.rolls,
        "dice": [die.face for die in game.dice],
        "suits": [die.suit for die in game.dice] if game.rules.suited else None,
        "held": sorted(place + 1 for place in game.held),
        "players": players,
    }


def _describe_player(match: Match, seat: int) -> Json:
    game = match.game
    cards = zip(game.sheets[seat], game.rules.multipliers, strict=True)
    return {
        "name": game.setup.seats[seat].name,
        "total": game.totals[seat],
        "assisted": match.is_assisted(seat),
        "cards": [_describe_card(game.rules, card, times) for card, times in cards],
    }


def _describe_card(rules: Rules, card: Card, times: int) -> Json:
    boxes = {box.id: card.points(box) * times for box in rules.boxes if card.uses(box)}
    return {"boxes": boxes, "bonus": rules.bonus(card) * times}
