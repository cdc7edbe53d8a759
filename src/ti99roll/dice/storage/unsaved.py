"""Games that the database would not take by closing time. They wait beside it, as exports.

A file's name holds the game's place in the database, so that the next start puts it back there.
"""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ti99roll.dice.rules.match import Match
from ti99roll.dice.storage.game_file import dump_match, load_match
from ti99roll.dice.storage.game_rows import Place
from ti99roll.system.files import FileError, create_numbered
from ti99roll.system.folders import unsaved_folder

_NAME = re.compile(r"game-(?P<key>[0-9]{1,18})-(?P<checksum>[0-9]{1,10})-[0-9]+\.json")


def keep(database: Path, match: Match, place: Place) -> Path:
    name = f"game-{place.key or 0}-{place.checksum}-{{}}.json"
    return create_numbered(unsaved_folder(database), name, dump_match(match).encode())


def waiting(database: Path, report: Callable[[str], None]) -> Iterator[tuple[Path, Match, Place]]:
    for file in sorted(unsaved_folder(database).glob("game-*.json")):
        if name := _NAME.fullmatch(file.name):
            place = Place(int(name["key"]) or None, int(name["checksum"]), is_copy=True)
            try:
                yield file, load_match(file, report), place
            except FileError as error:
                if file.exists():  # or another program has just put it back
                    report(f"An unsaved game is passed over: {error}")
                    with contextlib.suppress(OSError):  # so that it is told of only once
                        file.replace(file.with_suffix(".unreadable"))
