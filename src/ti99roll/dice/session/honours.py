"""The badges and the ladder: what there is to win, and who has won it."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.rules.variants import GAMES, RollFive
from ti99roll.dice.session.today import day_played
from ti99roll.dice.storage.feat_book import FAULTLESS, FeatBook, OldGame
from ti99roll.dice.storage.summaries import FAIR_GAME, Summary
from ti99roll.machine.jobs import Job, Launcher, Progress
from ti99roll.system.calendar import ONE_DAY, Day

_WEEK, _MANY_GAMES = 7, 50
_GAMES_A_JOB = 20  # so few that reading and saving them takes no frame's time


class Badge(NamedTuple):
    """Something worth telling. Its id, in capitals, is its name."""

    id: str
    task: str  # how it is won
    deed: str  # what is said of whoever has won it


# From the easiest to the hardest, and in the order of their pictures in `assets/badges.png`.
BADGES = (
    Badge("top hat", "EARN THE TOP BONUS", "EARNED THE TOP BONUS"),
    Badge("yahtzee!", "SCORE FIVE OF A KIND", "SCORED FIVE OF A KIND"),
    Badge("crown", "WIN A GAME OF FOUR PLAYERS", "WON A GAME OF FOUR PLAYERS"),
    Badge("comeback", "WIN FROM FAR BEHIND", "WON FROM FAR BEHIND"),
    Badge("close call", "WIN BY 3 POINTS OR FEWER", "WON BY 3 POINTS OR FEWER"),
    Badge("explorer", "FINISH ALL FIVE GAMES", "FINISHED ALL FIVE GAMES"),
    Badge("clover", "FILL A CARD WITH NO ZERO", "FILLED A CARD WITH NO ZERO"),
    Badge("rocket", "MAKE 300 ON A YAHTZEE CARD", "MADE 300 ON A YAHTZEE CARD"),
    Badge("lightning", "GET TWO YAHTZEES IN A GAME", "GOT TWO YAHTZEES IN A GAME"),
    Badge("on fire", "PLAY TODAY'S GAME 7 DAYS IN A ROW", "PLAYED 7 DAYS IN A ROW"),
    Badge("jubilee", "FINISH 50 GAMES", "FINISHED 50 GAMES"),
    Badge(FAULTLESS, "PLAY WITHOUT A MISTAKE", "PLAYED WITHOUT A MISTAKE"),
)
HONOURS = (*LEVELS, *(badge.id for badge in BADGES))  # a rival's level stands for beating it


def honours_of(book: FeatBook, name: str, without: int | None = None) -> set[str]:
    """Return the ids of a person's badges, and the levels of the rivals that they have beaten.

    The game whose key is `without` is left out.
    """
    feats, days = book.feats_of(name, without), _days_played(book, name, without)
    over_many_games = {
        "explorer": all(feats[game] for game in GAMES),
        "jubilee": feats[FAIR_GAME] >= _MANY_GAMES,
        "on fire": any(all(day - n * ONE_DAY in days for n in range(_WEEK)) for day in days),
    }
    return {honour for honour in HONOURS if feats[honour] or over_many_games.get(honour)}


def won_in(book: FeatBook, name: str, key: int) -> list[str]:
    """List the honours that a person owes to one game, and that have yet to be celebrated."""
    if new := honours_of(book, name) - book.celebrated(name):
        new -= honours_of(book, name, without=key)
    return [honour for honour in HONOURS if honour in new]


def next_rival(honours: Collection[str]) -> str | None:
    """Return the level of the weakest rival that is yet to be beaten."""
    return next((level for level in LEVELS if level not in honours), None)


def rivals_in_order(feats: FeatBook, name: str) -> tuple[str, ...]:
    """List every level, from a person's next rival round. After them all, the best comes first."""
    first = LEVELS.index(next_rival(+feats.feats_of(name)) or LEVELS[-1])
    return (*LEVELS[first:], *LEVELS[:first])


def _days_played(book: FeatBook, name: str, without: int | None) -> set[Day]:
    """Find the days on which a person played that day's game."""
    games = book.numbered_by_date(RollFive.id, name, without)
    return {day for number, date in games if (day := day_played(number, date))}


def summing_up(feats: FeatBook, launch: Launcher, keys: Sequence[int]) -> Iterator[None]:
    """Give old games their summaries, a few in each job. It yields while a job is at work."""
    for start in range(0, len(keys), _GAMES_A_JOB):
        games = feats.old_games(keys[start : start + _GAMES_A_JOB])
        job = Job("Reading old games", partial(_summaries, games))
        launch(job)
        while (summaries := job.result) is None:
            yield
        if not feats.save(summaries):
            return


def _summaries(games: list[OldGame], progress: Progress) -> dict[OldGame, Summary]:
    return {game: summary for game in games if (summary := game.summary())}
