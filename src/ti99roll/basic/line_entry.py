"""Reads lines at the prompt: fresh ones, those that NUM numbers, and those opened for editing."""

import re
from functools import partial

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.effects.clock import Asking
from ti99roll.basic.effects.display import ROWS, WIDTH
from ti99roll.basic.effects.editor import ENDING_KEYS, Field
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.language.program import LAST_LINE, Program, spelled
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import asset_text

NUMBERED = re.compile(r" *([0-9]+) *(.*)", re.DOTALL)
_SETS_OF_CAPITALS, _SETS = range(1, 9), range(1, 13)  # of characters, as in CALL COLOR


class LineEntry:
    """Decides what stands in the editor for each line, and what the key that ends it leads to."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._last_typed = ""  # which REDO brings back
        self._unfinished = ""  # which the next fresh line starts with
        self._given: str | None = None  # what the open line had in it before anyone typed
        self.cancel()

    def cancel(self) -> None:
        """Stop numbering and editing, so that the next line is a fresh one."""
        self._next_number: int | None = None
        self._step: int | None = None  # while NUM is numbering

    @property
    def is_open(self) -> bool:
        return self._given is not None

    def keep_unfinished(self) -> None:
        """Have a half-typed line come back in the next fresh one, and a reply come with REDO."""
        editor = self._effects.editor
        if self.is_open and editor.text != self._given:
            self._unfinished = editor.text
        elif editor.is_open and not self.is_open:
            self._last_typed = editor.text.rstrip(" ") or self._last_typed

    def open_line(self, number: int, step: int | None = None) -> None:
        """Have the next line start with this number. With a step, so do those after it."""
        self._next_number, self._step = number, step

    def read(self, program: Program) -> Asking[str]:
        """Return a line for the prompt to obey, or "" if there is nothing to do."""
        number, step = self._next_number, self._step
        self.cancel()
        if number is None:
            return (yield from self._read_fresh(program))
        exists = number in program.lines and not program.is_protected
        before = listed(program, number, self._effects.dialect) if exists else f"{number} "
        line, ending = yield from self._edit(before, len(f"{number} "), shows_prompt=not exists)
        is_empty = line == str(number)
        if ending != Key.ENTER:
            self._open_neighbour(program, number, ending)
        elif step and not is_empty and number + step <= LAST_LINE:
            self.open_line(number + step, step)
        if line == before.rstrip(" "):
            return ""
        if exists:
            line = re.sub(f"^([0-9]+ REM){self._effects.dialect.remark_padding} ", r"\1 ", line)
        self._last_typed = line
        return line

    def _read_fresh(self, program: Program) -> Asking[str]:
        begun, self._unfinished = self._unfinished, ""
        line, ending = yield from self._edit("", shows_prompt=True, begun=begun)
        while ending == Key.REDO:
            line, ending = yield from self._edit(self._last_typed)
        numbered = NUMBERED.fullmatch(line)
        if numbered and ending != Key.ENTER and not numbered[2]:  # an arrow opens that line
            if int(numbered[1]) in program.lines:
                self.open_line(int(numbered[1]))
            return ""
        if numbered and ending != Key.ENTER:
            self._open_neighbour(program, int(numbered[1]), ending)
        self._last_typed = line or self._last_typed
        return line

    def _edit(
        self, text: str, fixed: int = 0, shows_prompt: bool = False, begun: str = ""
    ) -> Asking[tuple[str, int]]:
        """Type on the bottom row. PRINT's own column stays where it is, as on the console."""
        effects = self._effects
        if shows_prompt:
            effects.display.write(ROWS, -1, ">")
        can_redo = self._last_typed and not fixed
        endings = (*ENDING_KEYS, Key.REDO) if can_redo else ENDING_KEYS
        self._given, text = text, text + begun
        size = max(effects.dialect.typing_rows * WIDTH, len(text) + WIDTH)  # LIST spaces a line out
        field = Field(ROWS, 0, size, text, fixed, endings=endings, grows=True)
        field = field._replace(skipped=len(begun), aid=partial(_show_aid, effects))
        try:
            return (yield from effects.editor.read(field))
        finally:
            self._given = None
            effects.display.scroll()

    def _open_neighbour(self, program: Program, number: int, arrow: int) -> None:
        if arrow == Key.UP:
            self._next_number = max((each for each in program.lines if each < number), default=None)
        else:
            self._next_number = min((each for each in program.lines if each > number), default=None)


def listed(program: Program, number: int, dialect: Dialect) -> str:
    """A line as LIST shows it. A remark's letters that the TI lacks become question marks."""
    line = re.sub(
        "^REM(?= )", f"REM{dialect.remark_padding}", spelled(program.lines[number], dialect)
    )
    return f"{number} {line}".encode("latin-1", "replace").decode("latin-1")


def _show_aid(effects: Effects) -> Asking[int]:
    """Show F7's page of commands until a key is struck, and return that key."""
    display = effects.display
    codes, lines = bytes(display.codes), list(display.lines)
    display.clear()
    display.backdrop = Colour.BLACK
    for number in _SETS:
        ink = Colour.DARK_YELLOW if number in _SETS_OF_CAPITALS else Colour.WHITE
        display.color(number, ink + 1, Colour.TRANSPARENT + 1)
    for row, text in enumerate(asset_text("aid.txt").splitlines(), start=1):
        display.write(row, 0, text)
    try:
        while (code := effects.keys.take_typed()) is None:
            yield effects.clock.time_of_a_look()
    finally:
        display.codes[:], display.lines[:] = codes, lines
        effects.reset_screen(Colour.CYAN)
    return code
