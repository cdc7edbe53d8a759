"""Finds a person's costliest mistakes in their past games, so that they can be tried again."""

from contextlib import suppress

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Decision, review
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.machine.jobs import Progress

GAMES_SEARCHED, QUESTIONS = 30, 10


def costliest_mistakes(
    games: list[tuple[str, int]], coach: Coach, progress: Progress
) -> list[Decision]:
    """Each game is a stored document and the person's seat in it."""
    decisions: list[Decision] = []
    for done, (document, seat) in enumerate(games, start=1):
        with suppress(ValueError):  # a game that the rules refuse has nothing to teach
            decisions += review(parse_match(document), coach)[seat].mistakes_by_cost
        progress(done / len(games))
    return sorted(decisions, key=lambda decision: -decision.cost)[:QUESTIONS]
