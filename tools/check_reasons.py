"""Read the coach's reasons back from their words, and hold them against its ranking."""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

from ti99roll.dice.coach.advice import Choice, Coach, moves_to
from ti99roll.dice.coach.reasons import Option, ranked
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Roll
from ti99roll.dice.rules.setup import Seat, Setup
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.coach_words import reason_words
from ti99roll.system.folders import Folders

_REASON = re.compile(r"(.+): ([-+\d.]+)%?(?:, NOT ([-+\d.]+)%?)?")
_BAD_THINGS = ("RISK", "A ZERO", "JOKER")


def pages(rules: Rules, coach: Coach) -> Iterator[list[Option]]:
    """From games in which every third move is a random one. Half have that move among them."""
    for seed in range(1_000_000):
        chance, game = random.Random(seed), Game.start(Setup(rules, (Seat("ANN"),), seed))
        while not game.over:
            game = game if game.dice else game.after(Roll())
            advice = coach.advise_in(game)
            wild: Choice = chance.choice(list(advice.values))
            yield ranked(coach, game, advice, wild if chance.random() < 0.5 else None)
            for move in moves_to(game, wild if chance.random() < 1 / 3 else advice.best):
                game = game.after(move)


def faults_of(options: list[Option]) -> Iterator[str]:
    shown = []
    for option in options:
        words, is_worse = reason_words(option), option.cost >= LEAST_COST
        if len(words) > 28:
            yield f"too long: {words}"
        if found := _REASON.fullmatch(words):
            sign = -1 if found[1].startswith(_BAD_THINGS) else 1
            shown.append((option, sign * float(found[2]), 0.1 if "." in found[2] else 1))
            if is_worse and not (found[3] and sign * float(found[2]) < sign * float(found[3])):
                yield f"a worse move is not shown to be worse: {words}"
        elif is_worse != words.startswith("FEWER"):
            yield f"wrong verdict: {words}"
    for (one, figure, rounding), (other, its_figure, its_rounding) in combinations(shown, 2):
        is_alike = one.reason.outcome == other.reason.outcome and other.cost > one.cost + 1e-6
        if is_alike and its_figure - figure > abs(rounding - its_rounding):
            yield f"against the ranking: {reason_words(one)} over {reason_words(other)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000, help="of each game")
    positions, all_faults = parser.parse_args().positions, []
    print("| game | faults | worse moves | by a chance | by points | with no one reason |")
    print("|---|--:|--:|--:|--:|--:|")
    for rules in GAMES.values():
        coach = Coach(rules, Folders.inside(None).cache, lambda share: None)
        faults, kinds = [], Counter()
        for options in islice(pages(rules, coach), positions):
            faults += faults_of(options)
            for words in (reason_words(each) for each in options if each.cost >= LEAST_COST):
                kinds["chance" if "%" in words else "points" if ":" in words else "none"] += 1
        shares = (f"{kinds[kind] / kinds.total():.0%}" for kind in ("chance", "points", "none"))
        print(f"| {rules.name} | {len(faults)} | {kinds.total()} | {' | '.join(shares)} |")
        all_faults += faults
    raise SystemExit("\n".join(all_faults[:20]) or None)


if __name__ == "__main__":
    main()
