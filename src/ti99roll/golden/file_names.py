"""Gives each golden frame a file of its own, on any disk."""

import hashlib
import re
import unicodedata
from pathlib import Path
from urllib.parse import quote

import pytest

_MOST_BYTES = 120  # which leaves room for the folders in Windows' 260
_KEPT_LETTERS = 60


def file_for(test: pytest.Item, name: str) -> Path:
    """It is named for its test. Where that will not do, the name is cut and ends in a digest."""
    folder, stem = test.path.with_suffix(""), _stem(test, name)
    digest = hashlib.sha256(stem.encode()).hexdigest()[:12]
    start = stem.encode("ascii", "ignore").decode()[:_KEPT_LETTERS]
    plain, marked = f"{stem}.png", f"{start}~{digest}.png"
    present = {file.name for file in folder.glob("*.png")}
    if marked in present or plain in present:
        return folder / (marked if marked in present else plain)
    neighbours = (other for other in test.session.items if other.path == test.path)
    others = present | {f"{_stem(other, name)}.png" for other in neighbours} - {plain}
    is_fit = len(plain.encode()) <= _MOST_BYTES and _folded(plain) not in map(_folded, others)
    return folder / (plain if is_fit else marked)


def _stem(test: pytest.Item, name: str) -> str:
    """Signs that a file name cannot hold are spelt out."""
    test_name = test.nodeid.partition("::")[2]
    words = re.sub(r"^(\w+)::", r"\1.", test_name) + (f"-{name}" if name else "")
    return re.sub(r'[\x00-\x1f%/\\:*?"<>|]', lambda sign: quote(sign[0], safe=""), words)


def _folded(name: str) -> str:
    """As the disks of Windows and macOS compare names."""
    return unicodedata.normalize("NFD", name).casefold()
