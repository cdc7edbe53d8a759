"""Tells the game aloud. The news of one move is said in order, and cuts off that of the last."""

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.services import Services
from ti99roll.dice.screens.speech import phrases
from ti99roll.machine.chips.sound import SoundList
from ti99roll.machine.chips.vocabulary import coded

_FRAMES_A_ZERO_BYTE = 3  # of video, for which the chip is silent


class Narrator:
    def __init__(self, services: Services) -> None:
        self._services, self._player = services, services.hardware.speech
        self._is_fresh = True

    @property
    def tells_all(self) -> bool:
        return self._services.preferences.settings.speech == "all"

    @property
    def is_being_listened_to(self) -> bool:
        """A computer waits for this, or its moves could not be followed. A key never does."""
        is_heard = self._services.hardware.knobs.loudness > 0
        return self.tells_all and self._player.is_speaking and is_heard

    def begin_news(self) -> None:
        self._is_fresh = True

    def cheer(self, phrase: str, after: SoundList) -> None:
        """One of the great moments."""
        if self._services.preferences.settings.speech != "off":
            self._say(phrase, after)

    def tell(self, phrase: str, after: SoundList = ()) -> None:
        if self.tells_all:
            self._say(phrase, after)

    def tell_offer(self, game: Game, score: Score | None) -> None:
        """To a person. A computer's pointer only passes by."""
        if score and self.tells_all and not game.seat.level:
            self.tell(phrases.offer(game, score))

    def _say(self, phrase: str, after: SoundList) -> None:
        if self._is_fresh:
            self._player.cut_off()
        self._is_fresh = False
        # A sound that has just begun would drown the first words.
        frames = 0 if self._player.is_speaking else sum(step.frames for step in after)
        self._player.say(phrase, [bytes(frames // _FRAMES_A_ZERO_BYTE), *coded(phrase)])
