"""Puts a listing's lines together again after a printer, a screen or an editor has wrapped them.

First the rows are gathered into lines. Then those are joined in each way that they could have been
wrapped, and the way that makes most sense is taken. A row that stays in doubt is refused.
"""

import re
import reprlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ti99roll.basic.dialect import EXTENDED_BASIC
from ti99roll.basic.errors import ListingError
from ti99roll.basic.language.program import LONGEST_LINE, makes_sense, spelled

NUMBERED = re.compile(r"[ \t>]*+([0-9]++)(?![,;:.)])[ \t]*+(.*)", re.DOTALL)
# Remarks and commands that stand between the lines of a file that is meant to be pasted.
_COMMANDS = "NEW|RUN|LIST|SAVE|OLD|RES|NUM|BYE|CALL CLEAR|CALL FILES"
_REMARK = r"REM\b|[!']|//|#(?![0-9]+[:,)])|;(?!.*::)"
ASIDE = re.compile(rf"(?i)[ \t>]*+(?:$|{_REMARK}|(?:{_COMMANDS})\b(?!.*::))")
# The parts of a line in which spaces count, or else do no harm.
TEXT = re.compile(
    r'(?is)(?P<string>"[^"]*"?)|(?P<remark>(?:(?<![A-Z])REM\b|!).*)'
    r"|(?P<data>(?<![A-Z])(?:DATA|IMAGE)\b.*)"
)
USUAL_WIDTHS = (28, 32, 40, 64, 72, 80)
NARROWEST = 20

_JOINING_WORD = re.compile(r"(?i)(?:ELSE|THEN|TO|STEP|AND|OR)\b")
_SENSELESS = 10  # how much worse a line that cannot be parsed is than a stray space
_BREAKS_THAT_SHOW_A_WIDTH = 3


class TextLine(NamedTuple):
    """A line of a listing, with the number of the row of text on which it starts."""

    row: int
    text: str


def unwrap(rows: Sequence[TextLine], notices: list[str]) -> list[TextLine]:
    """Join the rows into numbered lines, and leave out the remarks and commands between them."""
    width = max(len(row.text) for row in rows if not ASIDE.match(row.text))
    groups = _Gatherer(rows, width).gather()
    wrapped = [group for group in groups if len(group) > 1]
    layout = _choose_layout(wrapped, width, notices) if wrapped else None
    return [TextLine(group[0].row, _join(group, layout)) for group in groups]


def _doubt(row: TextLine) -> ListingError:
    return ListingError(
        f"is unclear on line {row.row} of its text, {reprlib.repr(row.text.strip())}, which may"
        " be the rest of the line above. Put each BASIC line on a line of its own"
    )


def _unnumbered(row: TextLine, last: TextLine) -> ListingError:
    return ListingError(
        f"has no line number on line {row.row} of its text, after {_number(last)}, which is"
        f" {reprlib.repr(row.text.strip())}"
    )


# Gathering the rows into lines


