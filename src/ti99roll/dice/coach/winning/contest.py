"""Many games between computers side by side, with the dice that they would have on screen."""

from collections.abc import Sequence

import numpy as np

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.levels import PERFECT, Level
from ti99roll.dice.coach.solitaire import Solitaires, batch_size
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.turn import Plan, Turn, best_slots
from ti99roll.dice.coach.winning.champion import Champion, Standing

Player = Level | Champion


def final_totals(coach: Coach, players: Sequence[Player], seeds: Ints) -> Ints:
    """A row for each seat, and a column for each game."""
    seats = [Solitaires(coach.model, seeds, seat) for seat in range(len(players))]
    while any(seat.playing.size for seat in seats):
        for player, seat in zip(players, seats, strict=True):
            if seat.playing.size:
                plan = _plan(coach, player, seat, [rival for rival in seats if rival is not seat])
                dice = seat.roll_out(plan, player if isinstance(player, Level) else PERFECT)
                seat.score(plan, dice, best_slots(plan.score_values(dice)))
    return np.array([seat.totals for seat in seats])


def _plan(coach: Coach, player: Player, own: Solitaires, rivals: list[Solitaires]) -> Plan:
    if isinstance(player, Level):
        return Turn(coach.model, own.positions, player.view_of(coach.future))
    games = own.playing
    standings = [Standing(seat.codes[:, games], seat.totals[games]) for seat in (own, *rivals)]
    return player.plan(standings[0], standings[1:])


def duels(coach: Coach, player: Player, rival: Player, seeds: Ints, progress: Progress) -> Ints:
    """The player's totals and the rival's. The player goes first in games 0, 2, 4 and so on."""
    totals = np.zeros((2, len(seeds)), np.int64)
    stride = 2 * batch_size(coach.model)
    for start in range(0, len(seeds), stride):
        first, second = (slice(start + seat, start + stride, 2) for seat in range(2))
        totals[:, first] = final_totals(coach, (player, rival), seeds[first])
        totals[::-1, second] = final_totals(coach, (rival, player), seeds[second])
        progress(min(1, (start + stride) / len(seeds)))
    return totals


def win_shares(totals: Ints) -> Values:
    """The first row's part in the win of each game, which equal totals share."""
    is_winner = totals == totals.max(axis=0)
    shares: Values = is_winner[0] / is_winner.sum(axis=0)
    return shares
