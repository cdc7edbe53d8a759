"""Two keys that cost a turn, and are more often slips than meant."""

from ti99roll.dice.rules.moves import Move, Roll, Score
from ti99roll.dice.screens.scene.scene import Scene
from ti99roll.dice.session.moments import offered


def slip_in(move: Move, scene: Scene) -> str:
    """What to ask, if anything. Whoever has moved the pointer has seen what lies on the table."""
    game = scene.game
    if scene.pointer_has_moved:
        return ""
    if isinstance(move, Roll) and game.rules.rolls_first and game.rolls == 1 and not game.held:
        return "ROLL ALL FIVE DICE AGAIN?"
    if isinstance(move, Score) and not offered(game)[move]:
        could_do_better = game.can_roll or any(offered(game).values())
        return f"SCORE 0 IN {scene.game.rules.box(move.box).name}?" * could_do_better
    return ""
