"""The built-in subprograms: what each CALL may be given, what it works, and how long it takes."""

import re
from typing import NamedTuple

from ti99roll.basic.errors import MISMATCH, NO_SUCH_SUBPROGRAM, SYNTAX, BasicError, unsupported
from ti99roll.basic.language.tree import Argument, Call, Name


class Form(NamedTuple):
    name: str
    inputs: str  # a regular expression, over the kinds of `Argument`
    outputs: str
    effect: str  # its path from the running program
    frames: tuple[float | None, float]  # in each dialect. TI BASIC lacks those with None
    repeats: bool = False  # in Extended BASIC, one CALL may have several groups of these


_FORMS = (
    Form("CLEAR", "", "", "effects.clear", (2.2, 1.1)),
    Form("SCREEN", "n", "", "effects.display.screen", (2.2, 1)),
    Form("COLOR", "nnn", "", "effects.display.color", (2.6, 0.9), repeats=True),
    Form("CHAR", "ns", "", "effects.display.char", (6.4, 4.6), repeats=True),
    Form("HCHAR", "nnnn?", "", "effects.hchar", (2.5, 0.85)),
    Form("VCHAR", "nnnn?", "", "effects.vchar", (2.5, 0.85)),
    Form("GCHAR", "nn", "n", "effects.display.gchar", (2.6, 0.9)),
    Form("KEY", "n", "nn", "effects.scanner.key", (2.3, 1.2)),
    Form("JOYST", "n", "nn", "effects.scanner.joyst", (2.8, 1.3)),
    Form("SOUND", "n(nn){1,4}", "", "effects.sounder.sound", (4.1, 2.6)),
    Form("CHARPAT", "n", "s", "effects.display.charpat", (None, 3), repeats=True),
    Form("CHARSET", "", "", "effects.display.charset", (None, 10)),
    Form("SPRITE", "#nnnn(nn)?", "", "effects.sprites.sprite", (None, 2.1), repeats=True),
    Form("COLOR", "#n", "", "effects.sprites.color", (None, 1), repeats=True),
    Form("PATTERN", "#n", "", "effects.sprites.pattern", (None, 1), repeats=True),
    Form("LOCATE", "#nn", "", "effects.sprites.locate", (None, 1.1), repeats=True),
    Form("MOTION", "#nn", "", "effects.sprites.motion", (None, 1.1), repeats=True),
    Form("MAGNIFY", "n", "", "effects.sprites.magnify", (None, 1)),
    Form("DELSPRITE", "#", "", "effects.sprites.delete", (None, 1), repeats=True),
    Form("DELSPRITE", "A", "", "effects.sprites.delete_all", (None, 3), repeats=True),
    Form("POSITION", "#", "nn", "effects.sprites.position", (None, 1.7), repeats=True),
    Form("DISTANCE", "##|#nn", "n", "effects.sprites.distance", (None, 2.5)),
    Form("COINC", "##n|#nnn", "n", "effects.sprites.coinc", (None, 1.6)),
    Form("COINC", "A", "n", "effects.sprites.coinc_all", (None, 1)),
    Form("SAY", "[s-]+", "", "effects.sounder.say", (None, 5)),
    Form("SPGET", "s", "s", "speech_for", (None, 5)),
    Form("ERR", "", "nnnn", "last_error", (None, 1)),
    Form("ERR", "", "nn", "last_error", (None, 1)),
    Form("VERSION", "", "n", "version", (None, 1)),
    Form("INIT", "", "", "make_room", (None, 1)),
)
_MACHINE_CODE = ("LINK", "LOAD", "PEEK", "PEEKV", "POKEV", "FILES")


class Group(NamedTuple):
    form: Form
    inputs: tuple[Argument, ...]
    outputs: tuple[Name, ...]


def groups_of(call: Call, is_extended: bool) -> list[Group]:
    if call.name in _MACHINE_CODE:
        raise BasicError(unsupported(f"CALL {call.name}"))
    known = (form for form in _FORMS if is_extended or form.frames[0] is not None)
    if not (forms := [form for form in known if form.name == call.name]):
        raise BasicError(NO_SUCH_SUBPROGRAM)
    groups: list[Group] = []
    rest = call.arguments
    while rest or not groups:
        groups.append(group := _first_group(forms, rest))
        rest = rest[len(group.inputs) + len(group.outputs) :]
        if rest and not (is_extended and group.form.repeats):
            raise BasicError(SYNTAX)
    return groups


def _first_group(forms: list[Form], arguments: tuple[Argument, ...]) -> Group:
    kinds = "".join(argument.kind for argument in arguments)
    for form in forms:
        if found := re.match(f"({form.inputs}){form.outputs}", kinds):
            outputs = [argument.value for argument in arguments[found.end(1) : found.end()]]
            names = tuple(output for output in outputs if isinstance(output, Name))
            if len(names) == len(outputs):
                return Group(form, arguments[: found.end(1)], names)
            raise BasicError(SYNTAX)
    untyped = (f"({form.inputs}){form.outputs}".replace("s", "n") for form in forms)
    is_mistyped = any(re.match(pattern, kinds.replace("s", "n")) for pattern in untyped)
    raise BasicError(MISMATCH if is_mistyped else SYNTAX)
