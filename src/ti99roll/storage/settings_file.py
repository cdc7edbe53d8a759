"""`settings.toml`: read leniently, and changed one value at a time so that comments stay."""

import json
import re
import reprlib
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
_ASSIGNMENT = re.compile(r"""\s*(?P<key>"[^"]*"\s*|[^\s"'=#][^=#]*)=(?P<value>[^#]*)(?P<rest>.*)""")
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
            _check_binding(pressed.strip(), meant, check_key)
            keys[pressed.strip()] = str(meant).strip()
    values.pop("version", None)
    return Contents(Settings(**values), keys, problems[:_MOST_PROBLEMS])


def _read_value(name: str, value: object, is_repeated: bool) -> object:
    if is_repeated:
        raise ValueError("it is set twice")
    if name in READERS:
        return READERS[name](value)
    if name not in ("version", "keys"):
        raise ValueError(f"no such setting; there are {', '.join(READERS)} and keys")
    if name == "version" and str(value).strip() != str(VERSION):
        raise ValueError(f"this program reads version {VERSION}, not {reprlib.repr(value)}")
    if name == "keys" and not isinstance(value, dict):
        raise ValueError('it must be a table, [keys], with lines such as TAB = "SPACE"')
    return value


def _check_binding(pressed: str, meant: object, check_key: Callable[[str], object]) -> None:
    if pressed.lower() in READERS:
        raise ValueError(f"{pressed} is a setting, and belongs above the line [keys]")
    check_key(pressed)
    check_key(str(meant).strip())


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
    whole = "\n".join(lines)
    return whole if _is_toml(whole) else "\n".join(map(_quoted, lines))


def _quoted(line: str) -> str:
    """Put in quotes what TOML cannot read without: pal, True, 12%, CTRL+Z or ANN, BOB."""
    parts = _ASSIGNMENT.fullmatch(line)
    if not parts or _is_toml(line):
        return line
    if parts["value"].count("[") > parts["value"].count("]") or parts["value"].count('"') % 2:
        return line  # it goes on below, or is broken off
    key, value = (
        json.dumps(part.strip(" \t\"'[]"), ensure_ascii=False) for part in parts.groups()[:2]
    )
    return f"{key} = {value}  {parts['rest']}".rstrip()


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def write_setting(path: Path, name: str, value: object) -> None:
    import tomlkit  # slow to import, and most runs save nothing

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        text = read_text(path) if path.exists() else _NEW_FILE
        document = tomlkit.parse(_tidied(text))
    except (OSError, tomlkit.exceptions.TOMLKitError) as error:
        raise FileError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
    written = {key.strip().lower(): key for key in document}
    document.setdefault(written.get("version", "version"), VERSION)
    key = written.get(name, name)
    if isinstance(value, tuple):
        old = tomlkit.item(document.get(key, [])).as_string()
        comments = [part for part in _TEXT_OR_COMMENT.findall(old) if part.startswith("#")]
        items = tomlkit.item([str(item) if isinstance(item, Seat) else item for item in value])
        # Comments that stood among the old items go before the new ones.
        inside = "".join(f"\n    {comment}" for comment in comments) + "\n    " * bool(comments)
        value = tomlkit.array(f"[{inside}{items.as_string()[1:]}")
    document[key] = value
    line_end = "\r\n" if "\r\n" in text else "\n"
    replace_file(path, tomlkit.dumps(document).replace("\n", line_end).encode())
