"""BASIC's statements as the methods of `call`, the argument of a program written in Python."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ti99roll.basic.effects.clock import Asking
from ti99roll.basic.effects.effects import Clauses, Effects
from ti99roll.basic.effects.printer import Item, Separator, Tab, lines_using, tab
from ti99roll.basic.errors import TooLargeError, bad_value
from ti99roll.basic.values import LONGEST_TEXT, Value, is_number, rounded, whole_argument

_LONGEST_WAIT = 3600  # seconds

_Result = TypeVar("_Result")


class Call:
    """Makes each statement and then spends its time. A value out of range raises `ValueError`."""

    def __init__(self, effects: Effects, spend: Callable[[float], None]) -> None:
        self._effects, self._spend = effects, spend
        self._display, self._sprites = effects.display, effects.sprites

    def clear(self) -> None:
        """CALL CLEAR: fill the screen with spaces."""
        self._timed(self._effects.clear)

    def screen(self, colour: float) -> None:
        """CALL SCREEN: the colour, 1 to 16, of the border and of all that is transparent."""
        self._timed(self._display.screen, colour)

    def color(self, character_set: float, foreground: float, background: float) -> None:
        """CALL COLOR: set 1 is the codes 32 to 39, and set 16 is 152 to 159."""
        self._timed(self._display.color, character_set, foreground, background)

    def char(self, code: float, pattern: str) -> None:
        """CALL CHAR: redefine a code from 32 to 159, with two hexadecimal digits for each line."""
        self._timed(self._display.char, code, pattern)

    def charpat(self, code: float) -> str:
        """CALL CHARPAT: a code's pattern, as `char` takes it."""
        return self._timed(self._display.charpat, code)

    def charset(self) -> None:
        """CALL CHARSET: the codes up to 95 are the built-in ones again, and all are black."""
        self._timed(self._display.charset)

    def hchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        """CALL HCHAR: put a character at row 1 to 24 and column 1 to 32, and repeat it across."""
        self._wait_out(self._effects.hchar(row, column, code, repetitions))

    def vchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        """CALL VCHAR: likewise, repeating downwards."""
        self._wait_out(self._effects.vchar(row, column, code, repetitions))

    def gchar(self, row: float, column: float) -> int:
        """CALL GCHAR: the code of the character that stands there."""
        return self._timed(self._display.gchar, row, column)

    def print(self, *items: str | float | Tab, end: str = "") -> None:
        """PRINT, with semicolons between the items. `end` is a closing ";", "," or ":"."""
        self._wait_out(self._effects.print(_items("PRINT", items, end)))

    def display_at(
        self,
        row: float,
        column: float,
        *items: str | float | Tab,
        size: float | None = None,
        beep: bool = False,
        end: str = "",
    ) -> None:
        """DISPLAY AT: as `print`, from column 1 to 28 of any row, and with no scrolling."""
        clauses = Clauses((row, column), size, beep)
        self._wait_out(self._effects.display_with(clauses, _items("DISPLAY", items, end)))

    def tab(self, column: float) -> Tab:
        """TAB, as an item for `print`."""
        return tab(column)

    def using(self, image: str, *values: str | float) -> str:
        """USING, as an item for `print`: the values, set into the image's fields of #."""
        return "\n".join(lines_using(_text("USING", image), [_value("USING", v) for v in values]))

    def input(self, prompt: str = "? ", number: bool = False) -> Any:
        """INPUT: text or, with `number`, a number. It asks again until it gets one."""
        effects = self._effects
        (reply,) = self._ask(effects.input(_text("INPUT", prompt), [not number], effects.warn))
        return _for_python(reply)

    def linput(self, prompt: str = "? ") -> str:
        """LINPUT: the line as it is typed, with any commas and quotes."""
        return self._ask(self._effects.linput(_text("LINPUT", prompt)))

    def accept_at(
        self,
        row: float,
        column: float,
        size: float | None = None,
        validate: str | None = None,
        beep: bool = False,
        number: bool = False,
    ) -> Any:
        """ACCEPT AT: a negative size keeps what stands there, and `validate` lists the keys."""
        clauses = Clauses((row, column), size, beep, allowed=validate)
        return _for_python(self._ask(self._effects.accept(clauses, not number, self._effects.warn)))

    def key(self, unit: float = 0) -> tuple[int, int]:
        """CALL KEY: a code or -1, and a status of 1 for a new key, -1 for the same, 0 for none.

        Unit 5 gives the keyboard's codes, 3 gives letters as capitals, and 4 gives the codes of
        TI's Pascal. Unit 0 is whichever of those was used last, or 5 at first. Units 1 and 2 read
        the left and right halves of the keyboard as codes 0 to 19, and the fire button is 18.
        """
        return self._timed(self._effects.keys.key, unit)

    def joyst(self, unit: float = 1) -> tuple[int, int]:
        """CALL JOYST: -4, 0 or 4 across, and the same upwards."""
        return self._timed(self._effects.keys.joyst, unit)

    def sound(self, duration: float, *voices: float) -> None:
        """CALL SOUND: milliseconds, then a frequency and a volume for each voice.

        A positive duration first waits for the last sound to end, and a negative one cuts it off.
        A tone is 110 to 44733 Hz, a noise is -1 to -8, and a volume is 0 (loudest) to 30.
        """
        self._wait_out(self._effects.sounds.sound(duration, *voices))

    def say(self, words: str) -> None:
        """CALL SAY, which spells any word that the vocabulary lacks."""
        self._wait_out(self._effects.sounds.say(_text("SAY", words)))

    def sprite(
        self,
        number: float,
        code: float,
        colour: float,
        row: float,
        column: float,
        down: float | None = None,
        across: float | None = None,
    ) -> None:
        """CALL SPRITE: number 1 to 28, at a dot from 1 to 256. With no speeds it keeps its own."""
        speeds = () if down is None and across is None else (down or 0, across or 0)
        self._timed(self._sprites.sprite, number, code, colour, row, column, *speeds)

    def motion(self, number: float, down: float, across: float) -> None:
        """CALL MOTION: -128 to 127 sixteenths of a dot in each frame."""
        self._timed(self._sprites.motion, number, down, across)

    def locate(self, number: float, row: float, column: float) -> None:
        """CALL LOCATE: put a sprite's top left corner on this dot."""
        self._timed(self._sprites.locate, number, row, column)

    def pattern(self, number: float, code: float) -> None:
        """CALL PATTERN: give a sprite another character."""
        self._timed(self._sprites.pattern, number, code)

    def sprite_color(self, number: float, colour: float) -> None:
        """CALL COLOR, for a sprite."""
        self._timed(self._sprites.color, number, colour)

    def magnify(self, factor: float) -> None:
        """CALL MAGNIFY: 1 is plain, 2 doubled, 3 four characters, and 4 both."""
        self._timed(self._sprites.magnify, factor)

    def delsprite(self, number: float | None = None) -> None:
        """CALL DELSPRITE: remove one, or all."""
        if number is None:
            self._timed(self._sprites.delete_all)
        else:
            self._timed(self._sprites.delete, number)

    def position(self, number: float) -> tuple[int, int]:
        """CALL POSITION: a sprite's row and column."""
        return self._timed(self._sprites.position, number)

    def distance(self, number: float, *other: float) -> int:
        """CALL DISTANCE: its square, to another sprite or to a row and a column."""
        return self._timed(self._sprites.distance, number, *other)

    def coinc(self, *values: float) -> bool:
        """CALL COINC, with the arguments of `distance` and a tolerance. With none it is ALL."""
        return bool(
            self._timed(self._sprites.coinc if values else self._sprites.coinc_all, *values)
        )

    def wait(self, seconds: float) -> None:
        """Let time pass, in place of an empty FOR loop, which takes Python no time."""
        whole_argument("WAIT", "the seconds", seconds, (0, _LONGEST_WAIT))
        self._spend(max(seconds, 0) * 60)

    def _timed(self, effect: Callable[..., _Result], *values: object) -> _Result:
        result = effect(*values)
        self._wait_out(())
        return result

    def _wait_out(self, waits: Iterable[float]) -> None:
        for frames in filter(None, waits):
            self._spend(frames)
        self._spend(self._effects.dialect.pace.scroll)  # here every statement takes as long as that

    def _ask(self, asking: Asking[_Result]) -> _Result:
        answers: list[_Result] = []

        def ask() -> Iterator[float]:
            answers.append((yield from asking))

        self._wait_out(ask())
        return answers[0]


