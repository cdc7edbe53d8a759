"""Tells the game aloud. Every word of the phrases here must be in `assets/words.txt`."""

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import ROLLS, Die
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.stack import Services
from ti99roll.dice.session.events import Scored
from ti99roll.machine.chips.sound import SoundList
from ti99roll.machine.chips.vocabulary import coded

_FRAMES_A_ZERO_BYTE = 3  # of video, for which the chip is silent

SUIT_NAMES = {"H": "hearts", "S": "spades", "C": "clubs", "D": "diamonds"}


class Narrator:
    """Speaks as much as the settings ask.

    The phrases about one move are queued, and cut off whatever is left of the move before.
    """

    def __init__(self, services: Services) -> None:
        self._services, self._player = services, services.hardware.speech
        self._is_fresh = True

    @property
    def tells_all(self) -> bool:
        return self._services.settings.speech == "all"

    @property
    def is_being_listened_to(self) -> bool:
        """Whether a computer should wait for the speech to end. A person's key never waits."""
        is_heard = self._services.hardware.knobs.loudness > 0
        return self.tells_all and self._player.is_speaking and is_heard

    def begin_news(self) -> None:
        """Note that a new move is being made, whose first phrase will cut off any speech."""
        self._is_fresh = True

    def cheer(self, phrase: str, after: SoundList) -> None:
        """Speak of a great moment once a sound has ended, unless speech is off."""
        if self._services.settings.speech != "off":
            self._say(phrase, after)

    def tell(self, phrase: str, after: SoundList = ()) -> None:
        """Speak of an ordinary moment, if the whole game is being told."""
        if self.tells_all:
            self._say(phrase, after)

    def tell_offer(self, game: Game, score: Score | None) -> None:
        """Tell a person what the box at the pointer would pay."""
        if score and self.tells_all and not game.seat.level:
            self.tell(offer(game, score))

    def _say(self, phrase: str, after: SoundList) -> None:
        if self._is_fresh:
            self._player.cut_off()
        self._is_fresh = False
        # A sound that has just begun would drown the first words.
        frames = 0 if self._player.is_speaking else sum(step.frames for step in after)
        self._player.say(phrase, [bytes(frames // _FRAMES_A_ZERO_BYTE), *coded(phrase)])


def five_alike(game: Game) -> str:
    return "yahtzee!" if YAHTZEE in game.rules.boxes else "five of a kind!"


def bonus(points: int) -> str:
    return f"{points} bonus points!"


def ending(game: Game) -> str:
    winners = [_who(game, seat) for seat in game.winners]
    total = _points(max(game.totals))
    if len(winners) == 1:
        return f"game over. {winners[0]} wins with {total}"
    return f"game over. {_listed(winners)} share the win with {total}"


def turn(game: Game) -> str:
    who = _who(game, game.player)
    return f"{who} is playing" if game.seat.level else f"your turn, {who}"


def dice(game: Game) -> str:
    shown = ", ".join(map(_die, game.dice))
    return f"last roll: {shown}" if game.rolls == ROLLS else shown


def held(game: Game) -> str:
    faces = [str(game.dice[place].face) for place in sorted(game.held)]
    return f"keeping {_listed(faces or ['nothing'])}"


def offer(game: Game, score: Score) -> str:
    """Name a box and its points. The box comes first, as the next key may cut the rest off."""
    points = game.offer(score.card, game.rules.box(score.box))
    worth = "" if points is None else f", {_points(points)}"
    return f"{game.rules.box(score.box).spoken}{worth}{_card(game, score)}"


def scored(event: Scored) -> str:
    game, score = event.game, event.score
    place = f"{game.rules.box(score.box).spoken}{_card(game, score)}"
    who, total = _who(game, game.player), game.totals[game.player]
    return f"{who} scores {_points(event.points)} in {place}. total {total}"


def _listed(items: list[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _who(game: Game, seat: int) -> str:
    return f"{'computer' if game.setup.seats[seat].level else 'player'} {seat + 1}"


def _points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"


def _die(die: Die) -> str:
    return f"{die.face} of {SUIT_NAMES[die.suit]}" if die.suit else str(die.face)


def _card(game: Game, score: Score) -> str:
    return f", card {score.card + 1}" if game.rules.has_several_cards else ""
