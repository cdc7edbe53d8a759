"""The scenes of the title, the selection list and seating."""

from scenes.common import Scene, finished, in_1983, with_notice, with_records, with_saved_games

SCENES: dict[str, Scene] = {
    "title": lambda start: start(),
    "title-bouncing": lambda start: start(wait=False).frames(100),
    "selection": lambda start: start().press("SPACE"),
    "selection-continue": with_saved_games,
    "saved-games": lambda start: with_saved_games(start).press("S"),
    "player-count": lambda start: start().press("SPACE 1"),
    "seating": lambda start: start().press("SPACE 1 4 A N N ENTER RIGHT RIGHT ENTER C Y"),
    "notice-selection": with_notice(lambda start: start().press("SPACE")),
    "seating-rival": (
        lambda start: (
            finished("roll-five", "ANN,cpu:perfect")(start)
            and start().press("SPACE 1 2 A N N ENTER RIGHT RIGHT RIGHT")
        )
    ),
    "known-players": lambda start: with_records(start).press("ESC 1 2 F6"),
    "letter-board": lambda start: start().press("SPACE 1 1 F6 J O").push("DOWN RIGHT"),
}
SCENES |= {
    f"1983-{name}": in_1983(SCENES[name]) for name in ("selection", "player-count", "seating")
}
