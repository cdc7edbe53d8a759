"""Reads `settings.toml` leniently, and changes one value at a time so that comments stay."""

import json
import re
import reprlib
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.machine.chips.keymap import PcKey, parse_key
from ti99roll.system.files import FileError, RefusedFileError, read_text, replace_file
from ti99roll.system.folders import folder_lock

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

_ASSIGNMENT = re.compile(r'\s*+("[^"]*+"\s*+|[^"=#]++)=(.*)')
_ITEM = re.compile(
    r"""\s*+ (?:
        "([^"\\]*+)" | '([^']*+)'                   # in straight quotes,
      | \u201c([^\u201d]*+)\u201d | \u2018([^,]*)\u2019 | \u00ab([^\u00bb]*+)\u00bb  # curly ones,
      | \A([^"'])\Z                                 # a lone sign,
      | (?!['\u2018\u2019(])                        # or bare: then no quote starts it,
        ([^",;#\[\]{}\u201c\u201d\u201e\u00ab\u00bb]++)  # stands within it
        (?<!')                                      # or ends it
    ) \s*+ (?:,|\Z)""",
    re.VERBOSE,
)


class SettingsFile(NamedTuple):
    """What was read from the file, and what is wrong with it."""

    values: dict[str, Any]  # of the settings that it names
    bindings: dict[PcKey, PcKey]
    problems: list[str]


def read_settings(path: Path) -> SettingsFile:
    """Read the file. A wrong value is listed among the problems, and its default stands in."""
    try:
        fields = _parse(path) if path.exists() else {}
    except RefusedFileError:
        raise
    except FileError as error:
        return SettingsFile({}, {}, [str(error)])
    except OSError as error:
        return SettingsFile({}, {}, [f"cannot read {path}: {error.strerror}"])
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
    return SettingsFile(values, bindings, problems[:_MOST_PROBLEMS])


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
        return tomllib.loads(repair_quotes(text))
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not valid TOML: {error}") from None


def _depth(text: str) -> int:
    """Measure the deepest brackets or longest dotted key, which could stall the parser."""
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
        document = tomlkit.parse(repair_quotes(text))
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
    """Put the comments that stood among a list's old items before its new ones."""
    comments = [part for part in _TEXT_OR_COMMENT.findall(old_list) if part.startswith("#")]
    if not comments:
        return new_list
    return "\n    ".join(["[", *comments, new_list.removeprefix("[")])


def repair_quotes(text: str) -> str:
    """Put right the quotes that habit leaves out of TOML, or that an editor has curled.

    Valid TOML is never touched. In any other line the value is read as items between commas, each
    in one pair of quotes or in none.
    """
    lines = re.split(r"\r\n?|\n", text)
    if not _is_toml("\n".join(lines)):
        lines = [line if _is_toml(line) else _quoted(line, at) for at, line in enumerate(lines, 1)]
    return "\n".join(lines)


def _quoted(line: str, number: int) -> str:
    code, *comment = re.split(r"(?=\s#)", line, maxsplit=1)
    assignment = _ASSIGNMENT.fullmatch(code)
    if not assignment or code.count("[") > code.count("]"):  # part of a list of several lines
        if not re.search("[\"']", code):
            code = re.sub("[\u201c\u201d]", '"', code)
        return code.strip() + "".join(comment)
    key, value = assignment[1].strip().strip("\"'\u201c\u201d"), assignment[2].strip()
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1].strip()
    items, place = [], 0
    while place < len(value):
        if not (item := _ITEM.match(value, place)):
            raise ValueError(f'line {number} is unclear; write "pal", or ["ANN", "BOB"]')
        items.append("".join(filter(None, item.groups())).strip())
        place = item.end()
    meant = (key, items[0] if len(items) == 1 else items)
    return " = ".join(json.dumps(part, ensure_ascii=False) for part in meant) + "".join(comment)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


class SettingsStore:
    """Tells what the settings file held at the start, and writes each later change to it."""

    def __init__(self, path: Path | None, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        contents = read_settings(path) if path else SettingsFile({}, {}, [])
        for problem in contents.problems:
            report(problem)
        if contents.problems:
            report("No setting is saved until the file is mended.")
        self.stored, self.bindings = contents.values, contents.bindings
        self.seconds_to_wait: float = 0  # for another program that is saving
        self._unsaved: dict[str, object] = {}
        self._known_problems = set(contents.problems)

    def remember(self, name: str, value: object) -> None:
        """Write a setting to the file, whether it is the cartridge's or the machine's."""
        self.note(name, value)
        self.save_pending()

    def note(self, name: str, value: object) -> None:
        """Keep a setting for the next `save_pending`."""
        self._unsaved[name] = value

    def save_pending(self) -> None:
        if not (self._path and self._unsaved):
            return
        try:
            self._save(self._path)
        except FileError as error:
            if str(error) not in self._known_problems:
                self._known_problems.add(str(error))
                self._report(f"Settings are not saved: {error}")

    def _save(self, path: Path) -> None:
        try:
            with folder_lock(path.parent, self.seconds_to_wait):
                # Read again, since a person may be in the middle of editing it.
                if problems := read_settings(path).problems:
                    raise FileError(problems[0])
                write_settings(path, self._unsaved)
        except OSError as error:
            raise FileError(f"cannot write {path}: {error.strerror}") from None
        self._unsaved.clear()
        self._known_problems.clear()
