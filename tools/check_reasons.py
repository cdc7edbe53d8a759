"""Read the coach's reasons for many positions, and check that their figures add up."""

import argparse
import random
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ti99roll.dice.coach.advice import Choice, Coach, moves_to
from ti99roll.dice.coach.reasons import Option, ranked
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Roll
from ti99roll.dice.rules.setup import Seat, Setup
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.coach_words import BOARD_WIDTH, SPEECH_WIDTH, Lesson, lesson_on
from ti99roll.system.folders import Folders

_BAD_THINGS = ("A ZERO", "A JOKER")
_ODDS_IN_WORDS = {"NO WAY": 0, "RARE": 0.005, "SURE": 1}


def pages(rules: Rules, coach: Coach) -> Iterator[tuple[Game, list[Option]]]:
    """From games in which every third move is a random one. Half have that move among them."""
    for seed in range(1_000_000):
        chance, game = random.Random(seed), Game.start(Setup(rules, (Seat("ANN"),), seed))
        while not game.over:
            game = game if game.dice else game.after(Roll())
            advice = coach.advise_in(game)
            wild: Choice = chance.choice(list(advice.values))
            yield game, ranked(coach, game, advice, wild if chance.random() < 0.5 else None)
            for move in moves_to(game, wild if chance.random() < 1 / 3 else advice.best):
                game = game.after(move)


def faults_of(lesson: Lesson, option: Option) -> Iterator[str]:
    """Check what is said of a move that is not the best."""
    stated = int(found[0]) if (found := re.match(r"\d+", lesson.verdict)) else 0
    if stated != round(option.cost):
        yield f"the cost is {option.cost:.2f}: {lesson}"
    if re.search(r"\d\.\d|-\d", str(lesson)):
        yield f"a decimal or a minus: {lesson}"
    lines = [lesson.verdict, *(f"{lesson.outcome} {odds}" for odds in lesson.odds or ())]
    if max(map(len, lines)) > BOARD_WIDTH or len(textwrap.wrap(lesson.speech, SPEECH_WIDTH)) > 2:
        yield f"too long: {lesson}"
    if lesson.odds:
        best, other = map(_chance, lesson.odds)
        if (best - other) * (-1 if lesson.outcome in _BAD_THINGS else 1) <= 0:
            yield f"the odds favour the worse move: {lesson}"
        if abs(option.reason.worth - option.cost) > max(1, option.cost / 4):
            yield f"the odds are worth {option.reason.worth:.1f}: {lesson}"
        return
    best, other = lesson.worths
    points_now = round(option.reason.best_now), round(option.reason.now)
    if sum(best) - sum(other) != stated or (best.now, other.now) != points_now:
        yield f"does not add up: {lesson}"


def _chance(odds: str) -> float:
    times, _, tries = odds.partition(" IN ")
    return int(times) / int(tries) if tries else _ODDS_IN_WORDS[odds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000, help="of each game")
    positions, all_faults = parser.parse_args().positions, []
    print("| game | faults | other moves | by odds | by points |")
    print("|---|--:|--:|--:|--:|")
    for rules in GAMES.values():
        coach = Coach(rules, Folders.inside(None).cache, lambda share: None)
        faults, kinds = [], Counter()
        for game, (best, *others) in islice(pages(rules, coach), positions):
            for option in others:
                lesson = lesson_on(game, [best, option])
                faults += faults_of(lesson, option)
                kinds["odds" if lesson.odds else "points"] += 1
        shares = (f"{kinds[kind] / kinds.total():.0%}" for kind in ("odds", "points"))
        print(f"| {rules.name} | {len(faults)} | {kinds.total()} | {' | '.join(shares)} |")
        all_faults += faults
    raise SystemExit("\n".join(all_faults[:20]) or None)


if __name__ == "__main__":
    main()
