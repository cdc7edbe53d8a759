"""The scenes of the table, with its questions and notices."""

from scenes.common import (
    GAME_IDS,
    Scene,
    coach_at_work,
    highest,
    in_1983,
    in_high_contrast,
    mid_game,
    with_notice,
    with_records,
)
from ti99roll.machine.jobs import at_once

SCENES: dict[str, Scene] = {
    **{f"{game}-{count}": mid_game(game, count) for game in GAME_IDS for count in (1, 4)},
    "boxed-joker": (
        lambda start: start("--game boxed --dice '44444 44441 44444'").press(
            "E E ENTER X X X ENTER"
        )
    ),
    "triple-pointing": lambda start: mid_game("triple")(start).press("RIGHT RIGHT RIGHT"),
    "roll-five-2": mid_game("roll-five", 2),
    "yahtzee-3": mid_game("yahtzee", 3),
    "poker-before-roll": lambda start: start("--game poker --players ANN,BOB --seed 7"),
    "tumbling": lambda start: mid_game("roll-five")(start).press("SPACE", wait=False).frames(9),
    "refusal": lambda start: mid_game("roll-five")(start).press("SPACE SPACE"),
    "notice": with_notice(mid_game("roll-five", 2)),
    "notice-triple": with_notice(mid_game("triple")),
    "yahtzee-flourish": lambda start: start("--game roll-five --dice 66666", wait=False).frames(56),
    "flourish-with-mouse": lambda start: (
        start("--game roll-five --dice 66666", wait=False).frames(55).hover(1, 12)
    ),
    "computer-turn": (
        lambda start: start(
            "--game roll-five --players cpu:perfect,ANN --seed 7", wait=False
        ).frames(130)
    ),
    "joystick": lambda start: mid_game("roll-five", 2)(start).push("LEFT FIRE"),
    "greeting": (
        lambda start: (
            start("--game roll-five --players ANN,BOB --seed 7")
            .press("ENTER", wait=False)
            .frames(50)
        )
    ),
    "big-score": lambda start: (
        start("--game roll-five --players ANN,cpu:perfect --dice 23456")
        .press("RIGHT X X X X")
        .press("ENTER", wait=False)
        .frames(34)
    ),
    "after-a-rival": lambda start: start(
        "--game roll-five --players cpu:perfect,WILHELMINA --seed 7", is_live=True, launch=at_once
    ),
    "mouse": lambda start: mid_game("roll-five", 2)(start).hover_over("FOURS"),
    "bonus-flourish": (
        lambda start: (
            start("--game roll-five --dice '11123 22213 33312 44412 55512 66612'")
            .press("ENTER " * 5)
            .press("ENTER", wait=False)
            .frames(24)
        )
    ),
    "straight": (
        lambda start: (
            start("--game roll-five --players ANN,cpu:novice --dice '23561 1 4'")
            .press("1 2 3 4 SPACE")
            .press("SPACE", wait=False)
            .frames(70)
        )
    ),
    "full-house": (
        lambda start: start("--game yahtzee --dice 52525").press("ENTER", wait=False).frames(60)
    ),
    "straight-triple": (
        lambda start: start("--game triple --dice 34561").press("ENTER", wait=False).frames(60)
    ),
    "nothing-fits": (
        lambda start: (
            start("--game poker --dice '" + "1H 2S 3C 5D 6H " * 3 + "'")
            .press("ENTER ENTER")
            .press("ENTER", wait=False)
            .frames(50)
        )
    ),
    "new-leader": (
        lambda start: start("--game yahtzee --players ANN,BOB --dice '12346 11146'").press(
            "ENTER F1 F2 F3 F4 F5 ENTER " * 2
        )
    ),
    "last-turn": (
        lambda start: start("--game roll-five --players cpu:regular,ANN --seed 14").play_turns(12)
    ),
    "slip": lambda start: start("--game roll-five --dice 66642", is_live=True).press("X X ENTER"),
    "one-die": (
        lambda start: (
            start("--game roll-five --dice '55553 2 5'")
            .press("1 2 3 4 SPACE")
            .press("SPACE", wait=False)
            .frames(20)
        )
    ),
    "rivals": (
        lambda start: start(
            "--game roll-five --players ANN,cpu:novice,cpu:perfect,cpu:regular --seed 3"
        ).press("2")
    ),
    "highest-triple": highest("triple", "66666", 24, "3 UP"),
    "highest-poker": highest("poker", "6H" * 5, 24, "UP"),
    "high-contrast": in_high_contrast(mid_game("roll-five", 4)),
    "hint": lambda start: mid_game("roll-five", 2)(start).press("0 F6"),
    "hint-keep": lambda start: start("--game roll-five --dice 65512").press("1 F6"),
    "hint-keep-poker": lambda start: start("--game poker --seed 2").press("ENTER F3 F6"),
    "champion": lambda start: start("--game roll-five --players cpu:champion,ANN --seed 7"),
    "tutor": lambda start: start("--game roll-five --dice 23456").press("T SPACE"),
    "practice": lambda start: with_records(start).press("ENTER P 1"),
    "hint-score": lambda start: start("--game triple --dice 23456").press("ENTER F6"),
    "coach-at-work": coach_at_work,
    "leaving": lambda start: mid_game("yahtzee")(start).press("ESC"),
    **{f"1983-{count}": in_1983(mid_game("roll-five", count)) for count in (1, 2, 4)},
    "1983-uk-3": in_1983(mid_game("roll-five", 3), "1983-uk"),
    "1983-appearing": lambda start: start("--game roll-five --edition 1983", wait=False).frames(40),
    "1983-lost-arrow": lambda start: start(
        "--game roll-five --seed 8 --edition 1983 --standard pal --overscan on"
    ),
    "1983-joystick": lambda start: SCENES["1983-2"](start).push("LEFT FIRE"),
    "1983-leaving": lambda start: SCENES["1983-2"](start).press("ESC"),
    "1983-refusal": lambda start: SCENES["1983-1"](start).press("SPACE SPACE"),
}
SCENES |= {f"1983-{name}": in_1983(SCENES[name]) for name in ("notice", "hint-keep")}
