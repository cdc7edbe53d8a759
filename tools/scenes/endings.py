"""The scenes of the results, the cards and the coach's pages."""

from driver import Driver, Starter
from scenes.common import FOUR, LONGEST, Scene, finished, highest, in_1983, mid_game, with_records


def well_played(players: str, seed: int) -> Scene:
    def reach(start: Starter) -> Driver:
        return start(f"--game roll-five --players {players} --seed {seed}").play_turns(52)

    return reach


def straight_let_go(start: Starter) -> Driver:
    """Lucy keeps two fives, and plays the rest of the game well."""
    game = start("--game roll-five --players LUCY --seed 3 --dice 234525")
    return game.press("1 2 3 4 SPACE 1 2 3 5 SPACE").play_turns(13).press("R")


def first_turn_spoilt(game: str, dice: str, keys: str) -> Scene:
    """At the review of a game in which Lucy makes one bad move, and plays the rest well."""

    def reach(start: Starter) -> Driver:
        table = start(f"--game {game} --players LUCY --seed 3 --dice '{dice}'").press(keys)
        return table.play_turns(52).press("R")

    return reach


SCENES: dict[str, Scene] = {
    "results-duel": lambda start: [
        finished("roll-five", "ANN,cpu:novice", seed)(start) for seed in (1, 2)
    ][-1].press("RIGHT"),
    "results-won": (
        lambda start: start("--game roll-five --players ANN,cpu:novice --seed 3").play_turns(13)
    ),
    "results-counting": (
        lambda start: (
            start("--game roll-five --players ANN,cpu:novice --seed 3")
            .play_turns(12)
            .press("X ENTER DOWN", wait=False)
            .frames(70)
        )
    ),
    "results-close": (
        lambda start: (
            start("--game roll-five --players ANN,BOB,CY --seed 1 --dice " + "12346" * 38 + "12356")
            .press("ENTER " * 38)
            .press("ENTER", wait=False)
            .frames(130)
        )
    ),
    "cards-4": lambda start: mid_game("roll-five", 4)(start).press("C"),
    "cards-triple": lambda start: mid_game("triple", 4)(start).press("C RIGHT"),
    "cards-alone": lambda start: mid_game("boxed", 1)(start).press("C"),
    "cards-longest": lambda start: highest("triple", "66666", 24, "3 UP")(start).press("C LEFT"),
    "cards-poker": lambda start: mid_game("poker", 2)(start).press("C"),
    "highest-cards": lambda start: highest("poker", "6H" * 5, 24, "UP")(start).press("C"),
    "results-alone": finished("roll-five", "ANN"),
    "results-triumph": finished("roll-five", "cpu:perfect", seed=3),
    "results-rivals": lambda start: with_records(start).press("G 5"),
    "hint-reasons": lambda start: mid_game("roll-five")(start).press("F6 W"),
    "hint-reasons-triple": lambda start: mid_game("triple")(start).press("F6 W"),
    "practice-answer": lambda start: with_records(start).press("ENTER P ENTER"),
    "results": well_played("LUCY,GRAMPS,cpu:perfect,cpu:novice", 7),
    "results-long-names": finished("triple", LONGEST),
    "results-rival-wins": finished("roll-five"),
    "results-four-tie": (
        lambda start: start(f"--game roll-five {FOUR} --seed 1 --dice " + "12346" * 52).finish()
    ),
    "results-tie": (
        lambda start: start(
            "--game roll-five --players ANN,BOB --seed 1 --dice " + "12346" * 26
        ).finish()
    ),
    "final-card": lambda start: finished("yahtzee")(start).press("C"),
    "review": straight_let_go,
    "review-keep": first_turn_spoilt("roll-five", "6 6 6 2 3", "4 5 SPACE"),
    "review-keep-poker": first_turn_spoilt("poker", "2H 3H 5H 6H 6S", "ENTER 4 5 SPACE"),
    "review-keep-triple": first_turn_spoilt("triple", "5 5 5 5 1", "ENTER F5 SPACE"),
    "review-score": first_turn_spoilt("roll-five", "2 3 4 5 6", "E ENTER"),
    "review-rolls-left": first_turn_spoilt("roll-five", "5 5 5 1 2", "ENTER"),
    "review-luck": lambda start: well_played("LUCY,cpu:novice", 3)(start).press("R DOWN L"),
    "review-mistake": lambda start: finished("poker", "ANN")(start).press("R SPACE"),
    "review-triple": lambda start: finished("triple", "ANN,cpu:regular")(start).press("R DOWN"),
}
SCENES |= {
    f"1983-{name}": in_1983(SCENES[name])
    for name in (
        "results-duel",
        "hint-reasons",
        "cards-4",
        "results",
        "results-triumph",
        "review",
        "review-luck",
        "practice-answer",
    )
}
