"""`ti99roll records`: finished games, best first, and each player's career."""

import json
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from ti99roll.coach.advice import Coach
from ti99roll.coach.review import mistakes_by_seat
from ti99roll.commands.terminal import progress_bar, warn
from ti99roll.rules.records import Career, Result
from ti99roll.rules.variants import GAMES, Rules
from ti99roll.storage.folders import Folders
from ti99roll.storage.library import Library


def main(options: Namespace) -> None:
    folders = Folders.inside(options.data_dir)
    with closing(Library(folders.database, warn)) as library:
        results = library.results()
        if options.json:
            print(json.dumps([result._asdict() for result in results]))
            return
        if not results:
            print("No game has been finished yet.")
        for rules in GAMES.values():
            if of_game := [result for result in results if result.game == rules.id]:
                _catch_up(library, rules, folders.cache, of_game)
                careers = (library.career(rules.id, name) for name in library.names(rules.id))
                _print_game(rules, of_game, list(filter(None, careers)))


def _catch_up(library: Library, rules: Rules, cache: Path, results: list[Result]) -> None:
    """Review the games whose mistakes are not yet known."""
    games = library.unreviewed(rules.id, sum(result.mistakes is None for result in results))
    if games:
        coach, progress = Coach(rules, cache, progress_bar("Solving")), progress_bar("Reviewing")
        for done, saved in enumerate(games, start=1):
            library.save_mistakes(saved, mistakes_by_seat(saved.match, coach))
            progress(done / len(games))


def _print_game(rules: Rules, results: list[Result], careers: list[Career]) -> None:
    print(f"{rules.name}\n\n  total  date        game number  player")
    for result in results:
        mark = " (assisted)" * result.assisted
        print(f"{result.total:7}  {result.date}  {result.seed:11}  {result.name}{mark}")
    print("\n  games  wins   best     mean  Yahtzees  mistakes  player")
    for name, games, wins, best, mean, yahtzees, mistakes, _ in careers:
        lost = "-" if mistakes is None else f"{mistakes:.1f}"
        print(f"{games:7}{wins:6}{best:7}{mean:9.1f}{yahtzees:10}{lost:>10}  {name}")
    print()
