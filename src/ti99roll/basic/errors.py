"""What can go wrong in a program, in the console's own words."""

import reprlib
from typing import NamedTuple


class Fault(NamedTuple):
    """One of the console's errors or warnings, with its wording in each dialect."""

    basic: str
    extended: str = ""  # empty where both dialects use the same words
    code: int = 0  # as CALL ERR reports it. ON ERROR catches only a fault that has one
    file: int = -1  # the number that CALL ERR reports for an I/O ERROR


_CANNOT = "CAN'T DO THAT"

TOO_BIG = Fault("NUMBER TOO BIG", "NUMERIC OVERFLOW", 10)
SYNTAX = Fault("INCORRECT STATEMENT", "SYNTAX ERROR", 14)
OPEN_QUOTE = Fault("INCORRECT STATEMENT", "UNMATCHED QUOTES", 17)
LONG_NAME = Fault("BAD NAME", "NAME TOO LONG", 19)
UNKNOWN_SIGN = Fault("BAD NAME", "UNRECOGNIZED CHARACTER", 20)
MISMATCH = Fault("STRING-NUMBER MISMATCH", code=24)
OPTION_BASE = Fault(_CANNOT, "OPTION BASE ERROR", 25)
NAME_CONFLICT = Fault("NAME CONFLICT", "IMPROPERLY USED NAME", 28)
BAD_IMAGE = Fault("IMAGE ERROR", code=36)
MEMORY_FULL = Fault("MEMORY FULL")
STRAY_NEXT = Fault(_CANNOT, "NEXT WITHOUT FOR", 43)
EXTRA_NEXT = Fault("FOR-NEXT ERROR", "NEXT WITHOUT FOR", 43)
EXTRA_FOR = Fault("FOR-NEXT ERROR", "FOR-NEXT NESTING", 44)
STRAY_SUBEND = Fault("MUST BE IN SUBPROGRAM", code=47)
RECURSION = Fault("RECURSIVE SUBPROGRAM CALL", code=48)
MISSING_SUBEND = Fault("MISSING SUBEND", code=49)
STRAY_RETURN = Fault(_CANNOT, "RETURN WITHOUT GOSUB", 51)
TRUNCATED = Fault("STRING TRUNCATED", code=54)
BAD_SUBSCRIPT = Fault("BAD SUBSCRIPT", code=57)
NO_SUCH_LINE = Fault("BAD LINE NUMBER", "LINE NOT FOUND", 60)
BAD_LINE_NUMBER = Fault("BAD LINE NUMBER", code=61)
CANNOT_CONTINUE = Fault("CAN'T CONTINUE", code=67)
COMMAND_IN_PROGRAM = Fault(_CANNOT, "COMMAND ILLEGAL IN PROGRAM", 69)
ONLY_IN_PROGRAM = Fault(_CANNOT, "ONLY LEGAL IN A PROGRAM", 70)
BAD_ARGUMENT = Fault("BAD ARGUMENT", code=74)
NO_PROGRAM = Fault(_CANNOT, "NO PROGRAM PRESENT", 78)
BAD_VALUE = Fault("BAD VALUE", code=79)
WRONG_ARGUMENTS = Fault("INCORRECT ARGUMENT LIST", code=81)
BAD_INPUT = Fault("INPUT ERROR", code=83)
BAD_DATA = Fault("DATA ERROR", code=84)
PROTECTED = Fault("PROTECTION VIOLATION", code=97)
FILE_ERROR = Fault("FILE ERROR", code=109)
NO_SUCH_SUBPROGRAM = Fault("BAD NAME", "SUBPROGRAM NOT FOUND", 135)


def io_error(operation: int, cause: int, file: int) -> Fault:
    return Fault(f"I/O ERROR {operation:d}{cause:d}", code=130, file=file)


def unsupported(what: str) -> Fault:
    """The fault for something that a real console can do and this one cannot."""
    return Fault(f"{what} IS NOT SUPPORTED")


class BasicError(ValueError):
    """An error that stops a program.

    The screen shows only its fault. The detail is for a program that is written in Python.
    """

    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(fault.basic + detail)
        self.fault = fault


class ScanError(BasicError):
    """An error that RUN finds before the program starts. Any other waits for its line."""


class TooLargeError(Exception):
    """A number or string is too large. The console warns, and goes on with `largest`."""

    def __init__(self, fault: Fault, largest: object) -> None:
        self.fault, self.largest = fault, largest


class BreakError(Exception):
    """The program is interrupted by FCTN 4, a breakpoint or the BREAK statement."""

    def __init__(self, is_statement: bool = False) -> None:
        self.is_statement = is_statement  # CON must then go on after it, or it would break again


class ListingError(ValueError):
    """A program cannot be read from a file, or written. The message is to follow its name."""


def bad_value(statement: str, what: str, value: object, wanted: str) -> BasicError:
    """A BAD VALUE error that tells a Python programmer which argument was wrong."""
    detail = f" in {statement}: {what} must be {wanted}, not {reprlib.repr(value)}"
    return BasicError(BAD_VALUE, detail)
