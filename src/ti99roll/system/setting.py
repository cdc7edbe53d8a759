"""A setting is one row in a class. Its default, reader, flag and line in OPTIONS follow from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

from ti99roll.system.values import read_argument, read_choice, read_number, read_switch

_Value = TypeVar("_Value")

OFF_AND_ON = (False, True)


class Line(NamedTuple):
    """The words of a setting in OPTIONS, which lists the settings in the order of their rows."""

    label: str
    remark: str


class Setting(Generic[_Value]):
    """One setting. It reads as a plain attribute, and checks whatever is assigned to it."""

    def __init__(
        self,
        default: _Value,
        positions: Iterable[_Value] = (),
        line: Line | None = None,
        flag: str = "",
        read: Callable[[object], _Value] | None = None,
    ) -> None:
        """`flag` is the help of its option, if it has one.

        Give `read` to accept values that are not among the positions.
        """
        self.default, self.line, self.flag = default, line, flag
        self.positions: Sequence[Any] = positions if isinstance(positions, range) else [*positions]
        self.is_switch = isinstance(default, bool)
        self.read: Callable[[object], Any] = read or self._read_position

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner, self.name = owner, name

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, holder: object, owner: type) -> _Value: ...
    def __get__(self, holder: object, owner: type) -> Any:
        return self if holder is None else vars(holder).get(self.name, self.default)

    def __set__(self, holder: object, value: object) -> None:
        vars(holder)[self.name] = read_argument(self.name, self.read, value)

    def _read_position(self, value: object) -> object:
        if isinstance(self.positions, range):
            return read_number(value, self.positions[0], self.positions[-1])
        return read_switch(value) if self.is_switch else read_choice(value, self.positions)

    @property
    def usage(self) -> str:
        """The values that it may have, as they are written in help."""
        if isinstance(self.positions, range):
            return f"{self.positions[0]}..{self.positions[-1]}"
        return "|".join(map(str, self.positions)).lower()

    def turned(self, value: _Value, step: int) -> Any:
        """Return the value `step` positions on.

        A range stops at its ends, and a list goes round.
        """
        place = self.positions.index(value) + step
        if isinstance(self.positions, range):
            place = min(max(place, 0), len(self.positions) - 1)
        return self.positions[place % len(self.positions)]


def settings_of(*owners: type) -> dict[str, Setting[Any]]:
    rows = (row for owner in owners for row in vars(owner).values())
    return {row.name: row for row in rows if isinstance(row, Setting)}


def adjust(holder: object, values: Mapping[str, object]) -> None:
    """Assign to `holder` those of the values for which it has a setting."""
    for name in values.keys() & settings_of(type(holder)):
        setattr(holder, name, values[name])
