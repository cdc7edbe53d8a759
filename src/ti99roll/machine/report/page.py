"""Writes the report as one page of HTML: the verdict, and then each moment with its causes."""

import html
from collections.abc import Collection, Iterable
from itertools import groupby

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.losses import LossWatch
from ti99roll.machine.machine import Machine
from ti99roll.machine.report.causes import Cause, Causes, Kind
from ti99roll.machine.report.pictures import side_by_side
from ti99roll.machine.television.standards import Tuning, dots_on_view
from ti99roll.system.assets import asset_text
from ti99roll.system.terminal import escape_controls

_MOST_PICTURES = 40  # later moments have only their words
_MOST_RUNS = 4  # of numbers in a list
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{verdict} {title}</title>
<style>
{style}</style>
<header class="{mood}">
<h1>{verdict}</h1>
<p>{summary}</p>
<p class="run">{title} · {run}</p>
</header>
<main>
{body}
</main>
<footer>{footer}</footer>
</html>
"""


class Report:
    """Watches a machine from now on, and at the end writes what overscan hid."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._causes = machine, Causes(machine.source_of)
        self.watch = LossWatch(machine, always_overscans=True, on_change=self._causes.see)

    def page(self, error: str | None = None) -> bytes:
        """Return the file. `error` is the message with which the program stopped, if it did."""
        watch = self.watch
        watch.look()
        causes = self._causes.finish(watch.seconds)
        serious = _of_kinds(causes, Kind.DRAWING, Kind.STAYING_SPRITE)
        background = _of_kinds(causes, Kind.BACKGROUND)
        crossing = _of_kinds(causes, Kind.CROSSING_SPRITES)
        # A key may have changed the set during the run.
        tuning = (serious or background)[0].still.tuning if serious or background else watch.tuning
        mood, verdict, summary = _verdict(serious, background, crossing, tuning)
        sections = [
            f'<p class="error">The program stopped with <code>{_text(error)}</code>,'
            " so this page covers only what came before.</p>"
            if error
            else "",
            _section("What is lost", "", serious),
            _section("Only background", "These cells hold nothing but plain colour.", background),
            _section("Only passing", "A sprite that crosses the edge is no fault.", crossing),
        ]
        if not causes and (last := watch.last_still):
            sections.append(f"<h2>The last screen</h2><article>{side_by_side(last, [])}</article>")
        return _PAGE.format(
            style=asset_text("report.css"),
            mood=mood,
            verdict=verdict,
            summary=summary,
            title=_text(self._machine.title),
            run=f"{_clock(watch.seconds)} of play · {_count(watch.frames, 'frame')} checked",
            body="\n".join(filter(None, sections)),
            footer=_what_is_hidden(tuning),
        ).encode()


def _of_kinds(causes: list[Cause], *kinds: Kind) -> list[Cause]:
    return [cause for cause in causes if cause.culprit.kind in kinds]


# The verdict


def _verdict(
    serious: list[Cause], background: list[Cause], crossing: list[Cause], tuning: Tuning
) -> tuple[str, str, str]:
    """Return the header's style, its headline and the sentence under that."""
    the_set = "a British set" if tuning.standard.is_pal else "this American set"
    if serious:
        return "bad", f"Part of the picture is lost on {the_set}.", _summary(serious)
    if background:
        return "fair", f"Only background is lost on {the_set}.", "No letter or shape was cut off."
    summary = "Sprites only pass over the edge." if crossing else "Every dot stayed in view."
    return "good", f"Nothing is lost on {the_set}.", summary


def _summary(causes: list[Cause]) -> str:
    cells = {cell for cause in causes for cell in cause.cells}
    lines = {cause.culprit.line for cause in causes if cause.culprit.line}
    sprites = {number for cause in causes for number in cause.sprites}
    sentences = []
    if cells:
        columns = _numbered("column", {column for _, column in cells})
        sentences.append(f"Dots are lost in {_count(len(cells), 'cell')} of {columns}.")
    if lines:
        named = (
            _numbered("line", lines)
            if len(lines) <= _MOST_RUNS
            else f"the {len(lines)} lines below"
        )
        sentences.append(f"Look at {named}.")
    if sprites:
        verb = "stays" if len(sprites) == 1 else "stay"
        sentences.append(f"{_numbered('Sprite', sprites)} {verb} at the edge.")
    return " ".join(sentences)


def _what_is_hidden(tuning: Tuning) -> str:
    left, _, right, _ = dots_on_view(tuning)
    standard = "PAL" if tuning.standard.is_pal else "NTSC"
    return (
        f"At {tuning.overscan}% overscan, this {standard} set shows columns {-(-left // 8) + 1}"
        f" to {right // 8} whole. Columns 3 to 30 are safe on every set."
        " Rows and columns count from 1, as in HCHAR."
    )


# The moments


def _section(heading: str, remark: str, causes: list[Cause]) -> str:
    """Show causes under a heading. Those that are best seen on one screen share its pictures."""
    if not causes:
        return ""
    moments: dict[int, list[Cause]] = {}
    for cause in causes:
        moments.setdefault(id(cause.still), []).append(cause)
    articles = [
        _moment(together, has_pictures=number < _MOST_PICTURES)
        for number, together in enumerate(moments.values())
    ]
    return "\n".join([f"<h2>{heading} <small>{remark}</small></h2>", *articles])


def _moment(causes: list[Cause], has_pictures: bool) -> str:
    still, boxes = causes[0].still, [box for cause in causes for box in cause.boxes]
    pictures = side_by_side(still, boxes) if has_pictures else ""
    return f"<article><ul>{''.join(map(_item, causes))}</ul>{pictures}</article>"


def _item(cause: Cause) -> str:
    culprit, facts = cause.culprit, []
    if culprit.line:
        what = f"<code><b>{culprit.line}</b> {_text(culprit.source)}</code>"
    elif culprit.kind is Kind.STAYING_SPRITE:
        what = f"Sprite {culprit.sprite} stays at the edge"
    elif culprit.kind is Kind.CROSSING_SPRITES:
        verb = "crosses" if len(cause.sprites) == 1 else "cross"
        what = f"{_numbered('Sprite', cause.sprites)} {verb} the edge"
    elif culprit.colour is None:
        what = "The background"
    else:
        what = f"Something drawn in {Colour(culprit.colour or 1).name.lower().replace('_', ' ')}"
    if cause.cells:
        rows, columns = map(set, zip(*cause.cells, strict=True))
        facts.append(f"{_numbered('column', columns)}, {_numbered('row', rows)}")
    if cause.times > 1:
        facts.append(f"{cause.times:,} times")
    return (
        f'<li><span class="time">{_clock(cause.first)}</span><span class="what">{what}</span>'
        f'<span class="facts">{" · ".join(facts)}</span></li>'
    )


# Words


def _text(words: str) -> str:
    """Make a user's words safe to stand in the page."""
    return html.escape(escape_controls(words))


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _numbered(noun: str, numbers: Collection[int]) -> str:
    """Name things by their numbers, as in "rows 1, 2 and 5 to 9"."""
    if len(numbers) == 1:
        return f"{noun} {min(numbers)}"
    *others, last = runs = list(_runs(sorted(numbers)))
    if len(runs) > _MOST_RUNS:
        return f"{len(numbers)} {noun.lower()}s from {min(numbers)} to {max(numbers)}"
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun}s {last}"


def _runs(numbers: list[int]) -> Iterable[str]:
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
