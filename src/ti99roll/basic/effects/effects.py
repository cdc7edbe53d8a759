"""Gathers the screen, keys and sound, and has the statements that need several of them."""

import textwrap
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.effects.clock import Asking, Clock, Waits
from ti99roll.basic.effects.display import EDGE, ROWS, WIDTH, Display
from ti99roll.basic.effects.editor import Editor, Field
from ti99roll.basic.effects.keys import Keys
from ti99roll.basic.effects.printer import Item, Printer, Separator, wrapped_place
from ti99roll.basic.effects.sound import Sounds
from ti99roll.basic.effects.sprites import Sprites
from ti99roll.basic.errors import BAD_INPUT, MISMATCH, Fault, TooLargeError
from ti99roll.basic.values import Value, read_number, split_items, whole_argument
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import FONT, read_font
from ti99roll.machine.chips.sound import BEEP, HONK
from ti99roll.machine.chips.vdp import Vdp

# The games' font draws < and > as pointers, and BASIC needs them as signs.
PLAIN_SIGNS = read_font("font.txt", prefix="plain")
_LONGEST_BESIDE_A_PLACE = 19  # a longer message leaves no room for ` IN 32767`

Warn = Callable[[Fault], None]


class Clauses(NamedTuple):
    """The values of AT, SIZE, BEEP, ERASE ALL and VALIDATE in a DISPLAY or an ACCEPT."""

    at: tuple[object, object] | None = None
    size: object = None
    beeps: bool = False
    erases: bool = False
    allowed: Container[str] | None = None


