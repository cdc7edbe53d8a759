"""The scenes of the title, the selection list and seating."""

from datetime import date
from unittest.mock import patch

from driver import Driver, Starter
from scenes.common import (
    LONGEST,
    Scene,
    finished,
    in_1983,
    in_high_contrast,
    today,
    with_notice,
    with_records,
    with_saved_games,
)
from ti99roll.machine.jobs import Job
from ti99roll.system import calendar


def many_saved_games(start: Starter) -> Driver:
    """With more than a page of them, the latest between four long names."""
    for game in ("triple", "boxed", "yahtzee", "poker", "roll-five", "triple"):
        start(f"--game {game} --players {LONGEST} --seed 1").play_turns(1)
    return start().press("SPACE S")


def seated(players: str, keys: str = "") -> Scene:
    """At the seating of those who played last time."""

    def reach(start: Starter) -> Driver:
        names = players.split(",")
        (start.folder / "settings.toml").write_text(f"players = {names}")
        return start().press(f"SPACE 1 {len(names)} {keys}")

    return reach


def todays_number(start: Starter) -> Driver:
    with patch.object(calendar, "today", return_value=date(1983, 12, 25)):
        return seated("ANN", "DOWN RIGHT")(start)


def with_streak(start: Starter) -> Driver:
    with patch.object(calendar, "today", return_value=date(1983, 12, 25)):
        return today(start).press("ESC")


def rival_getting_ready(start: Starter) -> Driver:
    jobs: list[Job[object]] = []
    seating = start(launch=jobs.append).press("SPACE 1 1 RIGHT ENTER", wait=False)
    jobs[0].progress = 0.6
    return seating.frames(20)


SCENES: dict[str, Scene] = {
    "title": lambda start: start(),
    "title-bouncing": lambda start: start(wait=False).frames(100),
    "selection": lambda start: start().press("SPACE"),
    "selection-continue": with_saved_games,
    "selection-triple": lambda start: start().press("SPACE DOWN DOWN"),
    "selection-poker": lambda start: start().press("SPACE DOWN DOWN DOWN"),
    "selection-streak": with_streak,
    "saved-games": lambda start: with_saved_games(start).press("S"),
    "saved-games-full": many_saved_games,
    "player-count": lambda start: start().press("SPACE 1 DOWN DOWN"),
    "seating": seated("ANN,LUCY,cpu:perfect,BOB", "ENTER"),
    "seating-new": lambda start: start().press("SPACE 1 4 A N N ENTER RIGHT RIGHT ENTER C Y"),
    "seating-mouse": lambda start: start().press("SPACE 1 2 A N N ENTER RIGHT").hover(29, 1),
    "seating-longest": seated(LONGEST, "ENTER"),
    "seating-three": seated("WILHELMINA,cpu:champion,MAXIMILIAN"),
    "seating-number": todays_number,
    "notice-selection": with_notice(lambda start: start().press("SPACE")),
    "seating-rival": (
        lambda start: (
            finished("roll-five", "ANN,cpu:perfect")(start)
            and start().press("SPACE 1 2 A N N ENTER RIGHT RIGHT RIGHT")
        )
    ),
    "known-players": lambda start: with_records(start).press("ESC 1 2 F6"),
    "rival-getting-ready": rival_getting_ready,
    "letter-board": lambda start: start().press("SPACE 1 1 F6 J O").push("DOWN RIGHT"),
}
SCENES |= {
    f"1983-{name}": in_1983(SCENES[name])
    for name in (
        "selection",
        "player-count",
        "seating",
        "saved-games",
        "known-players",
        "letter-board",
    )
}
SCENES |= {
    f"contrast-{name}": in_high_contrast(SCENES[name])
    for name in ("title", "selection", "player-count", "seating-new")
}
