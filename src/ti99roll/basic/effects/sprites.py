"""Extended BASIC's 28 sprites, which move by themselves. Their dots count from 1."""

from typing import Any, NamedTuple

from ti99roll.basic.effects.clock import Clock
from ti99roll.basic.effects.display import NAME_OF_CODE, Display
from ti99roll.basic.values import whole_argument
from ti99roll.machine.chips.vdp import COLLISION, Vdp

_SPRITES = 28
_PARKED_ROW = 194
_PARTS = 16  # of a dot. A speed is so many of them in a frame
_LAP = 256 * _PARTS
# A sprite that has speeds never stays on these 32 lines below the picture, but jumps over them.
_FIRST_JUMPED, _JUMP = 193 * _PARTS, 32 * _PARTS
_EFFORT_OF_A_PICTURE = 200


class _Sprite(NamedTuple):
    """A sprite as it was in one frame. Where it is in any later frame follows from that."""

    y: int = (_PARKED_ROW - 2) * _PARTS  # as the chip counts
    x: int = 0
    name: int = 0
    colour: int = 0
    down: int = 0
    across: int = 0
    has_speeds: bool = False
    frame: int = 0

    def at(self, frame: int) -> "_Sprite":
        y, frames = self.y, frame - self.frame
        if not (self.has_speeds and frames):
            return self._replace(frame=frame)
        top = _FIRST_JUMPED + _JUMP  # the line on which it comes back
        if self.down < 0:
            top -= _PARTS
            if _FIRST_JUMPED <= y < top:
                y -= _JUMP
        y = (((y - top) % _LAP + self.down * frames) % (_LAP - _JUMP) + top) % _LAP
        x = (self.x + self.across * frames) % _LAP
        return _Sprite(y, x, self.name, self.colour, self.down, self.across, True, frame)

    @property
    def corner(self) -> tuple[int, int]:
        """The row and column of its top left dot, as BASIC counts them."""
        return (self.y // _PARTS + 1) % 256 + 1, self.x // _PARTS + 1


class Sprites:
    """The sprites, with a method for each CALL that works on them."""

    def __init__(self, display: Display, clock: Clock) -> None:
        self._display, self._clock = display, clock
        self._sprites: dict[int, _Sprite] = {}
        self.size = 0  # the two bits of register 1
        self._scratch = Vdp()
        self._before_jump: dict[int, _Sprite] = {}  # as they were before the last LOCATE
        self._time_of_jump = 0.0
        self.last_to_move = 0  # the console moves no sprite with a higher number
        self._are_stopped = False

    def sprite(
        self, number: float, code: float, colour: float, row: float, column: float, *speeds: float
    ) -> None:
        self.pattern(number, code, "SPRITE")
        self.color(number, colour, "SPRITE")
        self._place("SPRITE", number, row, column)
        if speeds:
            self.motion(number, speeds[0], speeds[1], "SPRITE")

    def pattern(self, number: float, code: float, statement: str = "PATTERN") -> None:
        name = NAME_OF_CODE[
            whole_argument(statement, "the code", code, self._display.redefinable_codes)
        ]
        self._change(statement, number, name=name)

    def color(self, number: float, colour: float, statement: str = "COLOR") -> None:
        self._change(
            statement, number, colour=whole_argument(statement, "the colour", colour, (1, 16)) - 1
        )

    def locate(self, number: float, row: float, column: float) -> None:
        self._before_jump, self._time_of_jump = dict(self._sprites), self._clock.now
        self._place("LOCATE", number, row, column)

    def _place(self, statement: str, number: float, row: float, column: float) -> None:
        top, left = _dot(statement, row, column)
        self._change(statement, number, y=(top - 2) % 256 * _PARTS, x=(left - 1) * _PARTS)

    def motion(self, number: float, down: float, across: float, statement: str = "MOTION") -> None:
        speeds = [
            whole_argument(statement, "a speed", speed, (-128, 127)) for speed in (down, across)
        ]
        self._change(statement, number, down=speeds[0], across=speeds[1], has_speeds=True)
        if (index := _number(statement, number)) > self.last_to_move:
            self.move_only_up_to(index)
        self._charge_for_motion()

    def magnify(self, factor: float) -> None:
        self.size = whole_argument("MAGNIFY", "the factor", factor, (1, 4)) - 1

    def delete(self, number: float) -> None:
        """Park a sprite out of sight and stop it. It keeps its shape and colour."""
        if sprite := self._sprites.get(index := _number("DELSPRITE", number)):
            self._sprites[index] = _Sprite(name=sprite.name, colour=sprite.colour)
            self._charge_for_motion()

    def delete_all(self) -> None:
        self._sprites.clear()
        self.last_to_move = 0
        self._charge_for_motion()

    def move_only_up_to(self, number: int) -> None:
        self._bring_up_to_date()
        self.last_to_move = number

    def stop_all(self, are_stopped: bool) -> None:
        """Hold every sprite where it is, or let them go on at their speeds."""
        self._bring_up_to_date()
        self._are_stopped = are_stopped

    def _bring_up_to_date(self) -> None:
        self._sprites = {number: self._moved(self._sprites, number) for number in self._sprites}

    def _moved(self, sprites: dict[int, _Sprite], number: int) -> _Sprite:
        """One of these sprites, as it is in the present frame."""
        sprite, frame = sprites.get(number, _Sprite()), int(self._clock.now)
        is_held = self._are_stopped or number > self.last_to_move
        return sprite._replace(frame=frame) if is_held else sprite.at(frame)

    def _charge_for_motion(self) -> None:
        """In each frame the console goes through all sprites up to the last one that moves."""
        moving = [number for number, each in self._sprites.items() if each.down or each.across]
        further_sprites = max(moving, default=1) - 1
        self._clock.interrupt_time = further_sprites * self._display.dialect.pace.moving_sprite

    def position(self, number: float) -> tuple[int, int]:
        row, column = self._now("POSITION", number).corner
        return (0, 0) if row == _PARKED_ROW else (row, column)

    def distance(self, number: float, *other: float) -> int:
        """The square of the distance to another sprite, or to a row and a column."""
        down, across = self._gap("DISTANCE", number, other)
        return min((down**2 + across**2) % 2**16, 32_767)  # the console adds in 16 bits

    def coinc(self, number: float, *other_and_tolerance: float) -> int:
        *other, tolerance = other_and_tolerance
        most = whole_argument("COINC", "the tolerance", tolerance, (0, 255))
        return -(max(self._gap("COINC", number, tuple(other))) <= most)

    def coinc_all(self, lag: float = 0) -> int:
        """Ask the video chip whether the lit dots of any two sprites overlap.

        The chip has not yet drawn a LOCATE that was made less than `lag` frames ago.
        """
        is_undrawn = self._clock.now - self._time_of_jump < lag
        attributes = self._attributes_of(self._before_jump if is_undrawn else self._sprites)
        self._clock.effort_left -= _EFFORT_OF_A_PICTURE
        self._display.show(self._scratch, None, attributes, self.size)
        self._scratch.render()
        return -bool(self._scratch.read_status() & COLLISION)

    def attributes(self) -> bytes:
        """The chip's sprite attribute table, up to the last sprite in use."""
        return self._attributes_of(self._sprites)

    def _attributes_of(self, sprites: dict[int, _Sprite]) -> bytes:
        table = bytearray()
        for number in range(1, max(sprites, default=0) + 1):
            sprite = self._moved(sprites, number)
            table.extend((sprite.y // _PARTS, sprite.x // _PARTS, sprite.name, sprite.colour))
        return bytes(table)

    def _now(self, statement: str, number: float) -> _Sprite:
        return self._moved(self._sprites, _number(statement, number))

    def _change(self, statement: str, number: float, **changes: Any) -> None:
        self._sprites[_number(statement, number)] = self._now(statement, number)._replace(**changes)

    def _gap(self, statement: str, number: float, other: tuple[float, ...]) -> tuple[int, int]:
        row, column = self._now(statement, number).corner
        is_sprite = len(other) == 1
        top, left = self._now(statement, *other).corner if is_sprite else _dot(statement, *other)
        return abs(row - top), abs(column - left)


def _number(statement: str, number: float) -> int:
    return whole_argument(statement, "the sprite", number, (1, _SPRITES))


def _dot(statement: str, row: float, column: float) -> tuple[int, int]:
    top = whole_argument(statement, "the row", row, (1, 256))
    return top, whole_argument(statement, "the column", column, (1, 256))