class _Gatherer:
    """Decides of each row whether it starts a line, goes on with one, or stands between lines."""

    def __init__(self, rows: Sequence[TextLine], width: int) -> None:
        self._rows, self._width = rows, width
        self._has_fragments = any(map(_is_fragment, rows))
        self._is_surely_wrapped = self._has_fragments or width in USUAL_WIDTHS

    def gather(self) -> list[list[TextLine]]:
        groups = [[self._rows[0]]]
        for place, (above, row) in enumerate(pairwise(self._rows), start=1):
            group = groups[-1]
            if above is group[-1] and self._goes_on(group, place):
                group.append(row)
                if len(group) * self._width > 3 * LONGEST_LINE:
                    raise _unnumbered(row, group[0])
            elif _is_bare_number(row) and (
                self._has_fragments or self._may_be_full(group[-1], row)
            ):
                raise _doubt(row)
            elif NUMBERED.match(row.text):
                groups.append([row])
            elif not ASIDE.match(row.text):
                raise _unnumbered(row, group[0])
        return groups

    def _may_be_full(self, above: TextLine, row: TextLine) -> bool:
        """Whether the first word of a row would not have fitted on the row above."""
        return len(above.text) + 1 + len(row.text.split()[0]) > self._width

    def _goes_on(self, group: list[TextLine], place: int) -> bool:
        """Whether the row at this place is more of the line in the group above it."""
        row = self._rows[place]
        if not row.text.strip():
            return len(row.text) == len(group[-1].text) == self._width
        is_numbered, is_aside = _is_numbered(row), ASIDE.match(row.text)
        is_full = self._may_be_full(group[-1], row)
        if is_full and self._is_surely_wrapped and not (is_numbered or is_aside):
            return True
        is_cut_short = _is_cut_short(group)
        if is_numbered and _starts_a_line(row) and not (is_full or is_cut_short):
            return False
        is_finished = not is_cut_short and self._makes_sense(group)
        if is_finished and not is_full:
            return False
        if is_numbered:
            return self._numbered_row_goes_on(group, place, is_finished)
        if is_aside:
            return self._aside_goes_on(group, place, is_finished)
        if not self._makes_sense([*group, *self._rows_of_line_at(place)]):
            return is_cut_short
        if is_finished:
            raise _doubt(row)
        return True

    def _numbered_row_goes_on(self, group: list[TextLine], place: int, is_finished: bool) -> bool:
        row, own_rows = self._rows[place], self._rows_of_line_at(place)
        is_full, ending = self._may_be_full(group[-1], row), _ends_in(group)
        is_sound = _starts_a_line(row) and _number(row) > 0 and self._makes_sense(own_rows)
        is_in_order = _number(row) > _number(group[0])
        if is_in_order and is_sound and (is_finished or ending != "code"):
            return False
        if is_in_order and not (is_full or self._has_fragments):
            return False
        is_stray = not (is_sound or is_in_order)
        if not self._makes_sense([*group, *own_rows]):
            return is_full and self._is_surely_wrapped and is_stray
        is_misplaced = is_stray or not _starts_a_line(row) or (ending == "code" and not is_in_order)
        if not is_finished or (self._is_surely_wrapped and is_misplaced):
            return True
        # Anything at all can follow a remark or DATA, so there a joined line's sense tells nothing.
        if ending in ("remark", "data") and not is_stray and (is_sound or _is_code(row)):
            return False
        raise _doubt(row)

    def _aside_goes_on(self, group: list[TextLine], place: int, is_finished: bool) -> bool:
        row = self._rows[place]
        is_full, ending = self._may_be_full(group[-1], row), _ends_in(group)
        if not self._makes_sense([*group, *self._rows_of_line_at(place)]):
            is_faulty_code = not is_finished or _is_code(row)
            return is_full and self._is_surely_wrapped and is_faulty_code
        if row.text.strip().upper() == "RUN" and row is self._rows[-1]:
            if is_finished:
                return False
            raise _doubt(row)
        if not is_finished or self._is_surely_wrapped:
            return is_full or ending != "data"
        if ending == "remark" or row.text.lstrip().startswith("!"):
            return False  # either way it is only a remark
        raise _doubt(row)

    def _rows_of_line_at(self, place: int) -> list[TextLine]:
        """A row, with those after it that seem to be more of the same line."""
        rows = [self._rows[place]]
        for row in self._rows[place + 1 : place + LONGEST_LINE // NARROWEST]:
            is_own_line = _is_numbered(row) and _starts_a_line(row)
            is_aside = ASIDE.match(row.text) and len(rows[-1].text) < self._width - 1
            if is_own_line or is_aside or not row.text.strip():
                break
            rows.append(row)
        return rows

    def _makes_sense(self, group: list[TextLine]) -> bool:
        layouts = (self._width, self._width + 1, None)
        return _ends_in(group) != "string" and any(_parses(group, each) for each in layouts)


def _number(row: TextLine) -> int:
    found = NUMBERED.match(row.text)
    return int(found[1][:9]) if found else 0


def _statements(line: str) -> str:
    found = NUMBERED.match(line)
    return found[2] if found else line


def _is_bare_number(row: TextLine) -> bool:
    return bool(NUMBERED.match(row.text)) and not _statements(row.text)


def _is_numbered(row: TextLine) -> bool:
    """Whether a row has a number that stands apart, or one that runs into a statement."""
    is_spaced = re.match(r"[ \t>]*[0-9]+[ \t]+[^ \t]", row.text)
    return bool(is_spaced) or (
        _starts_a_line(row) and (_is_code(row) or makes_sense(_statements(row.text)))
    )


def _starts_a_line(row: TextLine) -> bool:
    """Whether a row has a number, and then something with which a statement can begin."""
    found = NUMBERED.match(row.text)
    return bool(found and re.match("[!@-z]", found[2]) and not _JOINING_WORD.match(found[2]))


def _is_code(row: TextLine) -> bool:
    """Whether a row looks more like a statement, however faulty, than like words."""
    return bool(re.search(r'[=("]|^(?i:PRINT|CALL|GOTO|GOSUB|NEXT)\b', _statements(row.text)))


def _is_fragment(row: TextLine) -> bool:
    """Whether a row could not even be a statement that has lost its number."""
    is_whole = _is_numbered(row) or _is_bare_number(row) or ASIDE.match(row.text)
    return not (is_whole or makes_sense(row.text))


def _ends_in(group: list[TextLine]) -> str:
    """Whether the rows end in a "string" that is still open, a "remark", "data" or "code"."""
    text = "".join(row.text for row in group)
    parts = list(TEXT.finditer(text))
    if not parts or parts[-1].end() < len(text):
        return "code"
    if parts[-1].lastgroup != "remark" and parts[-1][0].count('"') % 2:
        return "string"
    return "code" if parts[-1].lastgroup == "string" else parts[-1].lastgroup or "code"


def _is_cut_short(group: list[TextLine]) -> bool:
    """Whether the rows end where a line hardly would."""
    text = "".join(row.text for row in group).rstrip().upper()
    endings = {"string": ("",), "code": ("::", "THEN", "ELSE"), "data": (",",), "remark": ()}
    return text.endswith(endings[_ends_in(group)])


# Joining them. A layout is the column at which the rows were cut, or None if between words.

Layout = int | None


def _pieces(group: list[TextLine], layout: Layout) -> list[str]:
    """The rows, with the spaces that were lost at their ends put back."""
    *full, last = [row.text for row in group]
    if layout is None and full:
        return [*(f"{text.strip()} " for text in full), last.lstrip()]
    return [*(text.ljust(layout or 0) for text in full), last]


def _join(group: list[TextLine], layout: Layout) -> str:
    return "".join(_pieces(group, layout))


def _parses(group: list[TextLine], layout: Layout) -> bool:
    return makes_sense(_statements(_join(group, layout)))


class _Break(NamedTuple):
    """The end of one row of a line, and the start of the next."""

    above: str
    row: TextLine
    place: str  # "string", "remark", "data" or "code"


def _breaks(group: list[TextLine], layout: Layout) -> Iterator[_Break]:
    pieces = _pieces(group, layout)
    parts = list(TEXT.finditer("".join(pieces)))
    for offset, (above, row) in zip(accumulate(map(len, pieces)), pairwise(group), strict=False):
        part = next((part for part in parts if part.start() < offset < part.end()), None)
        place = (part and part.lastgroup) or "code"
        if part and place == "data":
            if part.string.count('"', part.start(), offset) % 2:
                place = "string"
            elif above.text.rstrip().endswith(",") or row.text.lstrip().startswith(","):
                place = "code"
        yield _Break(above.text, row, place)


def _oddness(groups: list[list[TextLine]], layout: Layout) -> int:
    """How much speaks against a layout: lines that make no sense, and spaces that look wrong."""
    oddness = 0
    for group in groups:
        if not _parses(group, layout):
            oddness += _SENSELESS
        for above, row, place in _breaks(group, layout):
            if layout and place == "code" and not above.endswith("::"):
                spaces = layout - len(above.rstrip()) + len(row.text) - len(row.text.lstrip())
                runs_together = re.search(r'[0-9"$]$', above) and _JOINING_WORD.match(row.text)
                oddness += spaces > 1 or (spaces == 0 and bool(runs_together))
    return oddness


def _possible_layouts(breaks: list[_Break], width: int) -> list[Layout]:
    """The layouts that could have left rows of these lengths, with these spaces at their ends."""
    short = [each for each in breaks if len(each.above) < width - 1]
    if not short and any(each.above.endswith(" ") for each in breaks):
        is_flowed = all(each.above.endswith(" ") for each in breaks)
        return [width, None] if is_flowed else [width]
    # Rows that have lost a closing space are one short, and it may be that all of them have.
    columns: list[Layout] = [width, width + 1]
    has_leading_spaces = [each for each in breaks if each.row.text.startswith(" ")]
    is_indented = all(each.row.text.startswith("  ") for each in breaks)
    if has_leading_spaces and not is_indented and len(short) <= len(breaks) / 4:
        return columns
    return [None] if short or (is_indented and len(breaks) > 1) else [*columns, None]


def _choose_layout(groups: list[list[TextLine]], width: int, notices: list[str]) -> Layout:
    """Find how the lines were wrapped, or refuse the first row that could be read in two ways."""
    breaks = [each for group in groups for each in _breaks(group, width)]
    oddness = {each: _oddness(groups, each) for each in _possible_layouts(breaks, width)}
    best = [layout for layout in oddness if oddness[layout] == min(oddness.values())]
    layout = best[0]
    shows_width = layout is not None and len(breaks) >= _BREAKS_THAT_SHOW_A_WIDTH
    for group in groups:
        is_by_hand = all(row.text.rstrip().endswith("::") for row in group[:-1])
        is_too_narrow = width < NARROWEST and not is_by_hand
        is_sure = layout in USUAL_WIDTHS or (shows_width and len(best) == 1)
        is_faulty_anyway = is_sure and not _parses(group, None)
        if is_too_narrow or not (_parses(group, layout) or is_faulty_anyway):
            raise _unnumbered(group[1], group[0])
        readings = {spelled(_statements(_join(group, each)), EXTENDED_BASIC) for each in best}
        if len(readings) > 1 and layout not in USUAL_WIDTHS:
            raise _doubt(group[1])
        if len(readings) > 1 and not shows_width:
            notices.append(f"line {_number(group[0])} is read as wrapped at {layout} columns")
    for each in breaks:
        # Between words, nothing tells how many spaces stood there, or that a long word was not cut.
        words = [*each.above.split()[-1:], *each.row.text.split()[:1]]
        may_be_cut = None in best and layout != width and len("".join(words)) > width
        if (layout is None or may_be_cut) and each.place in ("string", "data"):
            raise _doubt(each.row)
    return layout
