"""Makes each game's coach and the champion when they are first needed, as jobs."""

from pathlib import Path
from typing import TYPE_CHECKING

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.variants import Rules
from ti99roll.machine.jobs import Job, Launcher, Progress

if TYPE_CHECKING:
    from ti99roll.dice.coach.advice import Choice, Coach
    from ti99roll.dice.coach.champion import Champion


class ChampionMoves:
    """Asks the champion for its choices as jobs, since it thinks for longer than a frame."""

    def __init__(self, champion: "Champion", launch: Launcher) -> None:
        self._champion, self._launch = champion, launch
        self._thought: tuple[Game, Job[Choice]] | None = None

    def choice_in(self, game: Game) -> "Choice | None":
        """Return the champion's choice, or None while it is still thinking."""
        if self._thought is None or self._thought[0] != game:
            job = Job("The champion is thinking", lambda _: self._champion.choose(game))
            self._thought = game, job
            self._launch(job)
        return self._thought[1].result


class Coaches:
    """Keeps the job that makes each coach, so that none is made twice."""

    def __init__(self, cache: Path, launch: Launcher) -> None:
        self._cache, self._launch = cache, launch
        self._jobs: dict[Rules, Job[Coach]] = {}
        self._training: tuple[Coach, Job[ChampionMoves]] | None = None  # only one, for it is large

    def job(self, rules: Rules) -> "Job[Coach]":
        def study(progress: Progress) -> "Coach":
            from ti99roll.dice.coach.advice import Coach  # kept out of start-up
            from ti99roll.dice.coach.reasons import every_hand

            coach = Coach(rules, self._cache, progress)
            every_hand(coach.model.space)  # or the first hint would have to work them out
            return coach

        if rules not in self._jobs:
            self._jobs[rules] = Job("The coach is studying", study)
            self._launch(self._jobs[rules])
        return self._jobs[rules]

    def champion_job(self, coach: "Coach") -> Job[ChampionMoves]:
        def train(progress: Progress) -> ChampionMoves:
            from ti99roll.dice.coach.champion import Champion  # kept out of start-up

            return ChampionMoves(Champion(coach, self._cache, progress), self._launch)

        if self._training is None or self._training[0] is not coach:
            self._training = coach, Job("The champion is training", train)
            self._launch(self._training[1])
        return self._training[1]
