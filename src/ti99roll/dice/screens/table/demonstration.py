"""The demonstration that the title gives when it is left alone: the rivals play, in silence."""

from functools import cache

from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.parts import CLICK_ANYWHERE
from ti99roll.dice.screens.narration import Narrator
from ti99roll.dice.screens.stack import Animation, Host, Script
from ti99roll.dice.screens.table.replay import Playback, Turn, turns_of
from ti99roll.dice.session.banter import Banter
from ti99roll.dice.settings import Settings
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.machine.chips.sound import SoundList
from ti99roll.system.assets import asset_text

_TURNS_SHOWN = 8
_LAST_LOOK = 90  # frames


@cache
def _turns() -> list[Turn]:
    """Read the turns of a game that the rivals once played, so that nothing need be solved."""
    return turns_of(parse_match(asset_text("demonstration.json")))


class _SilentNarrator(Narrator):
    def _say(self, phrase: str, after: SoundList) -> None:
        """Say nothing."""


class Demonstration(Playback):
    """Acts out a few turns, and goes back to the title."""

    needs_bitmap = takes_every_key = is_silent = True
    shows_marks, repeating_keys = False, {}

    def __init__(self, host: Host, showing: int) -> None:
        """Each `showing`, from 0, goes on from where the one before ended."""
        first = showing % (len(_turns()) // _TURNS_SHOWN) * _TURNS_SHOWN
        self._turns = _turns()[first : first + _TURNS_SHOWN]
        super().__init__(host, self._turns[0].start)
        self._stage.narrator = _SilentNarrator(host.services)
        self.animation = Animation(Settings())  # at the usual speed, since none would show nothing

    def reveal(self) -> None:
        self.animation.start(self._playing())

    def _playing(self) -> Script:
        events = [event for turn in self._turns for event in turn.events()]
        yield from self._stage.act_out(Banter().added_to(events), with_pauses=True)
        yield _LAST_LOOK
        self.host.close()

    @property
    def busy(self) -> bool:
        """Never, so that a script does not wait for the demonstration to end."""
        return False

    def interrupt(self, code: int | None) -> bool:
        self.host.close()
        return True

    def draw(self, canvas: Canvas) -> None:
        self._draw_table(canvas, self._stage.scene._replace(watchers_prompt="DEMO. PRESS ANY KEY"))
        canvas.hotspots[:] = [CLICK_ANYWHERE]
