"""The console's 48 keys, their matrix, and the codes that CALL KEY gives in unit 5."""

from enum import IntEnum, StrEnum

FCTN, SHIFT, CTRL, SPACE, ENTER = "FCTN", "SHIFT", "CTRL", " ", "\r"
ALPHA_LOCK = "ALPHA LOCK"
BACKSPACE = "BACKSPACE"  # no switch of the TI's. It tells an editor how FCTN S was typed

# Six columns of eight rows. The two SHIFT keys share a crossing, and ALPHA LOCK has its own line.
_MATRIX = (
    ("=", SPACE, ENTER, None, FCTN, SHIFT, CTRL, None),
    *map(tuple, (".LO92SWX", ",KI83DEC", "MJU74FRV", "NHY65GTB", "/;P01AQZ")),
)
_KEYS = [key for column in _MATRIX for key in column if key and len(key) == 1]


class Key(IntEnum):
    """The codes that have names, most of them from the strip above the number keys."""

    AID = 1
    CLEAR = 2
    DEL = 3
    INS = 4
    QUIT = 5
    REDO = 6
    ERASE = 7
    LEFT = 8
    RIGHT = 9
    DOWN = 10
    UP = 11
    PROCD = 12
    ENTER = 13
    BEGIN = 14
    BACK = 15
    SPACE = 32


class Stick(StrEnum):
    """The joystick's five switches."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    FIRE = "fire"


JOYSTICKS = (1, 2)

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SHIFTED = dict(zip("1234567890=/;,.", b"!@#$%^&*()+-:<>", strict=True))
_WITH_FCTN = {
    **dict(zip("12345", (Key.DEL, Key.INS, Key.ERASE, Key.CLEAR, Key.BEGIN), strict=True)),
    **dict(zip("6789=", (Key.PROCD, Key.AID, Key.REDO, Key.BACK, Key.QUIT), strict=True)),
    **dict(zip("ESDX", (Key.UP, Key.LEFT, Key.RIGHT, Key.DOWN), strict=True)),
    **dict(zip("WRTUIOPAFGZC", b"~[]_?'\"|{}\\`", strict=True)),
    **dict(zip("0;BHJKLMNQY", range(188, 199), strict=True)),
    **{"V": 127, ",": 184, ".": 185, "/": 186},
}
_WITH_CTRL = {
    **dict(zip(f",{_LETTERS}.;=89", range(128, 160), strict=True)),
    **dict(zip("01234567", range(176, 184), strict=True)),
    "/": 187,
}

Chord = frozenset[str]


class Switches:
    """The present state of the keyboard, the joystick and the mouse."""

    struck: Chord = frozenset()  # by the last stroke
    held: Chord = frozenset()
    held_names: frozenset[str] = frozenset()  # of the PC's keys that hold them
    pushed_stick = 1  # the joystick that was pushed last
    mouse = (0, 0)  # the dot that it was last over
    may_double_click = True  # as a hand can, and a script cannot
    is_by_hand = False  # a person plays, who does not wait until a key is asked for

    def __init__(self) -> None:
        self.sticks: dict[int, frozenset[Stick]] = dict.fromkeys(JOYSTICKS, frozenset())


def scanned_key(down: Chord) -> str | None:
    """Of two keys that are down, the higher column wins, then the higher row."""
    return next((key for key in reversed(_KEYS) if key in down), None)


def scan(down: Chord) -> int | None:
    """The code for the keys that are down."""
    if not (key := scanned_key(down)):
        return None
    if key in (SPACE, ENTER):
        return ord(key)
    if CTRL in down:
        return _WITH_CTRL[key]
    if FCTN in down:
        return _WITH_FCTN[key]
    if SHIFT in down:
        return _SHIFTED.get(key, ord(key))
    return ord(key if ALPHA_LOCK in down else key.lower())


def _simplest_chords() -> dict[int, Chord]:
    chords = [frozenset({key, *held}) for held in ([CTRL], [FCTN], [SHIFT], []) for key in _KEYS]
    return {scan(chord) or 0: chord for chord in chords}


CHORD_OF_CODE = _simplest_chords()
