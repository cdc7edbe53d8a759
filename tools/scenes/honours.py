"""The scenes of the badges, the ladder and the title's demonstration."""

from unittest.mock import patch

from driver import Driver, Starter
from scenes.common import Scene, in_1983, with_records
from ti99roll.dice.cartridge import host_of
from ti99roll.dice.screens.honours.celebration import Celebration
from ti99roll.machine.machine import Machine

HALF_A_MINUTE = 1798  # frames


def to_the_end(game: Driver) -> Driver:
    """Play as the coach would, and stop as the first celebration comes up, or else at the end."""
    with patch("driver.settle", _settle_until_celebration):
        return game.play_turns(200)


def _settle_until_celebration(machine: Machine) -> None:
    host = host_of(machine.cartridge)
    while machine.busy and not isinstance(host.top, Celebration):
        machine.step()


def celebration(players: str, seed: int, passed: int = 0) -> Scene:
    def reach(start: Starter) -> Driver:
        game = to_the_end(start(f"--game roll-five --players {players} --seed {seed}"))
        return game.frames(360 * passed + 48)

    return reach


def climber(name: str, keys: str) -> Scene:
    """At the results of someone who has beaten Bitsy and Chip, and won a few badges."""

    def reach(start: Starter) -> Driver:
        rivals = "cpu:novice,cpu:regular,cpu:novice"
        return (
            start(f"--game roll-five --players {name},{rivals} --seed 6").play_turns(13).press(keys)
        )

    return reach


SCENES: dict[str, Scene] = {
    "demonstration": lambda start: start(wait=False).frames(HALF_A_MINUTE + 520),
    "badge-won": celebration("LUCY", 6, passed=3),
    "badge-won-long": celebration("WILHELMINA", 6, passed=1),
    "1983-badge-won": celebration("LUCY --edition 1983", 6),
    "ladder-climbed": celebration("ANN,cpu:novice", 3),
    "badges": climber("LUCY", "B UP LEFT LEFT LEFT"),
    "badges-to-win": climber("WILHELMINA", "B LEFT LEFT"),
    "badges-none": lambda start: (
        start("--game roll-five --players ANN,BOB --seed 1").finish().press("B")
    ),
    "ladder": climber("LUCY", "L"),
    "ladder-foot": lambda start: with_records(start).press("ENTER L"),
}
SCENES |= {f"1983-{name}": in_1983(SCENES[name]) for name in ("badges", "ladder")}
