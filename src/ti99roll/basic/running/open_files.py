"""The files that a program has open, and how PRINT # and INPUT # turn values into records."""

import contextlib
from collections import deque
from collections.abc import Iterable, Iterator
from enum import IntEnum

from ti99roll.basic import errors
from ti99roll.basic.effects.printer import ZONE, Item, Separator, Tab, printed
from ti99roll.basic.errors import BasicError, TooLargeError
from ti99roll.basic.language.program import Program
from ti99roll.basic.running.devices import Cause, DataFile, DeviceError, Devices, Layout, Mode
from ti99roll.basic.values import (
    NUMBER_SIZE,
    Value,
    internal_item,
    number_from_bytes,
    read_number,
    split_items,
)

_MOST_OPEN = 9  # as a disk controller allows


class _Operation(IntEnum):
    """What was being done, which is the first digit of an I/O ERROR."""

    OPEN = 0
    CLOSE = 1
    INPUT = 2
    PRINT = 3
    DELETE = 7


@contextlib.contextmanager
def _doing(operation: _Operation, number: int = 0) -> Iterator[None]:
    """Turn a device's refusal into the console's error."""
    try:
        yield
    except DeviceError as error:
        raise BasicError(errors.io_error(operation, error.cause, number)) from None


class OpenFile:
    """A file under its number, with the place that the program has reached in it."""

    def __init__(
        self, number: int, name: str, file: DataFile, mode: Mode, is_relative: bool
    ) -> None:
        self._number, self.name, self.file = number, name, file
        self._mode, self._is_relative = mode, is_relative
        self._is_internal, self._is_variable, self._width = file.layout
        self.next_record = len(file.records) if mode is Mode.APPEND else 0
        self._unwritten: str | None = None  # left by a PRINT that ended in a separator
        self._unread: deque[str] = deque()  # left by an INPUT that ended in a comma

    @property
    def is_at_end(self) -> bool:
        return not self._unread and self.next_record >= len(self.file.records)

    @property
    def has_data(self) -> bool:
        return bool(self.next_record or self.file.records or self._unwritten)

    def go_to(self, record: int) -> None:
        """Obey a REC clause."""
        if not self._is_relative:
            raise BasicError(errors.FILE_ERROR)
        self._finish_record()
        self.next_record = record

    def restore(self, record: int | None) -> None:
        if record is not None:
            self.go_to(record)
            return
        self._finish_record()
        self.next_record = 0

    def close(self, is_finished: bool = True) -> None:
        try:
            self._finish_record()
        finally:
            with _doing(_Operation.CLOSE, self._number):
                self.file.close(is_finished)

    def _finish_record(self) -> None:
        self._unread.clear()
        if self._unwritten is not None:
            self._write_record()

    # PRINT

    def print(self, items: Iterable[Item]) -> None:
        if self._mode is Mode.INPUT:
            raise BasicError(errors.FILE_ERROR)
        self._unread.clear()
        item: Item = ""
        for item in items:
            if self._is_internal:
                self._add_internal(item)
            else:
                self._add_displayed(item)
        if not isinstance(item, Separator):
            self._write_record()

    def _add_internal(self, item: Item) -> None:
        if not isinstance(item, Separator | Tab):
            record = (self._unwritten or "") + internal_item(item)
            if len(record) > self._width:
                self._unwritten = None
                raise BasicError(errors.FILE_ERROR)
            self._unwritten = record

    def _add_displayed(self, item: Item) -> None:
        """Lay an item out as on a screen whose rows are as wide as a record."""
        used = len(self._unwritten or "")
        next_zone = used + ZONE - used % ZONE
        if item is Separator.COLON or (item is Separator.COMMA and next_zone >= self._width):
            self._write_record()
        elif item is Separator.COMMA:
            self._pad_to(next_zone)
        elif isinstance(item, Tab):
            if item.used_of(self._width) < used:
                self._write_record()
            self._pad_to(item.used_of(self._width))
        elif not isinstance(item, Separator):
            text = printed(item, room=self._width - used)
            if used and used + len(text) > self._width:
                self._write_record()
            while len(text) > self._width:
                self._unwritten, text = text[: self._width], text[self._width :]
                self._write_record()
            self._unwritten = (self._unwritten or "") + text

    def _pad_to(self, length: int) -> None:
        self._unwritten = (self._unwritten or "").ljust(length)

    def _write_record(self) -> None:
        record, self._unwritten = (self._unwritten or "").encode("latin-1", "replace"), None
        if not self._is_variable:
            record = record.ljust(self._width, b"\0" if self._is_internal else b" ")
        with _doing(_Operation.PRINT, self._number):
            self.file.write(self.next_record, record)
        self.next_record += 1

    # INPUT

    def read_value(self, is_text: bool) -> Value:
        """Read the next item, from the next record if this one has no more."""
        while not self._unread:
            self._unread += self._items_of(self._read_record())
        item = self._unread.popleft()
        if is_text:
            return item
        if self._is_internal and len(item) != NUMBER_SIZE:
            raise BasicError(errors.FILE_ERROR)
        with contextlib.suppress(TooLargeError):
            if self._is_internal:
                return number_from_bytes(item.encode("latin-1"))
            if (number := read_number(item)) is not None:
                return number
        raise BasicError(errors.BAD_INPUT)

    def read_line(self) -> str:
        if self._is_internal:
            raise BasicError(errors.FILE_ERROR)
        return ",".join(self._unread) if self._unread else self._read_record()

    def drop_rest_of_record(self) -> None:
        self._unread.clear()

    def _read_record(self) -> str:
        if self._mode not in (Mode.INPUT, Mode.UPDATE):
            raise BasicError(errors.FILE_ERROR)
        self._finish_record()
        if self.is_at_end:
            raise BasicError(errors.io_error(_Operation.INPUT, Cause.PAST_THE_END, self._number))
        self.next_record += 1
        return self.file.records[self.next_record - 1].decode("latin-1")

    def _items_of(self, record: str) -> list[str]:
        if not self._is_internal:
            if (displayed := split_items(record)) is None:
                raise BasicError(errors.BAD_INPUT)
            return displayed
        items = []
        while record:
            end = 1 + ord(record[0])
            items.append(record[1:end])
            record = record[end:]
        return items


