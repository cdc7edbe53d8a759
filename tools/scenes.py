"""A way to reach every screen. The golden frames and the contact sheet are made from these.

Each scene takes `start`, which makes a `Driver` from options. Its data folder lasts the scene.
"""

import functools
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from driver import Driver, Starter
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.help import help_pages
from ti99roll.machine.jobs import Job
from ti99roll.system import calendar

Scene = Callable[[Starter], Driver]

FOUR = "--players GRANDMA,GRANDAD,LUCY,JO"
LONGEST = "WILHELMINA,MAXIMILIAN,BARTHOLOMEW,CHRISTABEL"
GAME_IDS = ("roll-five", "yahtzee", "triple", "poker", "boxed")


def mid_game(game: str, players: int = 1) -> Scene:
    seats = FOUR if players == 4 else "--players " + ",".join(["ANN", "BOB", "CY"][:players])
    turns = players * (14 if game == "triple" else 5) + players // 2
    keys = "2 3 SPACE X X" if GAMES[game].rolls_first else "ENTER F2 F3 ENTER"
    return lambda start: start(f"--game {game} {seats} --seed 8").play_turns(turns).press(keys)


def finished(
    game: str, players: str = "WILHELMINA,cpu:novice,BOB,cpu:perfect", seed: int = 11
) -> Scene:
    return lambda start: start(f"--game {game} --players {players} --seed {seed}").finish()


def highest(game: str, hand: str, turns: int, pointing: str = "") -> Scene:
    """Four of the longest names, with five alike in every turn."""
    options = f"--game {game} --players {LONGEST} --seed 1 --dice {hand * (turns + 1)}"
    turn = pointing if GAMES[game].rolls_first else f"ENTER F1 F2 F3 F4 F5 {pointing}"
    return lambda start: start(options).press(f"{turn} ENTER " * turns + turn).frames(200)


def in_high_contrast(scene: Scene) -> Scene:
    def reach(start: Starter) -> Driver:
        (start.folder / "settings.toml").write_text('contrast = "high"')
        return scene(start)

    return reach


def in_1983(scene: Scene, edition: str = "1983") -> Scene:
    keys = "CTRL+E" if edition == "1983" else "CTRL+E CTRL+E"
    return lambda start: scene(start).press(keys).frames(200)


@functools.cache  # many scenes begin from it
def database_of_five_games(cache: Path) -> bytes:
    with TemporaryDirectory() as folder:
        with Starter(Path(folder), cache) as start:
            for seed, names in enumerate(("ANN,BOB", "ANN,CY", "ANN", "Zoë,ANN", "ANN"), start=1):
                driver = start(f"--game roll-five --players {names} --seed {seed}")
                driver.press("F6" if seed == 3 else "")
                driver.play_turns(13 * names.count(",") + 10).finish()
        file = Path(folder, "games.sqlite")
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE results SET date = '1983-12-25'")
        return file.read_bytes()


def with_records(start: Starter) -> Driver:
    (start.folder / "games.sqlite").write_bytes(database_of_five_games(start.cache))
    return start().press("SPACE R")


def with_saved_games(start: Starter) -> Driver:
    start(f"--game poker {FOUR} --seed 1").play_turns(5)
    start("--game roll-five --players ANN,cpu:novice --seed 2").play_turns(3)
    return start().press("SPACE")


def today(start: Starter, played: bool = True) -> Driver:
    """On the third day of Ann's streak."""
    with patch.object(calendar, "today") as clock:
        for day, names in ((23, ["ANN"]), (24, ["ANN"]), (25, ["Zoë", "BOB", "ANN"])):
            clock.return_value = date(1983, 12, day)
            for name in names if played or day < 25 else ():
                game = start(f"--game roll-five --players {name} --seed today")
                game.play_turns(7 if name == "BOB" else 13)
        return start().press("SPACE T")


def coach_at_work(start: Starter) -> Driver:
    def half_done(job: Job) -> None:
        job.progress = 0.6

    return start("--game roll-five --seed 7", launch=half_done).press("F6", wait=False).frames(20)


def with_notice(scene: Scene) -> Scene:
    def reach(start: Starter) -> Driver:
        driver = scene(start)
        driver.machine.notify("notes.txt is not a BASIC program, screen file or exported game")
        return driver

    return reach


def help_page(reach: Scene, page: int) -> Scene:
    return lambda start: reach(start).press("F7" + " SPACE" * page)


