"""The demonstration that the title gives when it is left alone: the rivals play, in silence."""

from functools import cache

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import IllegalMoveError, Move, Score
from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot, Region
from ti99roll.dice.screens.narration import Narrator
from ti99roll.dice.screens.stack import Animation, Host, Script
from ti99roll.dice.screens.table.board import Board
from ti99roll.dice.session.banter import Banter
from ti99roll.dice.session.events import TurnBegan, events_of, opening_of_turn
from ti99roll.dice.settings import Settings
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.chips.sound import SoundList
from ti99roll.system.assets import asset_text

_TURNS_SHOWN = 8
_LAST_LOOK = 90  # frames

Turn = list[tuple[Game, Move]]  # each move, with the game as it stood before it


@cache
def _turns() -> list[Turn]:
    """Read the turns of a game that the rivals once played, so that nothing need be solved."""
    turns: list[Turn] = [[]]
    for game, move in parse_match(asset_text("demonstration.json")).history():
        turns[-1].append((game, move))
        if isinstance(move, Score):
            turns.append([])
    return turns[:-1]


class _SilentNarrator(Narrator):
    def _say(self, phrase: str, after: SoundList) -> None:
        """Keep it to itself."""


class Demonstration(Board):
    """Acts out a few turns, and goes back to the title. It has no session, and saves nothing."""

    needs_bitmap = takes_every_key = is_silent = True
    shows_marks, repeating_keys = False, {}

    def __init__(self, host: Host, showing: int) -> None:
        """Each `showing`, from 0, goes on from where the one before ended."""
        first = showing % (len(_turns()) // _TURNS_SHOWN) * _TURNS_SHOWN
        self._turns = _turns()[first : first + _TURNS_SHOWN]
        super().__init__(host, self._turns[0][0][0])
        self._stage.narrator = _SilentNarrator(host.services)
        self.animation = Animation(Settings())  # at the usual speed, since none would show nothing

    def reveal(self) -> None:
        self.animation.start(self._playing())

    @property
    def game(self) -> Game:
        return self.shown_game

    def _make(self, move: Move) -> None:
        raise IllegalMoveError("this is a demonstration")

    def _playing(self) -> Script:
        events = opening_of_turn(self.game)
        for turn in self._turns:
            for game, move in turn:
                events += events_of(game, move, game.after(move))
        end = max(at for at, event in enumerate(events) if isinstance(event, TurnBegan))
        yield from self._stage.act_out(Banter().added_to(events[:end]), with_pauses=True)
        yield _LAST_LOOK
        self.host.close()

    @property
    def busy(self) -> bool:
        """Nobody need wait for it."""
        return False

    def interrupt(self, code: int | None) -> bool:
        self.host.close()
        return True

    def draw(self, canvas: Canvas) -> None:
        self._draw_table(canvas, self._stage.scene._replace(watchers_prompt="DEMO. PRESS ANY KEY"))
        canvas.hotspots[:] = [Hotspot(Region(0, 0, WIDTH, HEIGHT), Key.SPACE)]
