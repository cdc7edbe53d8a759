"""How many frames the console takes over a statement, roughly. A CALL's own are in its `Form`."""

from ti99roll.basic.effects.effects import Pace
from ti99roll.basic.language import tree
from ti99roll.basic.language.tokens import Kind, tokens_of

# Each pair is for TI BASIC, and then for Extended BASIC.
PACES = (Pace(scroll=3.6, across=0.065, down=0.1), Pace(scroll=3, across=0.065, down=0.1))
_OF_A_DEF = 1

_OF_STATEMENTS: dict[type, tuple[float, float]] = {
    tree.Let: (0.08, 0.09),
    tree.Next: (0.08, 0.13),
    tree.For: (0.2, 0.2),
    tree.Print: (2.4, 2),
    tree.Read: (1, 0.8),
    tree.Text: (0.04, 0.04),
}
_OF_OPERATIONS = {
    **dict.fromkeys(("SIN", "COS", "TAN", "ATN", "EXP", "LOG", "^"), (7.7, 3.7)),
    **{"SQR": (3.5, 3), "RND": (0.6, 4), "/": (0.4, 0.4), "*": (0.2, 0.2), "INT": (0.3, 0.15)},
    **{"STR$": (4, 1), "VAL": (1, 0.8), "(": (0.03, 0.03)},
}
_OF_A_TOKEN = (0.3, 0.1)  # in the scan before a run, where each name takes a frame more
_LEAST, _OF_A_NUMERAL, _OF_A_STEP, _OF_A_STRING = 0.08, 0.05, 0.09, (0.45, 0.26)


def frames_to_scan(line: str, is_extended: bool) -> float:
    tokens = tokens_of(line, is_extended)
    return sum(token.kind is Kind.NAME for token in tokens) + len(tokens) * _OF_A_TOKEN[is_extended]


def frames_of(statement: tree.Statement, is_extended: bool) -> float:
    parts = statement.condition if isinstance(statement, tree.If) else statement
    own = _OF_STATEMENTS.get(type(statement), (_LEAST, _LEAST))[is_extended]
    if isinstance(statement, tree.Def | tree.Sub):
        return own
    if isinstance(statement, tree.Print) and not is_extended:  # which is slow to spell a number
        numbers = (item for item in statement.items if isinstance(item, tree.Name | tree.Literal))
        own += sum(_OF_OPERATIONS["STR$"][0] for item in numbers if not item.is_text)
    return own + _frames_within(parts, is_extended)


def frames_of_def(body: tree.Expression, is_extended: bool) -> float:
    return _OF_A_DEF + _frames_within(body, is_extended)


def _frames_within(part: object, is_extended: bool) -> float:
    frames, parts = 0.0, [part]
    while parts:
        if isinstance(part := parts.pop(), tuple):
            parts += part
        if isinstance(part, tree.Expression) and part.is_text:
            frames += _OF_A_STRING[is_extended]
        if isinstance(part, tree.Operation):
            frames += _OF_OPERATIONS.get(part.operator, (_OF_A_STEP, _OF_A_STEP))[is_extended]
        elif isinstance(part, tree.Name):
            frames += _OF_A_STEP * (1 + 2 * len(part.arguments))
        elif isinstance(part, tree.Literal):
            frames += _OF_A_NUMERAL
    return frames