SCENES: dict[str, Scene] = {
    "title": lambda start: start(),
    "title-bouncing": lambda start: start(wait=False).frames(100),
    "selection": lambda start: start().press("SPACE"),
    "selection-continue": with_saved_games,
    "saved-games": lambda start: with_saved_games(start).press("S"),
    "player-count": lambda start: start().press("SPACE 1"),
    "seating": lambda start: start().press("SPACE 1 4 A N N ENTER RIGHT RIGHT ENTER C Y"),
    "options": lambda start: start().press("SPACE O X"),
    **{f"{game}-{count}": mid_game(game, count) for game in GAME_IDS for count in (1, 4)},
    "boxed-joker": lambda start: start("--game boxed --dice '44444 44441 44444'").press(
        "E E ENTER X X X ENTER"
    ),
    "roll-five-2": mid_game("roll-five", 2),
    "yahtzee-3": mid_game("yahtzee", 3),
    "poker-before-roll": lambda start: start("--game poker --players ANN,BOB --seed 7"),
    "tumbling": lambda start: mid_game("roll-five")(start).press("SPACE", wait=False).frames(9),
    "refusal": lambda start: mid_game("roll-five")(start).press("SPACE SPACE"),
    "notice": with_notice(mid_game("roll-five", 2)),
    "notice-triple": with_notice(mid_game("triple")),
    "notice-selection": with_notice(lambda start: start().press("SPACE")),
    "yahtzee-flourish": lambda start: start("--game roll-five --dice 66666", wait=False).frames(56),
    "computer-turn": lambda start: start(
        "--game roll-five --players cpu:perfect,ANN --seed 7", wait=False
    ).frames(130),
    "joystick": lambda start: mid_game("roll-five", 2)(start).push("UP FIRE"),
    "greeting": lambda start: (
        start("--game roll-five --players ANN,cpu:regular --seed 7")
        .press("ENTER", wait=False)
        .frames(50)
    ),
    "bonus-flourish": lambda start: (
        start("--game roll-five --dice '11123 22213 33312 44412 55512 66612'")
        .press("ENTER " * 5)
        .press("ENTER", wait=False)
        .frames(24)
    ),
    "straight": lambda start: (
        start("--game roll-five --players ANN,cpu:novice --dice '23561 1 4'")
        .press("1 2 3 4 SPACE")
        .press("SPACE", wait=False)
        .frames(70)
    ),
    "full-house": lambda start: (
        start("--game yahtzee --dice 52525").press("ENTER", wait=False).frames(60)
    ),
    "straight-triple": lambda start: (
        start("--game triple --dice 34561").press("ENTER", wait=False).frames(60)
    ),
    "nothing-fits": lambda start: (
        start("--game poker --dice '" + "1H 2S 3C 5D 6H " * 3 + "'")
        .press("ENTER ENTER")
        .press("ENTER", wait=False)
        .frames(50)
    ),
    "new-leader": lambda start: start(
        "--game yahtzee --players ANN,BOB --dice '12346 11146'"
    ).press("ENTER F1 F2 F3 F4 F5 ENTER " * 2),
    "last-turn": lambda start: start(
        "--game roll-five --players cpu:regular,ANN --seed 14"
    ).play_turns(12),
    "slip": lambda start: start("--game roll-five --dice 66642", is_live=True).press("ENTER"),
    "seating-rival": lambda start: (
        finished("roll-five", "ANN,cpu:perfect")(start)
        and start().press("SPACE 1 2 A N N ENTER RIGHT RIGHT RIGHT")
    ),
    "today": today,
    "today-unplayed": lambda start: today(start, played=False),
    "results-duel": lambda start: [
        finished("roll-five", "ANN,cpu:novice", seed)(start) for seed in (1, 2)
    ][-1],
    "one-die": lambda start: (
        start("--game roll-five --dice '55553 2 5'")
        .press("1 2 3 4 SPACE")
        .press("SPACE", wait=False)
        .frames(20)
    ),
    "rivals": lambda start: start(
        "--game roll-five --players ANN,cpu:novice,cpu:perfect,cpu:regular --seed 3"
    ).press("2"),
    "results-won": lambda start: start(
        "--game roll-five --players ANN,cpu:novice --seed 3"
    ).play_turns(13),
    "results-counting": lambda start: (
        start("--game roll-five --players ANN,cpu:novice --seed 3")
        .play_turns(12)
        .press("X ENTER DOWN", wait=False)
        .frames(70)
    ),
    "results-close": lambda start: (
        start("--game roll-five --players ANN,BOB,CY --seed 1 --dice " + "12346" * 38 + "12356")
        .press("ENTER " * 38)
        .press("ENTER", wait=False)
        .frames(130)
    ),
    "cards-4": lambda start: mid_game("roll-five", 4)(start).press("C"),
    "cards-triple": lambda start: mid_game("triple", 4)(start).press("C RIGHT"),
    "cards-poker": lambda start: mid_game("poker", 2)(start).press("C"),
    "highest-triple": highest("triple", "66666", 24, "3 UP"),
    "highest-poker": highest("poker", "6H" * 5, 24, "UP"),
    "highest-cards": lambda start: highest("poker", "6H" * 5, 24, "UP")(start).press("C"),
    "high-contrast": in_high_contrast(mid_game("roll-five", 4)),
    "known-players": lambda start: with_records(start).press("ESC 1 2 F6"),
    "letter-board": lambda start: start().press("SPACE 1 1 F6 J O").push("DOWN RIGHT"),
    "past-games": lambda start: with_records(start).press("G"),
    "results-alone": finished("roll-five", "ANN"),
    "results-triumph": finished("roll-five", "cpu:perfect", seed=3),
    "results-rivals": lambda start: with_records(start).press("G 5"),
    "hint-keep": lambda start: start("--game roll-five --dice 65512").press("1 F6"),
    "hint-keep-poker": lambda start: start("--game poker --seed 2").press("ENTER F3 F6"),
    "hint-reasons": lambda start: SCENES["roll-five-1"](start).press("F6 W"),
    "hint-reasons-triple": lambda start: SCENES["triple-1"](start).press("F6 W"),
    "champion": lambda start: start("--game roll-five --players cpu:champion,ANN --seed 7"),
    "tutor": lambda start: start("--game roll-five --dice 23456").press("T SPACE"),
    "practice": lambda start: with_records(start).press("ENTER P 1"),
    "practice-answer": lambda start: with_records(start).press("ENTER P ENTER"),
    "hint-score": lambda start: start("--game triple --dice 23456").press("ENTER F6"),
    "coach-at-work": coach_at_work,
    "leaving": lambda start: mid_game("yahtzee")(start).press("ESC"),
    "results": finished("roll-five"),
    "results-tie": lambda start: start(
        "--game roll-five --players ANN,BOB --seed 1 --dice " + "12346" * 26
    ).finish(),
    "final-card": lambda start: finished("yahtzee")(start).press("C"),
    "review": lambda start: start("--game roll-five --seed 3").play_turns(9).finish().press("R"),
    "review-mistake": lambda start: finished("poker", "ANN")(start).press("R SPACE"),
    "review-triple": lambda start: finished("triple", "ANN,cpu:regular")(start).press("R DOWN"),
    "hall-of-fame-empty": lambda start: start().press("SPACE R"),
    "hall-of-fame": with_records,
    "career": lambda start: with_records(start).press("ENTER"),
}
SCENES |= {
    "ti-keyboard": lambda start: start().press("SPACE F7 K"),
    "ti-keyboard-aid": lambda start: start().press("SPACE F7 K F7"),
    **{f"1983-{count}": in_1983(mid_game("roll-five", count)) for count in (1, 2, 4)},
    "1983-uk-3": in_1983(mid_game("roll-five", 3), "1983-uk"),
    "1983-appearing": lambda start: start("--game roll-five --edition 1983", wait=False).frames(40),
    **{
        f"1983-{scene}": in_1983(SCENES[scene])
        for scene in (
            "notice",
            "hint-keep",
            "today",
            "results-duel",
            "hint-reasons",
            "cards-4",
            "results",
            "results-triumph",
            "selection",
            "player-count",
            "seating",
            "hall-of-fame",
            "career",
            "review",
            "practice-answer",
        )
    },
    "1983-lost-arrow": lambda start: start(
        "--game roll-five --seed 8 --edition 1983 --standard pal --overscan on"
    ),
    "1983-joystick": lambda start: SCENES["1983-2"](start).push("LEFT FIRE"),
    "1983-help": lambda start: SCENES["1983-2"](start).press("F7"),
    "1983-help-boxes": lambda start: SCENES["1983-2"](start).press("F7 SPACE SPACE"),
    "1983-leaving": lambda start: SCENES["1983-2"](start).press("ESC"),
    "1983-refusal": lambda start: SCENES["1983-1"](start).press("SPACE SPACE"),
}

_HELP_FROM = {
    **{game: (lambda start, game=game: start(f"--game {game}")) for game in GAME_IDS},
    "menus": SCENES["selection"],
    "seating": SCENES["seating"],
    "today": SCENES["today-unplayed"],
    "options": SCENES["options"],
    "records": SCENES["hall-of-fame-empty"],
    "results": finished("roll-five", "ANN"),
    "review": SCENES["review"],
    "reasons": SCENES["hint-reasons"],
    "practice": SCENES["practice"],
    "lost-arrow": SCENES["1983-lost-arrow"],
}
_seen = []
for _topic, _reach in _HELP_FROM.items():
    for _number, _page in enumerate(help_pages(_topic)):
        if _page not in _seen:
            _seen.append(_page)
            SCENES[f"help-{_topic}-{_number + 1}"] = help_page(_reach, _number)
