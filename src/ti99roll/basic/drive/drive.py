"""The devices that a program can name: the disk drive, the printer, and data on cassette."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ti99roll.basic.drive.data_folder import CASSETTE, DISK_IS_FULL, PRINTOUT_IS_FULL
from ti99roll.basic.drive.disk import CatalogEntry, file_name
from ti99roll.basic.drive.recorded_disk import RecordedDisk
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.shelf import is_from_shelf
from ti99roll.basic.files.tifiles import end_of_next_record, packed_records, records_of
from ti99roll.basic.language.program import Program
from ti99roll.basic.running.devices import Cause, DataFile, DeviceError, Layout, Mode
from ti99roll.basic.values import Value, internal_item
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.system.ti_files import INTERNAL, SECTOR, VARIABLE, TiFile

_DISK = re.compile(r"DSK(?:[0-9]|\.[^.]*)\.(.*?) *", re.IGNORECASE | re.DOTALL)  # all are one disk
_PRINTER = re.compile(r"(?:PIO|RS232|TP)(?:/[0-9])?(?:\..*)?", re.IGNORECASE)
_CASSETTE = re.compile(r"CS[12]", re.IGNORECASE)
_USUAL_WIDTH, _CATALOG_WIDTH, _CASSETTE_WIDTH = 80, 38, 64
_MOST_FIXED_RECORDS = 32_768


class Drive:
    """Opens, deletes and loads by a name such as DSK1.SCORES. It is the interpreter's `Devices`."""

    def __init__(self, programs: ProgramFolder, hardware: PrivateHardware) -> None:
        self._disk = RecordedDisk(programs, hardware)

    def open(self, name: str, mode: Mode, layout: Layout) -> DataFile:
        if _PRINTER.fullmatch(name):
            if mode is Mode.INPUT:
                raise DeviceError(Cause.NOT_POSSIBLE)
            return _Printout(self._disk, layout)
        if _CASSETTE.fullmatch(name):
            return self._open_cassette(name.upper(), mode, layout)
        if not (on_disk := _name_on_disk(name)):
            return self._open_catalog(mode, layout)
        file = self._open_file(file_name(on_disk), mode, layout)
        if mode is not Mode.INPUT and not file.records:
            file.begin_writing()  # so that CLOSE makes it, even if it stays empty
        return file

    def delete(self, name: str) -> None:
        if not (_PRINTER.fullmatch(name) or _CASSETTE.fullmatch(name)):
            self._disk.delete(file_name(_name_on_disk(name)))

    def load(self, name: str) -> Program:
        """Read the program for a RUN statement, which stays in Extended BASIC as on the console."""
        program = self._disk.load(_name_on_disk(name))
        if is_from_shelf(program):  # some of which shape codes that only TI BASIC has
            return program
        return replace(program, has_extended_tokens=True)

    def _open_file(self, name: str, mode: Mode, layout: Layout) -> "_DiskFile":
        found = None if mode is Mode.OUTPUT else self._disk.read(name)
        layout = layout._replace(width=layout.width or (found.width if found else _USUAL_WIDTH))
        if (found and _layout_of(found) != layout) or (mode is Mode.INPUT and not found):
            raise DeviceError(Cause.MISSING_OR_OTHER_TYPE)
        return _DiskFile(self._disk, name, layout, records_of(found) if found else [])

    def _open_catalog(self, mode: Mode, layout: Layout) -> DataFile:
        layout = layout._replace(width=layout.width or _CATALOG_WIDTH)
        if mode is not Mode.INPUT or layout != (True, False, _CATALOG_WIDTH):
            raise DeviceError(Cause.MISSING_OR_OTHER_TYPE)
        entries = [*self._disk.catalog(), CatalogEntry("", 0, 0, 0)]
        return _DiskFile(self._disk, "", layout, [_record_of(*entry) for entry in entries])

    def _open_cassette(self, name: str, mode: Mode, layout: Layout) -> DataFile:
        """Open data on cassette, which is kept as the file CS1, behind the console's prompts."""
        if layout.is_variable or mode not in (Mode.INPUT, Mode.OUTPUT):
            raise DeviceError(Cause.NOT_POSSIBLE)
        width = min(-(-(layout.width or 1) // _CASSETTE_WIDTH), 3) * _CASSETTE_WIDTH
        file = self._open_file(CASSETTE, mode, layout._replace(width=width))
        button = "PLAY" if mode is Mode.INPUT else "RECORD"
        steps = "REWIND CASSETTE TAPE", f"PRESS CASSETTE {button}", "PRESS CASSETTE STOP"
        requests = [f"{step:23}{name}" for step in steps]
        file.first_requests, file.last_requests = requests[:2], requests[2:]
        return file


def _name_on_disk(name: str) -> str:
    if not (found := _DISK.fullmatch(name)):
        raise DeviceError(Cause.NO_DEVICE)
    return found[1]


def _record_of(*values: Value) -> bytes:
    return "".join(map(internal_item, values)).encode("latin-1", "replace")


def _layout_of(file: TiFile) -> Layout:
    return Layout(bool(file.flags & INTERNAL), file.is_variable, file.width)


class _DiskFile:
    """An open file. It is worked on in memory and written whole at CLOSE, so a kill tears none."""

    first_requests: Sequence[str] = ()
    last_requests: Sequence[str] = ()

    def __init__(self, disk: RecordedDisk, name: str, layout: Layout, records: list[bytes]) -> None:
        self._disk, self._name, self.layout, self.records = disk, name, layout, records
        self._room: int | None = None  # in bytes. It is None until the file is changed
        self._ends = [0]  # of a variable file: how far the first so many records reach

    def begin_writing(self) -> int:
        """Return the bytes that the file may take. The earlier one stays until this is closed."""
        if self._room is None:
            self._room = self._disk.room_for(self._name) * SECTOR
        return self._room

    def write(self, number: int, record: bytes) -> None:
        room = self.begin_writing()
        is_internal, is_variable, width = self.layout
        if is_variable:  # it ends after the record that was last written
            del self._ends[number + 1 :]
            for earlier in self.records[len(self._ends) - 1 : number]:
                self._ends.append(end_of_next_record(self._ends[-1], earlier))
            self._check_room(end_of_next_record(self._ends[-1], record) <= room)
            self.records[number:] = [record]
            return
        self._check_room(number < min(room // SECTOR * (SECTOR // width), _MOST_FIXED_RECORDS))
        blank = (b"\0" if is_internal else b" ") * width
        self.records += [blank] * (number + 1 - len(self.records))
        self.records[number] = record

    def _check_room(self, fits: bool) -> None:
        if not fits:
            self._disk.tell(DISK_IS_FULL)
            raise DeviceError(Cause.FULL)

    def close(self, is_finished: bool) -> None:
        if self._room is not None:
            is_internal, is_variable, width = self.layout
            flags = (INTERNAL if is_internal else 0) | (VARIABLE if is_variable else 0)
            write = self._disk.write if is_finished else self._disk.write_unfinished
            write(packed_records(self._name, flags, width, self.records))


class _Printout:
    """What goes to the printer, without control codes. It is added to the text file at CLOSE."""

    records: Sequence[bytes] = ()
    first_requests: Sequence[str] = ()
    last_requests: Sequence[str] = ()

    def __init__(self, disk: RecordedDisk, layout: Layout) -> None:
        self._disk = disk
        self.layout = layout._replace(width=layout.width or _USUAL_WIDTH)
        self._room, self._text = disk.room_to_print(), bytearray()

    def write(self, number: int, record: bytes) -> None:
        line = re.sub(rb"\x1b.|[^\n\f -~]", b"", record).rstrip(b" ") + b"\n"
        if len(self._text) + len(line) > self._room:
            self._disk.tell(PRINTOUT_IS_FULL)
            raise DeviceError(Cause.FULL)
        self._text += line

    def close(self, is_finished: bool) -> None:
        if self._text:
            self._disk.print(bytes(self._text))
