"""`settings.toml`: read leniently, and changed one value at a time so that comments stay."""

import re
import reprlib
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.dice.storage.typed_toml import tidied
from ti99roll.machine.chips.keymap import PcKey, parse_key
from ti99roll.system.files import FileError, RefusedFileError, read_text, replace_file

VERSION = 1
_MOST_LEVELS = 32
_MOST_PROBLEMS = 5

_USAGES = "".join(f"#   {row.name:9} {row.usage}\n" for row in ALL_SETTINGS.values() if row.usage)
_NEW_FILE = f"""\
# Settings of ti99roll. The game keeps your comments when it saves.
{_USAGES}version = {VERSION}

[keys]
# The key that you press, and the key that it acts as. For example: TAB = "SPACE"
"""
_TEXT_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*'|#.*""")


class Contents(NamedTuple):
    values: dict[str, Any]  # of the settings that it names
    bindings: dict[PcKey, PcKey]
    problems: list[str]


def read_settings(path: Path) -> Contents:
    """A wrong value is listed among the problems, and its default stands in."""
    try:
        fields = _parse(path) if path.exists() else {}
    except RefusedFileError:
        raise
    except FileError as error:
        return Contents({}, {}, [str(error)])
    except OSError as error:
        return Contents({}, {}, [f"cannot read {path}: {error.strerror}"])
    values: dict[str, Any] = {}
    bindings: dict[PcKey, PcKey] = {}
    problems = []

    @contextmanager
    def reporting(key: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            problems.append(f"{path}: {key[:40]}: {error}")

    for written, value in fields.items():
        with reporting(written):
            name = written.strip().lower()
            values[name] = _read_value(name, value, is_repeated=name in values)
    for pressed, meant in values.pop("keys", {}).items():
        with reporting(f"keys.{pressed}"):
            _bind(bindings, pressed.strip(), str(meant).strip())
    values.pop("version", None)
    return Contents(values, bindings, problems[:_MOST_PROBLEMS])


def _read_value(name: str, value: object, is_repeated: bool) -> object:
    if is_repeated:
        raise ValueError("it is set twice")
    if name in ALL_SETTINGS:
        return ALL_SETTINGS[name].read(value)
    if name not in ("version", "keys"):
        raise ValueError(f"no such setting; there are {', '.join(ALL_SETTINGS)} and keys")
    if name == "version" and str(value).strip() != str(VERSION):
        raise ValueError(f"this program reads version {VERSION}, not {reprlib.repr(value)}")
    if name == "keys" and not isinstance(value, dict):
        raise ValueError('it must be a table, [keys], with lines such as TAB = "SPACE"')
    return value


def _bind(bindings: dict[PcKey, PcKey], pressed: str, meant: str) -> None:
    if pressed.lower() in ALL_SETTINGS:
        raise ValueError(f"{pressed} is a setting, and belongs above the line [keys]")
    if bindings.setdefault(parse_key(pressed), parse_key(meant)) != parse_key(meant):
        raise ValueError("that key is bound twice")


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if _depth(text) > _MOST_LEVELS:
        raise RefusedFileError(f"{path} is refused: it is nested too deeply")
    try:
        return tomllib.loads(tidied(text))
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


def write_settings(path: Path, changes: Mapping[str, object]) -> None:
    import tomlkit  # slow to import, and most runs save nothing

    text = read_text(path) if path.exists() else _NEW_FILE
    try:
        document = tomlkit.parse(tidied(text))
    except (ValueError, tomlkit.exceptions.TOMLKitError) as error:
        raise FileError(f"cannot write {path}: {error}") from None
    spellings = {key.strip().lower(): key for key in document}
    document.setdefault(spellings.get("version", "version"), VERSION)
    for name, value in changes.items():
        key = spellings.get(name, name)
        if isinstance(value, tuple):
            old = tomlkit.item(document.get(key, [])).as_string()
            new = tomlkit.item([item if isinstance(item, int) else str(item) for item in value])
            value = tomlkit.array(_with_comments_of(old, new.as_string()))
        document[key] = value
    line_end = "\r\n" if "\r\n" in text else "\n"
    replace_file(path, [tomlkit.dumps(document).replace("\n", line_end).encode()])


def _with_comments_of(old_list: str, new_list: str) -> str:
    """Comments that stood among the old items go before the new ones."""
    comments = [part for part in _TEXT_OR_COMMENT.findall(old_list) if part.startswith("#")]
    if not comments:
        return new_list
    return "\n    ".join(["[", *comments, new_list.removeprefix("[")])
