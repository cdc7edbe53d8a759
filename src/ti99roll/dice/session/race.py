"""The race of a day's game: the rivals play a person's dice, and keep step with their turns."""

from functools import lru_cache
from typing import NamedTuple

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Move, Score
from ti99roll.dice.rules.setup import LEVELS, Seat, Setup
from ti99roll.dice.session.coaches import Coaches
from ti99roll.dice.session.today import RULES
from ti99roll.machine.jobs import Job, Launcher, Progress


class RivalsGame(NamedTuple):
    """How a rival played a person's dice."""

    match: Match  # in which it sits alone
    totals: list[int]  # after each number of turns, from none


class Rivals:
    """Has the rivals play one seat's dice as a job, so that no screen waits for them."""

    def __init__(self, coaches: Coaches, launch: Launcher, seed: int, seat: int) -> None:
        self._studying, self._launch = coaches.job(RULES), launch
        self._seed, self._seat = seed, seat
        self._playing: Job[dict[str, RivalsGame]] | None = None
        self.games: dict[str, RivalsGame] = {}  # by level; it is empty until all have played
        self.poll()

    def poll(self) -> bool:
        """Keep the work going, and tell whether the games have just come in."""
        if self.games or not (coach := self._studying.result):
            return False

        def play(progress: Progress) -> dict[str, RivalsGame]:
            games = {}
            for level in LEVELS:
                games[level] = _play(coach, level, self._seed, self._seat)
                progress(len(games) / len(LEVELS))
            return games

        if self._playing is None:
            self._playing = Job("The rivals are playing", play)
            self._launch(self._playing)
        self.games = self._playing.result or {}
        return bool(self.games)

    def totals_after(self, turns: int) -> dict[str, int]:
        """Return each level's total after so many turns, or nothing until all have played."""
        return {level: game.totals[turns] for level, game in self.games.items()}

    def beaten_by(self, total: int) -> list[str]:
        return [level for level, game in self.games.items() if total > game.totals[-1]]


@lru_cache(maxsize=4 * len(LEVELS))  # the table, the podium and the next player want the same
def _play(coach: Coach, level: str, seed: int, seat: int) -> RivalsGame:
    """Play a seat's dice at one level. With nobody in view, a champion plays for points."""
    rival = Seat("CPU", level)
    game = Game.start(Setup(RULES, (rival,) * (seat + 1), seed))
    moves: list[Move] = []
    rolled: list[Die] = []
    totals = [0]
    while not game.over:
        if game.player != seat:  # what the other seats do changes none of its dice
            game = game.after(Score(next(iter(game.offers(0)))))
            continue
        rolled += [die for place, die in enumerate(game.dice) if place not in game.held]
        for move in coach.computer_moves(game):
            game = game.after(move)
            moves.append(move)
            if isinstance(move, Score):
                totals.append(game.totals[seat])
    # Only loaded dice can give a player who sits alone the dice of a later seat.
    match = Match.start(Setup(RULES, (rival,), seed, loaded=tuple(rolled)))
    for move in moves:
        match = match.after(move)
    return RivalsGame(match, totals)
