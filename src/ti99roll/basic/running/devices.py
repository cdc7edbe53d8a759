"""All that the interpreter knows of disks, printers and cassettes."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple, Protocol

from ti99roll.basic.language.program import Program


class Mode(StrEnum):
    INPUT = auto()
    OUTPUT = auto()
    UPDATE = auto()
    APPEND = auto()


class Layout(NamedTuple):
    """What a file's records are like."""

    is_internal: bool
    is_variable: bool
    width: int  # in an OPEN, 0 leaves it to the device


class Cause(IntEnum):
    """Why a device refuses, which is the second digit of an I/O ERROR."""

    NO_DEVICE = 0
    PROTECTED = 1
    MISSING_OR_OTHER_TYPE = 2
    NOT_POSSIBLE = 3
    FULL = 4
    PAST_THE_END = 5
    BROKEN = 6
    BAD_NAME = 7


class DeviceError(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class DataFile(Protocol):
    """An open file, as numbered records."""

    layout: Layout
    # What a person must do once it is opened, and once it is closed. They press ENTER after each.
    first_requests: Sequence[str]
    last_requests: Sequence[str]

    @property
    def records(self) -> Sequence[bytes]: ...

    def write(self, number: int, record: bytes) -> None: ...

    def close(self, is_finished: bool) -> None:
        """Keep what was written. If the program did not finish it, no earlier record is lost."""


class Devices(Protocol):
    """Whatever is plugged into the console. A name such as `DSK1.SCORES` begins with its device."""

    def open(self, name: str, mode: Mode, layout: Layout) -> DataFile: ...

    def delete(self, name: str) -> None: ...

    def load(self, name: str) -> Program: ...
