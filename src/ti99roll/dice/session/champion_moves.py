"""The champion thinks for longer than a frame, so each of its choices is a job."""

from typing import TYPE_CHECKING

from ti99roll.dice.rules.game import Game
from ti99roll.machine.jobs import Job, Launcher

if TYPE_CHECKING:
    from ti99roll.dice.coach.advice import Choice
    from ti99roll.dice.coach.winning.champion import Champion


class ChampionMoves:
    def __init__(self, champion: "Champion", launch: Launcher) -> None:
        self._champion, self._launch = champion, launch
        self._thought: tuple[Game, Job[Choice]] | None = None

    def choice_in(self, game: Game) -> "Choice | None":
        """None until it has made up its mind."""
        if self._thought is None or self._thought[0] != game:
            job = Job("The champion is thinking", lambda _: self._champion.choose(game))
            self._thought = game, job
            self._launch(job)
        return self._thought[1].result
