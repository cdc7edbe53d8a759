"""The scenes of the records, OPTIONS and help."""

import sqlite3
from contextlib import closing
from datetime import date
from unittest.mock import patch

from driver import Driver, Starter
from scenes import daily, endings, honours, menus, table
from scenes.common import (
    GAME_IDS,
    LONGEST,
    Scene,
    finished,
    help_page,
    in_1983,
    with_records,
)
from ti99roll.dice.screens.help import help_pages
from ti99roll.system import calendar


def full_house(start: Starter, keys: str) -> Driver:
    """Eight people have played on Christmas Day, half of them with the longest names."""
    with patch.object(calendar, "today", return_value=date(1983, 12, 25)):
        for names in ("ANN,BOB,JO,GRANDMA", LONGEST):
            start(f"--game roll-five --players {names} --seed today").play_turns(52)
        return start().press(keys)


def with_triple(start: Starter) -> Driver:
    """Totals of four figures, of which one is a repeat and one had help."""
    for seed, keys in ((1, ""), (1, ""), (2, "ENTER F6")):
        start(f"--game triple --players WILHELMINA --seed {seed}").press(keys).play_turns(
            30
        ).finish()
    return start()


def with_rivals(start: Starter) -> Driver:
    """Games that ended in every way: alone, tied, and won by a person and by a computer."""
    start("--game roll-five --players JO --seed 1").finish()
    start(f"--game roll-five --players {LONGEST} --seed 1 --dice", "12346" * 52).finish()
    start(f"--game roll-five --players {LONGEST} --seed 2").finish()
    start("--game roll-five --players ANN,cpu:novice,cpu:perfect --seed 1").finish()
    start("--game roll-five --players WILHELMINA,cpu:novice --seed 3").play_turns(13)
    with closing(sqlite3.connect(start.folder / "games.sqlite")) as database, database:
        database.execute("UPDATE results SET date = '1983-12-25'")
    return start()


SCENES: dict[str, Scene] = {
    "options": lambda start: start().press("SPACE O").click_on("AMERICAN"),
    "options-british": lambda start: start().press("SPACE O").click_on("BRITISH"),
    "options-more": lambda start: start().press("SPACE O X"),
    "test-card": lambda start: start().press("SPACE O T X"),
    "past-games": lambda start: with_records(start).press("G"),
    "past-games-full": lambda start: with_rivals(start).press("SPACE R G"),
    "hall-of-fame-empty": lambda start: start().press("SPACE R"),
    "hall-of-fame": with_records,
    "hall-of-fame-full": lambda start: full_house(start, "SPACE R"),
    "career-triple": lambda start: with_triple(start).press("SPACE R RIGHT RIGHT ENTER"),
    "career": lambda start: with_records(start).press("ENTER"),
    "ti-keyboard": lambda start: start().press("SPACE F7 K"),
    "ti-keyboard-aid": lambda start: start().press("SPACE F7 K F7"),
    "1983-help": lambda start: table.SCENES["1983-2"](start).press("F7"),
    "1983-help-boxes": lambda start: table.SCENES["1983-2"](start).press("F7 SPACE SPACE"),
}
SCENES |= {
    f"1983-{name}": in_1983(SCENES[name])
    for name in ("hall-of-fame", "career", "past-games", "hall-of-fame-empty")
}

_HELP_FROM = {
    **{game: (lambda start, game=game: start(f"--game {game}")) for game in GAME_IDS},
    "menus": menus.SCENES["selection"],
    "seating": menus.SCENES["seating"],
    "today": daily.SCENES["today-unplayed"],
    "podium": daily.SCENES["today-podium"],
    "options": SCENES["options"],
    "records": SCENES["hall-of-fame-empty"],
    "honours": honours.SCENES["badges-none"],
    "results": finished("roll-five", "ANN"),
    "review": endings.SCENES["review"],
    "reasons": endings.SCENES["hint-reasons"],
    "practice": table.SCENES["practice"],
    "lost-arrow": table.SCENES["1983-lost-arrow"],
}
_seen = []
for _topic, _reach in _HELP_FROM.items():
    for _number, _page in enumerate(help_pages(_topic)):
        if _page not in _seen:
            _seen.append(_page)
            SCENES[f"help-{_topic}-{_number + 1}"] = help_page(_reach, _number)
