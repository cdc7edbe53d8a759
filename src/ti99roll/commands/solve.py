"""`ti99roll solve`: the expected score of perfect play."""

import json
from argparse import Namespace

from ti99roll.dice.coach.advice import is_solvable
from ti99roll.dice.coach.audit import model_of
from ti99roll.dice.coach.solver import solved_table
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.variants import Rules
from ti99roll.system.folders import Folders
from ti99roll.system.terminal import UsageError, progress_bar


def main(options: Namespace) -> None:
    rules = options.game
    require_solvable(rules)
    model, cache = model_of(rules), Folders.inside(options.data_dir).cache
    table = solved_table(model, cache, progress_bar("Solving"), afresh=True)
    expected = float(table[model.encode(Card())])
    if options.json:
        print(json.dumps({"game": rules.id, "expected": expected}))
    else:
        print(f"{rules.name}: perfect play expects {expected:.4f} points.")


def require_solvable(rules: Rules) -> None:
    if not is_solvable(rules):
        raise UsageError(
            f"--game {rules.id}: {rules.name} is too large to solve exactly."
            " Its hints and computer players use an estimate."
        )
