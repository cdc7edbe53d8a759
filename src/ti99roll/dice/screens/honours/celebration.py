"""Celebrates each badge and each step up the ladder, once, after the game that has won it."""

from typing import NamedTuple

from ti99roll.dice.coach.review import mistakes_by_seat
from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.cast import faces_of
from ti99roll.dice.screens.drawing.parts import CLICK_ANYWHERE, draw_prompt
from ti99roll.dice.screens.honours.badge_view import draw_award
from ti99roll.dice.screens.honours.ladder_view import draw_ladder
from ti99roll.dice.screens.stack import Errand, Host, Screen
from ti99roll.dice.screens.words import spell_name
from ti99roll.dice.session.honours import BADGES, honours_of, summing_up, won_in
from ti99roll.dice.storage.feat_book import FAULTLESS, MOST_LOST_IF_FAULTLESS
from ti99roll.dice.storage.records import SavedGame
from ti99roll.machine.jobs import Job

_FRAMES_SHOWN = 360
_FRAMES_TO_SEE_IT = 30  # before a key, which was meant for the screen beneath, can dismiss it
_FRAMES_A_STEP = 4


class Award(NamedTuple):
    """An honour that a person has just won."""

    name: str
    face: str
    honour: str


def celebrate(host: Host, saved: SavedGame) -> None:
    """Celebrate whatever a game has just won. The screen of its ending must be on top.

    That screen first ends its own animation, and comes back afterwards by itself.
    """
    host.errands.append(_awarding(host, saved, ending=host.top))


def _awarding(host: Host, saved: SavedGame, ending: Screen) -> Errand:
    """Celebrate the honours that are known at once, and then any that a review brings."""
    while host.top is ending and ending.busy:
        yield False
    for waiting in (_reading_old_games, _reviewing):
        for _ in waiting(host, saved):
            if ending not in host.screens:  # it is too late to break into what they do now
                return
            yield False
        if awards := _awards(host, saved):
            host.open(celebration := Celebration(host, awards))
            yield True
            while celebration in host.screens:
                yield False


def _awards(host: Host, saved: SavedGame) -> list[Award]:
    services, setup = host.services, saved.match.setup
    if (key := services.library.key_of(saved)) is None:
        return []
    awards = {
        (seat.name, honour): Award(seat.name, face, honour)
        for seat, face in zip(setup.seats, faces_of(setup.seats, host.settings), strict=True)
        if not seat.level
        for honour in won_in(services.feats, seat.name, key)
    }
    return list(awards.values())


def _reading_old_games(host: Host, saved: SavedGame) -> Errand:
    """Sum up an earlier release's games, one of which may have won the same honour first."""
    feats = host.services.feats
    if (keys := feats.unsummarised()) and _awards(host, saved):
        yield from (False for _ in summing_up(feats, host.services.hardware.launch, keys))


def _reviewing(host: Host, saved: SavedGame) -> Errand:
    """Have the coach review a game, if somebody in it may have played without a mistake."""
    services, match = host.services, saved.match
    # Nobody who made only half of the coach's average is worth the time of a review.
    hopefuls = [
        number
        for number, seat in enumerate(match.setup.seats)
        if not (seat.level or match.is_assisted(number))
        and 2 * match.game.totals[number] > match.setup.rules.means.perfect
        and not services.feats.feats_of(seat.name)[FAULTLESS]
    ]
    if not hopefuls:
        return
    while (coach := services.coaches.job(match.setup.rules).result) is None:
        yield False
    job = Job("Reviewing", lambda _: mistakes_by_seat(match, coach))
    services.hardware.launch(job)
    while (mistakes := job.result) is None:
        yield False
    if any(mistakes[seat] < MOST_LOST_IF_FAULTLESS for seat in hopefuls):
        services.library.save_mistakes(saved.handle, mistakes)
        yield from _reading_old_games(host, saved)


class Celebration(Screen):
    """Shows each award in turn. It goes on by itself, so a script's keys never meet it."""

    help_topic, shows_marks = "", False

    def __init__(self, host: Host, awards: list[Award]) -> None:
        super().__init__(host)
        self.rules = host.top.rules
        self._awards = awards
        self._honours: set[str] = set()
        self._age = 0  # in frames

    def reveal(self) -> None:
        (name, _, honour), services = self._awards[0], self.host.services
        to_come = {each.honour for each in self._awards[1:] if each.name == name}
        self._honours = honours_of(services.feats, name) - to_come
        self._age = 0
        services.feats.note_celebration(name, honour)
        self.host.play(sounds.badge_tune())

    @property
    def busy(self) -> bool:
        return True

    def tick(self) -> bool:
        self._age += 1
        if self._age == _FRAMES_SHOWN:
            self._go_on()
        return self._age % _FRAMES_A_STEP == 0

    def press(self, code: int) -> None:
        if self._age >= _FRAMES_TO_SEE_IT:
            self._go_on()

    def _go_on(self) -> None:
        self._awards = self._awards[1:]
        if self._awards:
            self.reveal()
        else:
            self.host.close()

    def draw(self, canvas: Canvas) -> None:
        name, face, honour = self._awards[0]
        step = self._age // _FRAMES_A_STEP if self.host.settings.pace else 0
        if honour in LEVELS:
            draw_ladder(canvas, spell_name(name), face, self._honours, honour, step)
        else:
            badge = next(badge for badge in BADGES if badge.id == honour)
            draw_award(canvas, spell_name(name), face, badge, step)
        draw_prompt(canvas, "{SPACE} GO ON")
        canvas.hotspots[:] = [CLICK_ANYWHERE]
