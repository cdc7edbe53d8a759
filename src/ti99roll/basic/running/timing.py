"""Works out from a dialect's `Pace` how long the console takes over a statement.

All times are in sixtieths of a second, and are rough.
"""

from collections.abc import Iterator, Mapping

from ti99roll.basic.dialect import Dialect, Pace
from ti99roll.basic.language import tree
from ti99roll.basic.language.tokens import Kind, tokens_of

# These are the same in both dialects.
_LEAST_STATEMENT, _NUMERAL, _STEP = 0.08, 0.05, 0.09
_NAME_IN_THE_SCAN = 1
_LATER_NAME = 0.0043  # the console looks for a name among the newest first


def time_to_scan(line: str, dialect: Dialect) -> float:
    tokens = tokens_of(line, dialect)
    names = sum(token.kind is Kind.NAME for token in tokens)
    return names * _NAME_IN_THE_SCAN + len(tokens) * dialect.pace.scan_token


def time_of(statement: tree.Statement, pace: Pace, later_names: Mapping[str, int]) -> float:
    """The time that a statement always takes. What depends on its values is added as it runs.

    `later_names` tells, for each name, how many others were declared after it.
    """
    time = pace.statements.get(type(statement).__name__, _LEAST_STATEMENT)
    if isinstance(statement, tree.Def | tree.Sub):
        return time
    if isinstance(statement, tree.Read):
        time += len(statement.targets) * pace.read_item
    if isinstance(statement, tree.Print):
        values = (item for item in statement.items if isinstance(item, tree.Name | tree.Literal))
        time += sum(pace.printed_number for value in values if not value.is_text)
    for part in _expressions_in(statement.condition if type(statement) is tree.If else statement):
        time += _time_of_part(part, pace)
        if isinstance(part, tree.Name) and not isinstance(statement, tree.Next):
            time += _LATER_NAME * later_names.get(part.name, 0)
    return time


def time_of_def(body: tree.Expression, pace: Pace) -> float:
    """The time that each use of a function made by DEF takes."""
    return pace.defined_function + sum(_time_of_part(part, pace) for part in _expressions_in(body))


def _time_of_part(part: tree.Expression, pace: Pace) -> float:
    time = pace.string if part.is_text else 0
    if isinstance(part, tree.Operation):
        return time + pace.operations.get(part.operator, _STEP)
    if isinstance(part, tree.Name):
        return time + _STEP * (1 + 2 * len(part.arguments))
    return time + _NUMERAL


def _expressions_in(node: object) -> Iterator[tree.Expression]:
    """Every expression within a node of the tree, all of whose nodes are tuples."""
    waiting = [node]
    while waiting:
        if isinstance(node := waiting.pop(), tuple):
            waiting += node
        if isinstance(node, tree.Expression):
            yield node
