"""The built-in subprograms: which arguments each CALL takes, and which method does its work."""

import re
from typing import NamedTuple

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import MISMATCH, NO_SUCH_SUBPROGRAM, SYNTAX, BasicError, unsupported
from ti99roll.basic.language.tree import Argument, Name, SubprogramCall


class Form(NamedTuple):
    """One way to call a built-in subprogram. A dialect has it if its `Pace` gives it a time."""

    name: str  # the subprogram's, with a mark after a space if it has several forms
    inputs: str  # a regular expression, with a letter for each `Argument.kind`
    outputs: str
    method: str  # its path from `running.calls.BuiltIns`
    repeats: bool = False  # in Extended BASIC, one CALL may have several groups of these


_FORMS = (
    Form("CLEAR", "", "", "effects.clear"),
    Form("SCREEN", "n", "", "display.screen"),
    Form("COLOR", "nnn", "", "display.color", repeats=True),
    Form("CHAR", "ns", "", "char", repeats=True),
    Form("HCHAR", "nnnn?", "", "effects.hchar"),
    Form("VCHAR", "nnnn?", "", "effects.vchar"),
    Form("GCHAR", "nn", "n", "display.gchar"),
    Form("KEY", "n", "nn", "key"),
    Form("JOYST", "n", "nn", "joyst"),
    Form("SOUND", "n(nn){1,4}", "", "sound"),
    Form("CHARPAT", "n", "s", "display.charpat", repeats=True),
    Form("CHARSET", "", "", "display.charset"),
    Form("SPRITE", "#nnnn(nn)?", "", "sprites.sprite", repeats=True),
    Form("COLOR #", "#n", "", "sprites.color", repeats=True),
    Form("PATTERN", "#n", "", "sprites.pattern", repeats=True),
    Form("LOCATE", "#nn", "", "sprites.locate", repeats=True),
    Form("MOTION", "#nn", "", "sprites.motion", repeats=True),
    Form("MAGNIFY", "n", "", "sprites.magnify"),
    Form("DELSPRITE", "#", "", "sprites.delete", repeats=True),
    Form("DELSPRITE ALL", "A", "", "sprites.delete_all", repeats=True),
    Form("POSITION", "#", "nn", "sprites.position", repeats=True),
    Form("DISTANCE", "##|#nn", "n", "sprites.distance"),
    Form("COINC", "##n|#nnn", "n", "sprites.coinc"),
    Form("COINC ALL", "A", "n", "coinc_all"),
    Form("SAY", "[s-]+", "", "effects.sounds.say"),
    Form("SPGET", "s", "s", "spget"),
    Form("ERR", "", "nnnn", "err"),
    Form("ERR", "", "nn", "err"),
    Form("VERSION", "", "n", "version"),
    Form("INIT", "", "", "addresses.init"),
    Form("PEEK", "n", "n+", "peek"),
    Form("LOAD", "[ns]+", "", "addresses.load"),
    Form("FILES", "n", "", "files"),
)
_MACHINE_CODE = ("LINK", "PEEKV", "POKEV")


class Group(NamedTuple):
    """Those of a CALL's arguments that fill one form."""

    form: Form
    inputs: tuple[Argument, ...]
    outputs: tuple[Name, ...]


def groups_of(call: SubprogramCall, dialect: Dialect) -> list[Group]:
    """Match a CALL's arguments to the subprogram's forms, or raise the console's error."""
    if call.name in _MACHINE_CODE:
        raise BasicError(unsupported(f"CALL {call.name}"))
    known = (form for form in _FORMS if form.name in dialect.pace.subprograms)
    if not (forms := [form for form in known if form.name.split()[0] == call.name]):
        raise BasicError(NO_SUCH_SUBPROGRAM)
    groups: list[Group] = []
    rest = call.arguments
    while rest or not groups:
        groups.append(group := _first_group(forms, rest))
        rest = rest[len(group.inputs) + len(group.outputs) :]
        if rest and not (dialect.has_extended_grammar and group.form.repeats):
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
