"""`settings.toml`: read leniently, and changed one value at a time so that comments stay."""

import re
import reprlib
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ti99roll.rules.setup import Seat
from ti99roll.storage.files import FileError, RefusedFileError, read_text, replace_file
from ti99roll.storage.settings import READERS, Settings

VERSION = 1
_MOST_LEVELS = 32
_MOST_PROBLEMS = 5

_NEW_FILE = f"""\
# Settings of ti99roll. The game keeps your comments when it saves.
#   standard  "ntsc" or "pal"       overscan  0 to 16 (per cent)
#   tube      true or false         volume    0 to 10
#   speed     "slow", "normal", "fast" or "none"
version = {VERSION}

[keys]
# The key that you press, and the key that it acts as. For example: TAB = "SPACE"
"""
# What people write for a value that TOML wants in quotes or in lower case: pal, True, 12%.
_BARE_VALUE = re.compile(
    r"^([^=#\n]*=[ \t]*)(?!true\b|false\b)([A-Za-z][\w+]*|\d+ ?%|\d+x\d+)(?=[ \t]*(?:#|$))",
    re.MULTILINE,
)
_TEXT_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*""")


class Contents(NamedTuple):
    settings: Settings
    keys: dict[str, str]
    problems: list[str]


def read_settings(path: Path, check_key: Callable[[str], object]) -> Contents:
    """A wrong value is listed among the problems, and its default stands in."""
    try:
        fields = _parse(path) if path.exists() else {}
    except RefusedFileError:
        raise
    except FileError as error:
        return Contents(Settings(), {}, [str(error)])
    except OSError as error:
        return Contents(Settings(), {}, [f"cannot read {path}: {error.strerror}"])
    values: dict[str, Any] = {}
    keys, problems = {}, []
    for written, value in fields.items():
        name = written.strip().lower()
        try:
            if name == "keys":
                keys = _read_keys(value, check_key)
            elif name == "version":
                _check_version(value)
            elif name not in READERS:
                raise ValueError(f"no such setting; there are {', '.join(READERS)} and keys")
            elif name in values:
                raise ValueError("it is set twice")
            else:
                values[name] = READERS[name](value)
        except ValueError as error:
            problems.append(f"{path}: {written[:40]}: {error}")
    return Contents(Settings(**values), keys, problems[:_MOST_PROBLEMS])


def _check_version(value: object) -> None:
    if str(value).strip() != str(VERSION):
        raise ValueError(f"this program reads version {VERSION}, not {reprlib.repr(value)}")


def _read_keys(table: object, check_key: Callable[[str], object]) -> dict[str, str]:
    if not isinstance(table, dict):
        raise ValueError('it must be a table, [keys], with lines such as TAB = "SPACE"')
    keys = {pressed.strip(): str(meant).strip() for pressed, meant in table.items()}
    for pressed, meant in keys.items():
        if pressed.lower() in READERS:
            raise ValueError(f"{pressed} is a setting, and belongs above the line [keys]")
        try:
            check_key(pressed)
            check_key(meant)
        except ValueError as error:
            raise ValueError(f"{pressed[:40]}: {error}") from None
    return keys


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if _depth(text) > _MOST_LEVELS:
        raise RefusedFileError(f"{path} is refused: it is nested too deeply")
    try:
        return tomllib.loads(_tidied(text))
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not valid TOML: {error}") from None


def _depth(text: str) -> int:
    """The deepest brackets or the longest dotted key, either of which would bog the parser down."""
    bare = _TEXT_OR_COMMENT.sub("", text)
    deepest = max((line.count(".") for line in bare.split("\n")), default=0)
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", bare):
        depth += 1 if bracket in "[{" else -1
        deepest = max(deepest, depth)
    return deepest


def _tidied(text: str) -> str:
    """Outside comments, mend what editors and habit do to TOML."""
    lines = []
    for line in re.split(r"\r\n?|\n", text):
        code, mark, comment = line.partition("#")
        if '"' not in code:
            code = re.sub("[\u201c\u201d]", '"', code)
        lines.append(code.replace("\u00a0", " ") + mark + comment)
    return _BARE_VALUE.sub(r'\1"\2"', "\n".join(lines))


def write_setting(path: Path, name: str, value: object) -> None:
    import tomlkit  # slow to import, and most runs save nothing

    if isinstance(value, tuple):
        value = [str(item) if isinstance(item, Seat) else item for item in value]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        text = read_text(path) if path.exists() else _NEW_FILE
        document = tomlkit.parse(_tidied(text))
    except (OSError, tomlkit.exceptions.TOMLKitError) as error:
        raise FileError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
    written = {key.strip().lower(): key for key in document}
    document.setdefault(written.get("version", "version"), VERSION)
    document[written.get(name, name)] = value
    line_end = "\r\n" if "\r\n" in text else "\n"
    replace_file(path, tomlkit.dumps(document).replace("\n", line_end).encode())
