"""Extended BASIC's 28 sprites, which move by themselves. Their dots count from 1."""

from typing import NamedTuple

from ti99roll.basic.effects.clock import Clock
from ti99roll.basic.effects.display import NAME_OF_CODE, Display
from ti99roll.basic.values import whole
from ti99roll.machine.chips.vdp import COLLISION, Vdp

_SPRITES = 28
_PARKED_ROW = 194
_PARTS = 16  # of a dot. A speed is so many of them in a frame
_LAP, _ROWS_IN_A_LAP = 256 * _PARTS, 224 * _PARTS  # a sprite jumps 32 rows that are out of sight
_EFFORT_OF_A_PICTURE = 200


class _Sprite(NamedTuple):
    """As it was at a frame. Where it is now follows from that, so looking changes nothing."""

    y: int = (_PARKED_ROW - 2) * _PARTS  # as the chip counts
    x: int = 0
    name: int = 0
    colour: int = 0
    down: int = 0
    across: int = 0
    frame: int = 0

    def at(self, frame: int) -> "_Sprite":
        y, frames = self.y, frame - self.frame
        if self.down and frames:
            top = (225 if self.down > 0 else 224) * _PARTS
            y = (((y - top) % _LAP + self.down * frames) % _ROWS_IN_A_LAP + top) % _LAP
        x = (self.x + self.across * frames) % _LAP
        return _Sprite(y, x, self.name, self.colour, self.down, self.across, frame)

    @property
    def corner(self) -> tuple[int, int]:
        return (self.y // _PARTS + 1) % 256 + 1, self.x // _PARTS + 1


class Sprites:
    def __init__(self, display: Display, clock: Clock) -> None:
        self._display, self._clock = display, clock
        self._sprites: dict[int, _Sprite] = {}
        self.size = 0  # the two bits of register 1
        self._scratch = Vdp()

    def sprite(
        self, number: float, code: float, colour: float, row: float, column: float, *speeds: float
    ) -> None:
        self.pattern(number, code, "SPRITE")
        self.color(number, colour, "SPRITE")
        self.locate(number, row, column, "SPRITE")
        if speeds:
            self.motion(number, speeds[0], speeds[1], "SPRITE")

    def pattern(self, number: float, code: float, statement: str = "PATTERN") -> None:
        name = NAME_OF_CODE[whole(statement, "the code", code, self._display.shapes)]
        self._change(statement, number, name=name)

    def color(self, number: float, colour: float, statement: str = "COLOR") -> None:
        self._change(statement, number, colour=whole(statement, "the colour", colour, (1, 16)) - 1)

    def locate(self, number: float, row: float, column: float, statement: str = "LOCATE") -> None:
        top, left = _dot(statement, row, column)
        self._change(statement, number, y=(top - 2) % 256 * _PARTS, x=(left - 1) * _PARTS)

    def motion(self, number: float, down: float, across: float, statement: str = "MOTION") -> None:
        speeds = [whole(statement, "a speed", speed, (-128, 127)) for speed in (down, across)]
        self._change(statement, number, down=speeds[0], across=speeds[1])

    def magnify(self, factor: float) -> None:
        self.size = whole("MAGNIFY", "the factor", factor, (1, 4)) - 1

    def delete(self, number: float) -> None:
        self._sprites.pop(_number("DELSPRITE", number), None)

    def delete_all(self) -> None:
        self._sprites.clear()

    def position(self, number: float) -> tuple[int, int]:
        row, column = self._now("POSITION", number).corner
        return (0, 0) if row == _PARKED_ROW else (row, column)

    def distance(self, number: float, *other: float) -> int:
        """To another sprite, or to a row and a column."""
        down, across = self._gap("DISTANCE", number, other)
        return min((down**2 + across**2) % 2**16, 32_767)  # the console adds in 16 bits

    def coinc(self, number: float, *other_and_tolerance: float) -> int:
        *other, tolerance = other_and_tolerance
        most = whole("COINC", "the tolerance", tolerance, (0, 255))
        return -(max(self._gap("COINC", number, tuple(other))) <= most)

    def coinc_all(self) -> int:
        """Only the chip can tell whether lit dots overlap."""
        self._clock.effort_left -= _EFFORT_OF_A_PICTURE
        self._display.show(self._scratch, None, self.attributes(), self.size)
        self._scratch.render()
        return -bool(self._scratch.read_status() & COLLISION)

    def attributes(self) -> bytes:
        """The chip's table, up to the last sprite in use."""
        table, frame = bytearray(), int(self._clock.now)
        for number in range(1, max(self._sprites, default=0) + 1):
            sprite = self._sprites.get(number, _Sprite()).at(frame)
            table.extend((sprite.y // _PARTS, sprite.x // _PARTS, sprite.name, sprite.colour))
        return bytes(table)

    def _now(self, statement: str, number: float) -> _Sprite:
        return self._sprites.get(_number(statement, number), _Sprite()).at(int(self._clock.now))

    def _change(self, statement: str, number: float, **changes: int) -> None:
        self._sprites[_number(statement, number)] = self._now(statement, number)._replace(**changes)

    def _gap(self, statement: str, number: float, other: tuple[float, ...]) -> tuple[int, int]:
        row, column = self._now(statement, number).corner
        is_sprite = len(other) == 1
        top, left = self._now(statement, *other).corner if is_sprite else _dot(statement, *other)
        return abs(row - top), abs(column - left)


def _number(statement: str, number: float) -> int:
    return whole(statement, "the sprite", number, (1, _SPRITES))


def _dot(statement: str, row: float, column: float) -> tuple[int, int]:
    top = whole(statement, "the row", row, (1, 256))
    return top, whole(statement, "the column", column, (1, 256))
