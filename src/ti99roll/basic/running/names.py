"""What a program's names stand for, and the memory that they take."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ti99roll.basic.errors import BAD_VALUE, MEMORY_FULL, NAME_CONFLICT, OPTION_BASE, ScanError

_BYTES = 36_328  # that Extended BASIC has free, with the memory expansion
_USUAL_LIMIT = 10


@dataclass(slots=True, eq=False)
class Variable:
    """Where a variable's value is kept: in a list, at an index.

    A SUB's parameter is pointed at its caller's value, which may be within an array.
    """

    values: list[Any]
    index: int = 0


@dataclass(slots=True, eq=False)
class Array:
    values: list[Any]
    sizes: tuple[int, ...]


@dataclass(slots=True, eq=False)
class DefinedFunction:
    """A function that is made by DEF."""

    parameter: Variable | None
    takes_text: bool
    time: float  # that each use takes
    evaluate: Callable[[], Any]


class Block(NamedTuple):
    """The values that one variable or array keeps."""

    name: str
    dimensions: int
    values: list[Any]


class Memory:
    """Hands out variables and arrays, as long as the console would have room for them."""

    def __init__(self) -> None:
        self.free = _BYTES
        self.base = 0  # the lowest subscript
        self._has_arrays = False
        self.blocks: list[Block] = []

    def set_base(self, base: int) -> None:
        if self._has_arrays and base != self.base:
            raise ScanError(OPTION_BASE)
        self.base = base

    def variable(self, name: str) -> Variable:
        return Variable(self._allot(name, ()))

    def array(self, name: str, limits: tuple[int, ...]) -> Array:
        self._has_arrays = True
        sizes = tuple(limit + 1 - self.base for limit in limits)
        if not all(sizes):
            raise ScanError(BAD_VALUE)
        return Array(self._allot(name, sizes), sizes)

    def clear(self) -> None:
        for name, _, values in self.blocks:
            values[:] = ["" if name.endswith("$") else 0] * len(values)

    def _allot(self, name: str, sizes: tuple[int, ...]) -> list[Any]:
        count = math.prod(sizes)
        nothing, size = ("", 2) if name.endswith("$") else (0, 8)
        if count * size > self.free:
            raise ScanError(MEMORY_FULL)
        self.free -= count * size
        self.blocks.append(Block(name, len(sizes), [nothing] * count))
        return self.blocks[-1].values


class Scope:
    """The names of the main program, or of one SUB. Each is declared where it first appears."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.names: dict[str, Variable | Array | DefinedFunction] = {}

    def declare(self, name: str, thing: Variable | Array | DefinedFunction) -> None:
        if name in self.names:
            raise ScanError(NAME_CONFLICT)
        self.names[name] = thing

    def count_later_names(self) -> dict[str, int]:
        """For each name, how many were declared after it."""
        return {name: count for count, name in enumerate(reversed(self.names))}

    def variable(self, name: str) -> Variable:
        if name not in self.names:
            self.names[name] = self.memory.variable(name)
        if not isinstance(found := self.names[name], Variable):
            raise ScanError(NAME_CONFLICT)
        return found

    def array(self, name: str, dimensions: int) -> Array:
        if name not in self.names:
            self.names[name] = self.memory.array(name, (_USUAL_LIMIT,) * dimensions)
        if not isinstance(found := self.names[name], Array) or len(found.sizes) != dimensions:
            raise ScanError(NAME_CONFLICT)
        return found
