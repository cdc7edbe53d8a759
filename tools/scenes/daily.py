"""The scenes of today's game: its way in, calendar, podium, replay and postcard."""

from datetime import date
from unittest.mock import patch

from driver import Driver, Starter
from scenes.common import LONGEST, Scene, in_1983, played_once
from ti99roll.system import calendar

DAYS_PLAYED = (2, 3, 8, 9, 10, 11, 16, 19, 20, 21)  # of December 1983, before the day on show


def on_the_day(scene: Scene, day: int = 22) -> Scene:
    """Reach a scene on one day of December 1983, which it stays for as long as the scene lasts."""

    def reach(start: Starter) -> Driver:
        start.enter_context(patch.object(calendar, "today", return_value=date(1983, 12, day)))
        return scene(start)

    return reach


def play(start: Starter, names: str, good_turns: int = 13) -> Driver:
    return start(f"--game roll-five --players {names} --seed today").play_turns(good_turns).finish()


@played_once
def play_many_days(start: Starter) -> None:
    for day in (date(1983, 11, 30), *(date(1983, 12, day) for day in DAYS_PLAYED)):
        with patch.object(calendar, "today", return_value=day):
            play(start, "BOB" if day.day == 2 else "LUCY", good_turns=0)


def after_many_days(start: Starter, has_played: bool) -> Driver:
    play_many_days(start)
    if has_played:
        play(start, "LUCY", good_turns=11)
    return start().press("SPACE T")


def racing(start: Starter, turns: int) -> Driver:
    table = start("--game roll-five --players LUCY --seed today").play_turns(turns)
    return table.press("2 4" if turns else "")


def podium(start: Starter) -> Driver:
    return play(start, "LUCY", good_turns=11)


def with_household(start: Starter) -> Driver:
    play(start, "GRAMPS", good_turns=9)
    play(start, "JO", good_turns=4)
    return podium(start)


def longest_names(start: Starter) -> Driver:
    start(f"--game roll-five --players {LONGEST} --seed today").press("F6").play_turns(52)
    return start().press("SPACE T")


def copied(start: Starter) -> Driver:
    driver = podium(start)
    driver.machine.copy_text = lambda text: True
    return driver.press("S")


def watching(start: Starter) -> Driver:
    return podium(start).click_on("TEX").press("SPACE SPACE SPACE")


_SCENES: dict[str, Scene] = {
    "today": lambda start: after_many_days(start, has_played=True),
    "today-unplayed": lambda start: after_many_days(start, has_played=False),
    "today-first": lambda start: start().press("SPACE T"),
    "today-full": longest_names,
    "today-calendar": lambda start: after_many_days(start, has_played=False).press("C"),
    "today-calendar-empty": lambda start: start().press("SPACE T C"),
    "today-race": lambda start: racing(start, turns=8),
    "today-race-first": lambda start: racing(start, turns=0),
    "today-podium": podium,
    "today-podium-household": lambda start: with_household(start).press("RIGHT"),
    "today-podium-full": lambda start: longest_names(start).press("ENTER"),
    "today-replay": watching,
    "today-replay-rolling": lambda start: watching(start).press("SPACE", wait=False).frames(70),
    "today-postcard": copied,
}
SCENES = {name: on_the_day(scene) for name, scene in _SCENES.items()}
SCENES |= {
    f"1983-{name}": in_1983(SCENES[name])
    for name in (
        "today",
        "today-calendar",
        "today-race",
        "today-podium-household",
        "today-replay",
        "today-postcard",
    )
}