class Effects:
    """Everything outside the interpreter that a statement can work on."""

    def __init__(self, hardware: PrivateHardware, clock: Clock, dialect: Dialect) -> None:
        self.clock = clock
        self.keys = Keys(hardware, clock)
        self.display = Display(FONT | PLAIN_SIGNS, dialect)
        self.printer = Printer(self.display)
        self.sprites = Sprites(self.display, clock)
        self.editor = Editor(self.display, self.keys, clock)
        self.sounds = Sounds(hardware, clock, self.keys)

    @property
    def dialect(self) -> Dialect:
        return self.display.dialect

    def show(self, vdp: Vdp, has_cursor: bool = True) -> None:
        """Write the screen and the sprites to the video chip."""
        cursor = self.editor.cursor if has_cursor else None
        self.display.show(vdp, cursor, self.sprites.attributes(), self.sprites.size)

    def reset_screen(self, backdrop: Colour) -> None:
        """Undo a program's colours, letters and sprites. Text and the shapes from 128 stay."""
        self.display.backdrop = backdrop
        self.display.charset(last=127)
        self.sprites.delete_all()
        self.sprites.magnify(1)

    # Statements that write

    def clear(self) -> None:
        self.display.clear()
        self.printer.used = 0

    def hchar(self, *values: float) -> Waits:
        time = self.dialect.pace.hchar_cell
        return (time for _ in self.display.sweep("HCHAR", *values))

    def vchar(self, *values: float) -> Waits:
        time = self.dialect.pace.vchar_cell
        return (time for _ in self.display.sweep("VCHAR", *values))

    def print(self, items: Iterable[Item]) -> Waits:
        return (self.dialect.pace.scroll for _ in self.printer.print(items))

    def display_with(self, clauses: Clauses, items: Iterable[Item]) -> Waits:
        printer, size = self._obey_clauses("DISPLAY", clauses)
        if size is not None:
            printer.print_within(abs(size), items)
            items = [Separator.SEMICOLON] if clauses.at else []
        for _ in printer.print(items):
            yield 0 if clauses.at else self.dialect.pace.scroll

    # Statements that ask

    def accept(self, clauses: Clauses, is_text: bool, warn: Warn) -> Asking[Value]:
        while True:
            printer, size = self._obey_clauses("ACCEPT", clauses)
            if size is None and not clauses.at:
                reply = yield from self._read_line(clauses.allowed)
            else:
                if not clauses.at and printer.used and printer.used + abs(size or 0) > WIDTH:
                    printer.new_line()
                reply = yield from self._read_field(printer, size or WIDTH, clauses.allowed)
            if values := _converted([reply], [is_text], MISMATCH if reply else BAD_INPUT, warn):
                return values[0]

    def input(
        self, prompt: str | None, are_texts: Sequence[bool], warn: Warn
    ) -> Asking[list[Value]]:
        while True:
            reply = yield from self.linput(prompt)
            if values := _converted(split_items(reply) or [], are_texts, BAD_INPUT, warn):
                return values
            if self.dialect.retry_prompt:
                prompt = self.dialect.retry_prompt
            else:
                yield from self.print([])

    def linput(self, prompt: str | None) -> Asking[str]:
        """Ask for a line. With no prompt it writes `?`, and skips a cell without blanking it."""
        yield from self.print(["?" if prompt is None else prompt, Separator.SEMICOLON])
        if prompt is None:
            self.printer.used = min(self.printer.used + 1, WIDTH)
        self.sounds.signal(BEEP)
        return (yield from self._read_line())

    def request(self, words: str) -> Waits:
        """Ask a person to do something, such as to rewind a tape, and wait for ENTER."""
        yield from self.print([Separator.COLON, f"* {words}"])
        yield from self.print(["  THEN PRESS ENTER", Separator.SEMICOLON])
        self.sounds.signal(BEEP)
        yield from self._read_line(allowed=())

    def _read_line(self, allowed: Container[str] | None = None) -> Asking[str]:
        """Read from where PRINT has got to, and on into the next rows."""
        printer = self.printer
        if printer.used == WIDTH:
            printer.new_line()
        used, printer.used = printer.used, WIDTH  # so that ending the row blanks nothing typed
        self.display.blank_to_edge(used)
        size = self.dialect.typing_rows * WIDTH - used
        reply, _ = yield from self.editor.read(Field(ROWS, used, size, allowed=allowed))
        printer.new_line()
        return reply

    def _read_field(
        self, printer: Printer, size: int, allowed: Container[str] | None
    ) -> Asking[str]:
        """Read within one row. A negative size keeps what stands there."""
        row, used = printer.row, printer.used
        length = min(abs(size), WIDTH - used)
        text = self.display.read(row, used, length) if size < 0 else " " * length
        field = Field(row, used, length, text.replace(chr(EDGE), " "), allowed=allowed)
        reply, _ = yield from self.editor.read(field)
        printer.used += length
        return reply

    def _obey_clauses(self, statement: str, clauses: Clauses) -> tuple[Printer, int | None]:
        """Erase and beep if asked to, and return where to write and the size."""
        printer, size = self.printer, None
        if clauses.at:
            row = wrapped_place(statement, "the row", clauses.at[0], ROWS)
            column = wrapped_place(statement, "the column", clauses.at[1], WIDTH)
            printer = Printer(self.display, row, column - 1)
        elif printer.used == WIDTH:
            printer.new_line()
        if clauses.size is not None:
            size = whole_argument(statement, "the size", clauses.size, (-32_768, -1), (1, 32_767))
        if clauses.erases:
            self.clear()
        if clauses.beeps:
            self.sounds.signal(BEEP)
        return printer, size

    # What the console itself says, which takes no time

    def tell(self, *lines: str) -> None:
        """Write each line on the bottom row and scroll. An empty one scrolls the row as it is."""
        for line in lines:
            known = line.encode("ascii", "replace").decode()
            for row in textwrap.wrap(known, WIDTH, break_on_hyphens=False) or [""]:
                self.display.write(ROWS, 0, row)
                self.display.scroll()
        self.printer.used = 0

    def complain(self, message: str, place: str = "") -> None:
        """Honk, and write a message such as `* BAD VALUE` with a place such as `IN 110`."""
        self.sounds.signal(HONK)
        rows = textwrap.wrap(message, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
        if place and len(rows[-1]) <= _LONGEST_BESIDE_A_PLACE:
            rows[-1] += f" {place}"
        elif place:
            rows.append(" " * self.dialect.place_indent + place)
        self.tell(*rows)

    def warn(self, fault: Fault, place: str = "") -> None:
        self.tell("", self.dialect.warning)
        self.complain(f"  {self.dialect.message(fault)}", place)


def _converted(
    items: Sequence[str], are_texts: Sequence[bool], fault: Fault, warn: Warn
) -> list[Value]:
    """Turn a reply's items into values. If they do not suit, warn and return none."""
    try:
        pairs = zip(items, are_texts, strict=False)
        found = [item if is_text else read_number(item) for item, is_text in pairs]
    except TooLargeError as error:
        found, fault = [], error.fault
    values: list[Value] = [value for value in found if value is not None]
    if len(values) == len(items) == len(are_texts):
        return values
    warn(fault)
    return []
