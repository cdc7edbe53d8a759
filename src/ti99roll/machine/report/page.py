"""Writes the report as one page of HTML: the verdict, and then each moment with its causes."""

import html
import math
from collections.abc import Collection, Iterable

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.losses import LossWatch
from ti99roll.machine.machine import Machine
from ti99roll.machine.report.causes import Cause, Causes, Kind
from ti99roll.machine.report.pictures import side_by_side
from ti99roll.machine.television.standards import Tuning, dots_on_view
from ti99roll.system.assets import asset_text
from ti99roll.system.terminal import escape_controls
from ti99roll.system.values import clock_time, runs_of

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
<p>{summary}</p>{remarks}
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

    def record(self, machine: Machine, seconds: float) -> None:
        self._causes.linger(seconds)

    def page(self, error: str | None = None, remarks: Iterable[str] = ()) -> bytes:
        """Return the file. `error` is the message with which the program stopped, if it did.

        `remarks` tell why a replay may differ from what was recorded.
        """
        watch = self.watch
        watch.look()
        causes = self._causes.finish(watch.seconds)
        serious = _of_kinds(causes, Kind.DRAWING, Kind.STAYING_SPRITE)
        background = _of_kinds(causes, Kind.BACKGROUND)
        crossing = _of_kinds(causes, Kind.CROSSING_SPRITES)
        # A key may have changed the set during the run.
        tuning = (serious or background)[0].still.tuning if serious or background else watch.tuning
        mood, verdict, summary = _verdict(serious, background, crossing, tuning)
        if error or not watch.frames:
            why = f"The program stopped with {_text(error)}." if error else "Not one frame passed."
            if serious:
                summary += f" The run was cut short. {why}"
            else:
                so_far = "only background" if background else "nothing"
                mood, verdict = "fair", "The run was cut short."
                summary = f"{why} Until then, {so_far} was lost."
        sections = []
        if serious:
            sections += ["<h2>What is lost</h2>", _moments(serious)]
        if background:
            heading = (
                "<h2>Only background <small>Plain colour, with no letter or shape.</small></h2>"
            )
            sections += [heading, _one_example(background)]
        if crossing:
            heading = "<h2>Only passing <small>Any sprite may cross the edge.</small></h2>"
            sections += [heading, _one_example(crossing)]
        if not causes and (last := watch.last_still):
            sections += ["<h2>The last screen</h2>", f"<article>{side_by_side(last, [])}</article>"]
        return _PAGE.format(
            style=asset_text("report.css"),
            mood=mood,
            verdict=verdict,
            summary=summary,
            remarks="".join(f"<p>Note: {_text(each)}.</p>" for each in dict.fromkeys(remarks)),
            title=_text(self._machine.title),
            run=f"{clock_time(watch.seconds)} of play · {_count(watch.frames, 'frame')} checked",
            body="\n".join(sections),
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
    return (
        f"This set shows all of columns {math.ceil(left / 8) + 1} to {right // 8},"
        " counted as in HCHAR. Columns 3 to 30 are safe on any set."
    )


# The moments


def _moments(causes: list[Cause]) -> str:
    """Show each screen once, under the causes that it shows best."""
    screens: dict[int, list[Cause]] = {}
    for cause in causes:
        screens.setdefault(id(cause.still), []).append(cause)
    return "\n".join(
        _article(together, _pictures(together) if number < _MOST_PICTURES else "")
        for number, together in enumerate(screens.values())
    )


def _one_example(causes: list[Cause]) -> str:
    """Show harmless causes together, over the screen of the greatest."""
    still = max(causes, key=lambda cause: cause.weight).still
    return _article(causes, _pictures([cause for cause in causes if cause.still is still]))


def _pictures(causes: list[Cause]) -> str:
    boxes = [box for cause in causes for box in cause.boxes]
    return side_by_side(causes[0].still, boxes, causes[0].culprit.kind is Kind.BACKGROUND)


def _article(causes: list[Cause], pictures: str) -> str:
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
        facts.append("lost twice" if cause.times == 2 else f"lost {cause.times:,} times")
    return (
        f'<li><span class="time">{clock_time(cause.first)}</span><span class="what">{what}</span>'
        f'<span class="facts">{" · ".join(facts)}</span></li>'
    )


# Words


def _text(words: str) -> str:
    """Make a user's words safe to stand in the page."""
    return html.escape(escape_controls(words))


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _numbered(noun: str, numbers: Collection[int]) -> str:
    """Name things by their numbers, as in "rows 1, 2 and 5 to 9"."""
    if len(numbers) == 1:
        return f"{noun} {min(numbers)}"
    *others, last = runs = list(_runs(numbers))
    if len(runs) > _MOST_RUNS:
        return f"{len(numbers)} {noun.lower()}s from {min(numbers)} to {max(numbers)}"
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun}s {last}"


def _runs(numbers: Iterable[int]) -> Iterable[str]:
    for run in runs_of(numbers):
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
