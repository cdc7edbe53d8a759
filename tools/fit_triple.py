"""Fit the weights of the Triple Yahtzee estimate by self-play.

Each round plays a batch of games with the present weights. A position's target is its exact
expectation over one turn, plus part of the next position's error: temporal-difference learning
with the luck of the dice taken out. Training uses game numbers above 999,999,999, which no
player and no simulation can meet.
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from ti99roll.dice.coach.advice import PERFECT
from ti99roll.dice.coach.audit import model_of
from ti99roll.dice.coach.simulation import Solitaires
from ti99roll.dice.coach.solver import solve
from ti99roll.dice.coach.triple import (
    POINTS_A_UNIT,
    UPPER_CODES,
    WEIGHTS_FILE,
    Floats,
    TripleEstimate,
    card_features,
)
from ti99roll.dice.coach.turn import Turn
from ti99roll.dice.rules.dice import MAX_SEED
from ti99roll.dice.rules.variants import GAMES

FIRST_LAYER, SECOND_LAYER = 160, 32
GAMES_A_ROUND, ROUNDS_REMEMBERED = 400, 12
STEPS_A_ROUND, POSITIONS_A_STEP = 240, 256
ERROR_CARRIED_BACK = 0.6
EXPLORATION = 2.5  # points of noise on the choice of box, so that near misses are learnt too
LEARNING_RATE = 1.5e-3

Weights = dict[str, Floats]


def random_weights(inputs: int, random: np.random.Generator) -> Weights:
    weights = {
        "first": random.normal(0, 0.1, (inputs, FIRST_LAYER)),
        "first_bias": np.zeros(FIRST_LAYER),
        "second": random.normal(0, FIRST_LAYER**-0.5, (FIRST_LAYER, SECOND_LAYER)),
        "second_bias": np.full(SECOND_LAYER, 0.1),
        "last": random.normal(0, 0.05, SECOND_LAYER),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def self_play(
    games: Solitaires, estimate: TripleEstimate, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The positions met, and the output that the network should have for each."""
    turns = []
    while games.playing.size:
        turn = Turn(model_of(GAMES["triple"]), games.positions, estimate)
        turns.append((games.playing, games.positions, turn.expected))
        dice = games.roll_out(turn, PERFECT)
        values = turn.score_values(dice)
        games.score(turn, dice, (values + random.gumbel(0, EXPLORATION, values.shape)).argmax(1))
    errors, positions, targets = np.zeros(GAMES_A_ROUND), [], []
    for playing, cards, expected in reversed(turns):
        target = expected + ERROR_CARRIED_BACK * errors[playing]
        errors[playing] = target - estimate(cards)
        positions.append(cards.T)
        targets.append((target - estimate.apart(cards)) / POINTS_A_UNIT)
    return np.concatenate(positions), np.concatenate(targets).astype(np.float32)


def gradients(weights: Weights, inputs: Floats, targets: Floats) -> Weights:
    """Of half the mean squared error."""
    first = np.maximum(inputs @ weights["first"] + weights["first_bias"], 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    errors = (second @ weights["last"] - targets) / len(targets)
    at_second = np.outer(errors, weights["last"]) * (second > 0)
    at_first = at_second @ weights["second"].T * (first > 0)
    return {
        "first": inputs.T @ at_first,
        "first_bias": at_first.sum(axis=0),
        "second": first.T @ at_second,
        "second_bias": at_second.sum(axis=0),
        "last": errors @ second,
    }


class Adam:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.means = {name: np.zeros_like(array) for name, array in weights.items()}
        self.squares = {name: np.full_like(array, 1e-4) for name, array in weights.items()}

    def step(self, slopes: Weights, rate: float) -> None:
        for name, slope in slopes.items():
            slope += np.float32(1e-12)  # keeps idle units clear of slow subnormal numbers
            self.means[name] += 0.1 * (slope - self.means[name])
            self.squares[name] += 0.002 * (slope * slope - self.squares[name])
            self.weights[name] -= rate * self.means[name] / (np.sqrt(self.squares[name]) + 1e-7)


def fit(rounds: int, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    model = model_of(GAMES["triple"])
    table = solve(model_of(GAMES["yahtzee"]), lambda share: None)
    upper, lower = card_features(model, table)
    weights = random_weights(3 * (upper.shape[1] + lower.shape[1]), random)
    optimiser, memory, scores = Adam(weights), deque(maxlen=ROUNDS_REMEMBERED), []
    for done in range(rounds):
        games = Solitaires(model, MAX_SEED + random.integers(1, 2**60, GAMES_A_ROUND))
        memory.append(self_play(games, TripleEstimate(model, table, weights), random))
        positions, targets = map(np.concatenate, zip(*memory, strict=True))
        rate = LEARNING_RATE * (0.005 + (1 - done / rounds) ** 2)
        for picks in random.integers(0, len(targets), (STEPS_A_ROUND, POSITIONS_A_STEP)):
            lowers, uppers = divmod(positions[picks], UPPER_CODES)
            inputs = np.concatenate([upper[uppers], lower[lowers]], axis=2).reshape(len(picks), -1)
            optimiser.step(gradients(weights, inputs, targets[picks]), rate)
        scores.append(games.totals.mean())
        if len(scores) % 25 == 0:
            print(
                f"round {len(scores)}: mean {np.mean(scores[-25:]):.1f} while exploring", flush=True
            )
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1983)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    np.savez_compressed(options.output, **fit(options.rounds, options.seed))
