"""Read the coach's reasons back from their words, and check that their figures add up."""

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


def faults_of(lesson: Lesson, option: Option) -> Iterator[str]:
    """Check what is said of a move that is not the best."""
    stated = int(found[0]) if (found := re.match(r"\d+", lesson.verdict)) else 0
    words = " / ".join((lesson.speech, lesson.of_best, lesson.of_other, lesson.verdict))
    if stated != round(option.cost):
        yield f"the cost is {option.cost:.2f}: {words}"
    if re.search(r"\d\.\d|-\d", words):
        yield f"a decimal or a minus: {words}"
    is_wide = max(map(len, (lesson.verdict, lesson.of_best, lesson.of_other))) > BOARD_WIDTH
    if is_wide or len(textwrap.wrap(f"BY ESTIMATE, {lesson.speech}", SPEECH_WIDTH)) > 3:
        yield f"too long: {words}"
    if ":" in lesson.of_best:
        gap = _chance(lesson.of_best) - _chance(lesson.of_other)
        if gap * (-1 if lesson.of_best.startswith(_BAD_THINGS) else 1) <= 0:
            yield f"the odds favour the worse move: {words}"
        if abs(option.reason.worth - option.cost) > max(1, option.cost / 4):
            yield f"the odds are worth {option.reason.worth:.1f}: {words}"
        return
    gains = {"NOW": 0, "LATER": 0}
    for points, way, when in re.findall(r"(\d+) (MORE|LESS) (NOW|LATER)", lesson.speech):
        gains[when] = int(points) if way == "MORE" else -int(points)
    best, other = (int(line.split()[1]) for line in (lesson.of_best, lesson.of_other))
    if sum(gains.values()) != stated or gains["NOW"] != best - other:
        yield f"does not add up: {words}"


def _chance(line: str) -> float:
    odds = line.partition(": ")[2]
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
        for options in islice(pages(rules, coach), positions):
            for option in options[1:]:
                lesson = lesson_on(option)
                faults += faults_of(lesson, option)
                kinds["odds" if ":" in lesson.of_best else "points"] += 1
        shares = (f"{kinds[kind] / kinds.total():.0%}" for kind in ("odds", "points"))
        print(f"| {rules.name} | {len(faults)} | {kinds.total()} | {' | '.join(shares)} |")
        all_faults += faults
    raise SystemExit("\n".join(all_faults[:20]) or None)


if __name__ == "__main__":
    main()
