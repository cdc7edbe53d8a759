"""Gives each golden frame a file of its own, on any disk."""

import hashlib
import re
import unicodedata
from itertools import dropwhile
from pathlib import Path
from urllib.parse import quote

import pytest

_MOST_BYTES = 120  # which leaves room for the folders in Windows' 260
_KEPT_LETTERS = 60


def file_for(test: pytest.Item, name: str) -> Path:
    """Name a frame's file after its test. A name that will not do is cut, and ends in a digest."""
    folder = test.path.with_suffix("")
    present = {file.name for file in folder.glob("*.png")}
    plain, shortened = _file_names(_test_name(test), name)
    # A file that is there may be named by the node's id, to which xdist can add "@group".
    for known in (shortened, plain, *_file_names(test.nodeid.partition("::")[2], name)):
        if known in present:
            return folder / known
    neighbours = (other for other in test.session.items if other.path == test.path)
    others = present | {_file_names(_test_name(other), name)[0] for other in neighbours} - {plain}
    fits = len(plain.encode()) <= _MOST_BYTES and _folded(plain) not in map(_folded, others)
    return folder / (plain if fits else shortened)


def _test_name(test: pytest.Item) -> str:
    """Such as "TestMenu::test_title[pal]"."""
    inside_file = dropwhile(lambda node: not isinstance(node, pytest.File), test.listchain())
    return "::".join(node.name for node in list(inside_file)[1:])


def _file_names(test_name: str, frame_name: str) -> tuple[str, str]:
    """The plain name and the shortened one. Signs that a file name cannot hold are spelt out."""
    words = re.sub(r"^(\w+)::", r"\1.", test_name) + (f"-{frame_name}" if frame_name else "")
    stem = re.sub(r'[\x00-\x1f%/\\:*?"<>|]', lambda sign: quote(sign[0], safe=""), words)
    start = stem.encode("ascii", "ignore").decode()[:_KEPT_LETTERS]
    digest = hashlib.sha256(stem.encode()).hexdigest()[:12]
    return f"{stem}.png", f"{start}~{digest}.png"


def _folded(name: str) -> str:
    """As the disks of Windows and macOS compare names."""
    return unicodedata.normalize("NFD", name).casefold()
