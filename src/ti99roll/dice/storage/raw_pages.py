"""Reads rows straight from the pages of an SQLite file, for when SQLite cannot find them.

SQLite reaches a row through the file's first page and then the table's own. If either is lost, the
pages that hold the rows are still there. Their layout is at https://sqlite.org/fileformat2.html.
"""

import contextlib
import struct
from collections.abc import Iterator
from typing import Any

_PAGE_SIZES = (4096, 1024)  # SQLite's default, and its default before 3.12
_PAGE_OF_ROWS = 13  # the first byte of a table's leaf page
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # in bytes, by a column's type
_CONSTANTS = {0: None, 8: 0, 9: 1}  # the types that take no room
_FLOAT, _FIRST_TEXT = 7, 13


def rows_in(file: bytes) -> Iterator[tuple[int, list[Any]]]:
    """Yield the rowid and columns of every row of any table. Some may be stale, or nonsense."""
    for size in _PAGE_SIZES:
        pages = [file[start : start + size] for start in range(0, len(file) - size + 1, size)]
        for page in pages:
            count = int.from_bytes(page[3:5])
            if page[0] == _PAGE_OF_ROWS and 8 + 2 * count < size:
                for start in struct.unpack_from(f">{count}H", page, 8):
                    with contextlib.suppress(IndexError, ValueError, struct.error):
                        yield _read_row(pages, page, start)


def _read_row(pages: list[bytes], page: bytes, start: int) -> tuple[int, list[Any]]:
    length, start = _read_varint(page, start)
    rowid, start = _read_varint(page, start)
    if length > len(pages) * len(page):
        raise ValueError("the row is longer than the file")
    end = start + _bytes_on_first_page(length, len(page))
    record, next_page = page[start:end], page[end : end + 4]
    while len(record) < length:  # a long row goes on through a chain of other pages
        overflow = pages[int.from_bytes(next_page) - 1]
        record, next_page = record + overflow[4:], overflow[:4]
    return rowid, list(_read_columns(record[:length]))


def _bytes_on_first_page(length: int, page_size: int) -> int:
    most, least = page_size - 35, (page_size - 12) * 32 // 255 - 23
    if length <= most:
        return length
    remainder = least + (length - least) % (page_size - 4)
    return remainder if remainder <= most else least


def _read_columns(record: bytes) -> Iterator[object]:
    """Yield a record's values, which follow its header's length and each column's type."""
    header_end, place = _read_varint(record, 0)
    start = header_end
    while place < header_end:
        kind, place = _read_varint(record, place)
        if kind in _CONSTANTS:
            size = 0
            yield _CONSTANTS[kind]
        elif kind in _INTEGER_SIZES:
            size = _INTEGER_SIZES[kind]
            yield int.from_bytes(record[start : start + size], signed=True)
        elif kind == _FLOAT:
            size = 8
            yield struct.unpack_from(">d", record, start)[0]
        elif kind >= _FIRST_TEXT and kind % 2:
            size = (kind - _FIRST_TEXT) // 2
            yield record[start : start + size].decode()
        else:
            raise ValueError("none of our columns has this type")
        start += size


def _read_varint(data: bytes, start: int) -> tuple[int, int]:
    """Return a number that is written seven bits to a byte, and the place after it."""
    number = 0
    for place in range(start, start + 8):
        number = number << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return number, place + 1
    raise ValueError("none of our numbers is so large")