class OpenFiles:
    """The open files by their numbers, and the other statements that name a device."""

    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._files: dict[int, OpenFile] = {}

    def __getitem__(self, number: int) -> OpenFile:
        if number not in self._files:
            raise BasicError(errors.FILE_ERROR)
        return self._files[number]

    def open(self, number: int, name: str, mode: Mode, layout: Layout, is_relative: bool) -> None:
        if not number or number in self._files or (is_relative and layout.is_variable):
            raise BasicError(errors.FILE_ERROR)
        with _doing(_Operation.OPEN, number):
            if len(self._files) == _MOST_OPEN:
                raise DeviceError(Cause.FULL)
            file = self._devices.open(name, mode, layout)
        self._files[number] = OpenFile(number, name, file, mode, is_relative)

    def close(self, number: int, deletes: bool = False) -> None:
        file = self[number]
        del self._files[number]
        file.close()
        if deletes:
            self.delete(file.name, number)

    def close_all(self, is_finished: bool = True) -> None:
        """Close what a program has left open. A device that fails tells the person by itself."""
        files, self._files = self._files, {}
        for file in files.values():
            with contextlib.suppress(BasicError):
                if is_finished or file.has_data:
                    file.close(is_finished)

    def cut_off(self, is_at_work: bool = False) -> None:
        """Close the files of a program that did not reach its end, and lose nothing that they held.

        One that is at work may be half way through a group of records, so nothing of its is kept.
        """
        if is_at_work:
            self._files.clear()
        self.close_all(is_finished=False)

    def delete(self, name: str, number: int = 0) -> None:
        with _doing(_Operation.DELETE, number):
            self._devices.delete(name)

    def load(self, name: str) -> Program:
        with _doing(_Operation.OPEN):
            return self._devices.load(name)
