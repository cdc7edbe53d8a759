"""`ti99roll records`: finished games, best first, and each player's career."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import mistakes_by_seat
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.session.history import trend_of
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.dice.storage.records import Career, Result
from ti99roll.system.folders import Folders
from ti99roll.system.terminal import UsageError, escape_controls, progress_bar, warn

_CARDS_REVIEWED_UNASKED = 12  # about a second's work


def main(options: Namespace) -> None:
    folders = Folders.inside(options.data_dir)
    database = Database(folders.database, warn)
    with closing(Library(database, warn)) as library:
        book = RecordBook(database)
        if options.review:
            for rules in GAMES.values():
                _catch_up(library, rules, folders.cache)
        results = book.results()
        if database.has_failed and not results:
            raise UsageError(f"cannot read the records in {folders.database}")
        if options.json:
            print(json.dumps([result._asdict() for result in results]))
        elif results:
            _print_records(results, library, book, folders.cache)
        else:
            print("No game has been finished yet.")


def _print_records(results: list[Result], library: Library, book: RecordBook, cache: Path) -> None:
    unreviewed = [result for result in results if result.mistakes is None]
    cards = sum(len(GAMES[r.game].multipliers) for r in unreviewed if r.game in GAMES)
    for rules in GAMES.values():
        if of_game := [result for result in results if result.game == rules.id]:
            _print_results(rules, of_game)
            if cards <= _CARDS_REVIEWED_UNASKED:
                _catch_up(library, rules, cache)
            careers = (book.career(rules.id, name) for name in book.names(rules.id))
            _print_careers([career for career in careers if career])
    if cards > _CARDS_REVIEWED_UNASKED:
        warn(
            f"the mistakes leave out {len(unreviewed)} results that the coach has not reviewed;"
            " `ti99roll records --review` does that"
        )


def _catch_up(library: Library, rules: Rules, cache: Path) -> None:
    """Review the games whose mistakes are not yet known."""
    if not (games := library.unreviewed(rules.id, sys.maxsize)):
        return
    sys.stdout.flush()
    coach, progress = Coach(rules, cache, progress_bar("Solving")), progress_bar("Reviewing")
    for done, listing in enumerate(games, start=1):
        if saved := library.open(listing):
            library.save_mistakes(saved.handle, mistakes_by_seat(saved.match, coach))
        progress(done / len(games))


def _print_results(rules: Rules, results: list[Result]) -> None:
    print(f"{rules.name}\n\n  total  date        game number  player")
    for result in results:
        mark = " (assisted)" if result.assisted else ""
        if result.repeat:
            mark += " (repeat)"
        print(
            escape_controls(
                f"{result.total:7}  {result.date}  {result.seed:11}  {result.name}{mark}"
            )
        )


def _print_careers(careers: list[Career]) -> None:
    print("\n  games  wins   best     mean  Yahtzees  mistakes  player")
    for name, games, wins, best, mean, yahtzees, mistakes, *_ in careers:
        lost = "-" if mistakes is None else f"{mistakes:.1f}"
        print(
            f"{games:7}{wins:6}{best:7}{mean:9.1f}{yahtzees:10}{lost:>10}  {escape_controls(name)}"
        )
    print()
    _print_trends(careers)


def _print_trends(careers: list[Career]) -> None:
    trends = [(career, trend) for career in careers if (trend := trend_of(career.recent_mistakes))]
    if not trends:
        return
    print("  Mistakes in the latest unassisted games\n\n  games  earlier  later  trend      player")
    for career, (earlier, later, verdict) in trends:
        games = len(career.recent_mistakes)
        print(f"{games:7}{earlier:9.1f}{later:7.1f}  {verdict:9}  {escape_controls(career.name)}")
    print()