def _items(statement: str, items: Iterable[object], end: str) -> list[Item]:
    """Turn Python's values into PRINT's items. A line feed becomes a colon."""
    if end not in ("", ";", ",", ":"):
        raise bad_value(statement, "the end", end, '";", "," or ":"')
    found: list[Item] = []
    for item in items:
        if isinstance(item, str):
            for number, line in enumerate(item.split("\n")):
                if number:
                    found.append(Separator.COLON)
                if line or not item:
                    found.append(_text(statement, line))
        else:
            found.append(item if isinstance(item, Tab) else _value(statement, item))
    return [*found, Separator(end)] if end else found


def _value(statement: str, item: object) -> Value:
    if isinstance(item, str):
        return _text(statement, item)
    try:
        if is_number(item):
            return rounded(float(item))
    except (TooLargeError, OverflowError):
        pass
    raise bad_value(statement, "an item", item, "text, a number or a tab")


def _text(statement: str, text: str) -> str:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise bad_value(statement, "a line of text", text, f"at most {LONGEST_TEXT} characters")
    if beyond := [character for character in text if ord(character) > 255]:
        raise bad_value(statement, "a character", beyond[0], "one of the codes 0 to 255")
    return text


def _for_python(value: Value) -> str | float:
    return value if isinstance(value, str | int) else float(value)
