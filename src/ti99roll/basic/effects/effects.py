"""All that a statement can work, and the statements that take time or need several parts."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from ti99roll.basic.effects.clock import Asking, Clock, Waits
from ti99roll.basic.effects.display import EDGE, ROWS, WIDTH, Display
from ti99roll.basic.effects.editor import Editor
from ti99roll.basic.effects.printer import Item, Printer, Separator, wrapped
from ti99roll.basic.effects.scanner import Scanner
from ti99roll.basic.effects.sound import Sounder
from ti99roll.basic.effects.sprites import Sprites
from ti99roll.basic.errors import BAD_INPUT, MISMATCH, ExcessError, Fault
from ti99roll.basic.values import Value, read_number, split_items, whole
from ti99roll.machine.cartridge import Hardware
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import FONT, read_font
from ti99roll.machine.chips.sound import BEEP, HONK
from ti99roll.machine.chips.vdp import Vdp

PLAIN_SIGNS = read_font("font.txt", prefix="plain")

Warn = Callable[[Fault], None]


class Pace(NamedTuple):
    """The frames that the parts of a statement take."""

    scroll: float
    across: float = 0  # for each cell of HCHAR
    down: float = 0


class Field(NamedTuple):
    """The clauses of DISPLAY and ACCEPT."""

    at: tuple[object, object] | None = None
    size: object = None
    beeps: bool = False
    erases: bool = False
    allowed: Container[str] | None = None


class Effects:
    def __init__(self, hardware: Hardware, clock: Clock, pace: Pace, is_listing: bool) -> None:
        self.clock, self.pace = clock, pace
        self.scanner = scanner = Scanner(hardware, clock, is_listing)
        self.display = Display(FONT | PLAIN_SIGNS if is_listing else FONT)
        self.printer = Printer(self.display)
        self.sprites = Sprites(self.display, clock)
        self.editor = Editor(self.display, scanner, clock)
        self.sounder = Sounder(hardware, clock)

    def show(self, vdp: Vdp, has_cursor: bool = True) -> None:
        cursor = self.editor.cursor if has_cursor else None
        self.display.show(vdp, cursor, self.sprites.attributes(), self.sprites.size)

    def restore(self, is_running: bool) -> None:
        """As any stop does. Text stays, and so do the shapes from 128."""
        is_green = is_running and not self.display.is_extended
        self.display.backdrop = Colour.LIGHT_GREEN if is_green else Colour.CYAN
        self.display.charset(last=127)
        self.sprites.delete_all()
        self.sprites.magnify(1)

    def clear(self) -> None:
        self.display.clear()
        self.printer.used = 0

    def hchar(self, *values: float) -> Waits:
        return (self.pace.across for _ in self.display.sweep("HCHAR", *values))

    def vchar(self, *values: float) -> Waits:
        return (self.pace.down for _ in self.display.sweep("VCHAR", *values))

    def print(self, items: Iterable[Item]) -> Waits:
        return (self.pace.scroll for _ in self.printer.print(items))

    def display_in(self, field: Field, items: Iterable[Item]) -> Waits:
        printer, size = self._open("DISPLAY", field)
        if size is not None:
            printer.print_within(abs(size), items)
            items = [Separator.SEMICOLON] if field.at else []
        for _ in printer.print(items):
            yield 0 if field.at else self.pace.scroll

    def accept(self, field: Field, is_text: bool, warn: Warn) -> Asking[Value]:
        while True:
            printer, size = self._open("ACCEPT", field)
            if size is None and not field.at:
                reply = yield from self.read_line(allowed=field.allowed)
            else:
                row, used = printer.row, printer.used
                length = min(abs(size or WIDTH), WIDTH - used)
                text = self.display.read(row, used, length) if (size or 0) < 0 else " " * length
                text = text.replace(chr(EDGE), " ")
                reply = yield from self.editor.read(row, used, length, text, 0, field.allowed)
                if not field.at:
                    printer.used += length
                    printer.new_line()
            values = _converted([reply], [is_text], MISMATCH, warn)
            if values:
                return values[0]

    def input(self, prompt: str, are_texts: Sequence[bool], warn: Warn) -> Asking[list[Value]]:
        while True:
            reply = yield from self.linput(prompt)
            if values := _converted(split_items(reply) or [], are_texts, BAD_INPUT, warn):
                return values
            if self.display.is_extended:
                yield from self.print([])
            else:
                prompt = "TRY AGAIN: "

    def linput(self, prompt: str) -> Asking[str]:
        yield from self.print([prompt, Separator.SEMICOLON])
        self.sounder.signal(BEEP)
        return (yield from self.read_line())

    def read_line(
        self,
        text: str = "",
        place: int = 0,
        allowed: Container[str] | None = None,
        recalled: str = "",
    ) -> Asking[str]:
        """From where PRINT has got to, and on into the next rows."""
        printer, rows = self.printer, 5 if self.display.is_extended else 4
        if printer.used == WIDTH:
            printer.new_line()
        used = printer.used
        self.display.write(ROWS, used, " " * (WIDTH - used))
        self.editor.recalled = recalled
        try:
            return (
                yield from self.editor.read(ROWS, used, rows * WIDTH - used, text, place, allowed)
            )
        finally:
            printer.used = WIDTH  # so that nothing typed is blanked
            printer.new_line()

    def complain(self, words: str, place: str = "", after: Sequence[str] = ()) -> None:
        """An error, such as `* BAD VALUE` and `IN 110`. No word is split."""
        self.sounder.signal(HONK)
        self.tell("", *words.split("\n")[:-1], *_placed(words.split("\n")[-1], place), *after)

    def tell(self, *lines: str) -> None:
        """What the console itself has to say, which takes no time."""
        for line in lines:
            for _ in self.printer.print([line]):
                pass

    def warn(self, fault: Fault, place: str = "") -> None:
        is_extended = self.display.is_extended
        heading = "* WARNING" if is_extended else "* WARNING:"
        self.complain(f"{heading}\n  {fault.words(is_extended)}", place)

    def _open(self, statement: str, field: Field) -> tuple[Printer, int | None]:
        printer, size = self.printer, None
        if field.at:
            row = wrapped(statement, "the row", field.at[0], ROWS)
            used = wrapped(statement, "the column", field.at[1], WIDTH) - 1
            printer = Printer(self.display, row, used)
        elif printer.used == WIDTH:
            printer.new_line()
        if field.size is not None:
            size = whole(statement, "the size", field.size, (-32_768, -1), (1, 32_767))
        if field.erases:
            self.clear()
        if field.beeps:
            self.sounder.signal(BEEP)
        return printer, size


def _placed(words: str, place: str) -> list[str]:
    if len(line := f"{words} {place}".rstrip()) <= WIDTH:
        return [line]
    first, *rest = re.findall(rf".{{1,{WIDTH}}}(?= |$)|\S+", words)
    tail = " ".join([*(part.strip() for part in rest), place]).strip()
    return [first, f"  {tail}"]


def _converted(
    items: Sequence[str], are_texts: Sequence[bool], fault: Fault, warn: Warn
) -> list[Value]:
    """A reply's values, or none after a warning."""
    try:
        pairs = zip(items, are_texts, strict=False)
        found = [item if is_text else read_number(item) for item, is_text in pairs]
    except ExcessError as excess:
        found, fault = [], excess.fault
    values: list[Value] = [value for value in found if value is not None]
    if len(values) == len(items) == len(are_texts):
        return values
    warn(fault)
    return []
