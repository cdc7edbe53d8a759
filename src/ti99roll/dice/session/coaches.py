"""Each game's coach, sent for on first need."""

from pathlib import Path
from typing import TYPE_CHECKING

from ti99roll.dice.rules.variants import Rules
from ti99roll.machine.jobs import Job, Launcher, Progress

if TYPE_CHECKING:
    from ti99roll.dice.coach.advice import Coach


class Coaches:
    def __init__(self, cache: Path, launch: Launcher) -> None:
        self._cache, self._launch = cache, launch
        self._jobs: dict[Rules, Job[Coach]] = {}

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
