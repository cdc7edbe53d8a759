"""Acts out a session's events: tumbling dice, a travelling pointer, flourishes."""

import math

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.animation import Script
from ti99roll.dice.screens.drawing.sparks import FLOURISH_STEPS
from ti99roll.dice.screens.scene.cursor import Cursor
from ti99roll.dice.screens.scene.scene import TUMBLE_STEPS, Cheer, Scene
from ti99roll.dice.screens.speech import phrases
from ti99roll.dice.screens.speech.narrator import Narrator
from ti99roll.dice.screens.stack import Host
from ti99roll.dice.screens.words.names import seat_names
from ti99roll.dice.screens.words.rivals import remark_for
from ti99roll.dice.screens.words.verdict import miss_words
from ti99roll.dice.session.events import (
    BonusEarned,
    Event,
    GameEnded,
    HandMade,
    Held,
    Missed,
    Remarked,
    Rolled,
    Scored,
    TookLead,
    TurnBegan,
)
from ti99roll.dice.session.hint import Hint
from ti99roll.dice.session.moments import Hope, dice_that_make, is_five_alike_in_vain, is_wasted
from ti99roll.machine.chips.sound import SoundList

# Pauses, in frames, that let a person follow a computer's play.
_BEFORE_HOLD, _BEFORE_ROLL, _BEFORE_SCORE, _POINTER_STEP = 10, 24, 20, 4
_AFTER_SCORE, _AFTER_COMPUTER_SCORE, _GREETING = 30, 72, 36
_COUNTING = 16  # frames, taken out of the pause after a score
_CHEER, _SIGH = 30, 54
_GREAT_HANDS = ("large_straight", "straight_flush")


class Stage:
    def __init__(self, host: Host, game: Game) -> None:
        self._host = host
        self.narrator = Narrator(host.services)
        self.last_news = ""  # of the latest score
        self.scene = Scene(game, Cursor.at_start(game))

    def show(self, game: Game, cursor: Cursor | None = None) -> None:
        start = Cursor.at_start(game)
        self.scene = Scene(game, cursor or start, pointer_has_moved=cursor not in (None, start))

    def point(self, cursor: Cursor) -> None:
        self.scene = self.scene._replace(cursor=cursor, pointer_has_moved=True)
        self.narrator.tell_offer(self.scene.game, cursor.chosen)

    def retell(self) -> None:
        """Say how things stand, to a person who has come in on the middle of a turn."""
        game = self.scene.game
        self.narrator.tell(phrases.turn(game))
        if game.dice:
            self.narrator.tell(phrases.dice(game))
            if game.held:
                self.narrator.tell(phrases.held(game))
            self.narrator.tell_offer(game, self.scene.cursor.chosen)

    def show_hint(self, hint: Hint) -> None:
        """It stays until the next roll or score."""
        self.scene = self.scene._replace(hint=hint)

    def act_out(self, events: list[Event], with_pauses: bool) -> Script:
        """Moves that nobody has just made need pauses, or they could not be followed."""
        for event in events:
            if with_pauses:
                yield from self._lead_up_to(event)
            yield from self._act_out(event)

    def _lead_up_to(self, event: Event) -> Script:
        """What a person would be seen to do before this."""
        match event:
            case Held():
                yield _BEFORE_HOLD
            case Rolled(by_itself=False):
                yield _BEFORE_ROLL
            case Scored(score=score):
                yield _BEFORE_SCORE
                yield from self._walk_pointer_to(score)
                yield _BEFORE_ROLL

    def _walk_pointer_to(self, score: Score) -> Script:
        game = self.scene.game
        self.point(self.scene.cursor.on_card(game, score.card))
        boxes = list(game.offers(score.card))
        is_below = boxes.index(score.box) > boxes.index(self.scene.cursor.score(game).box)
        while self.scene.cursor.box != score.box:
            yield _POINTER_STEP
            self.point(self.scene.cursor.stepped(game, 1 if is_below else -1))

    def _act_out(self, event: Event) -> Script:
        match event:
            case TurnBegan(game) | GameEnded(game):
                if self.scene.next_turn:  # linger on the card with its new points
                    pause = _AFTER_COMPUTER_SCORE if self.scene.shows_computer else _AFTER_SCORE
                    yield pause - _COUNTING
                remark, new_leader = self.scene.remark, self.scene.new_leader
                self.show(game)
                self.scene = self.scene._replace(remark=remark, new_leader=new_leader)
                if len(game.sheets) > 1 and not game.over:
                    self.narrator.tell(phrases.turn(game))
                yield from self._greet()
            case Rolled(game):
                remark, new_leader = self.scene.remark, self.scene.new_leader
                self._go_on_to(Scene(game, self.scene.cursor.settled(game)))
                if game.rolls == 1:  # the last turn's news stays long enough to be read
                    self.scene = self.scene._replace(remark=remark, new_leader=new_leader)
                yield from self._tumble(event.hope)
                if not game.seat.level:
                    self.scene = self.scene._replace(remark=None, new_leader=None)
                self.narrator.tell(phrases.dice(game))
                if event.is_five_alike:
                    self.narrator.cheer(phrases.five_alike(game), after=sounds.yahtzee_tune())
                    words = "YAHTZEE!" if YAHTZEE in game.rules.boxes else "FIVE ALIKE!"
                    yield from self._flourish(words, sounds.yahtzee_tune())
                    if is_five_alike_in_vain(game):
                        yield from self._sigh("BUT ITS BOX IS USED UP")
                self.narrator.tell_offer(game, self.scene.cursor.chosen)
            case Held(game, holds_more):
                self.scene = self.scene._replace(game=game)
                self._host.play(sounds.click(up=holds_more))
                self.narrator.tell(phrases.held(game))
            case HandMade():
                yield from self._cheer(event)
            case Missed(game, was_close):
                yield from self._sigh(miss_words(game, was_close))
            case Scored():
                yield from self._write_in(event)
            case TookLead():
                self._host.play(sounds.lead_tune())
                self.scene = self.scene._replace(new_leader=self.scene.game.player)
            case Remarked():
                remark = remark_for(event, self.scene.game.setup.seed)
                self.scene = self.scene._replace(remark=remark)
            case BonusEarned(points=points):
                self.narrator.cheer(phrases.bonus(points), after=sounds.bonus_tune())
                yield from self._flourish(f"BONUS {points}!", sounds.bonus_tune())

    def _go_on_to(self, scene: Scene) -> None:
        """Within a turn."""
        self.scene = scene._replace(pointer_has_moved=self.scene.pointer_has_moved)

    def _greet(self) -> Script:
        """Where the dice roll by themselves, first call the player whose turn it is."""
        if self.scene.game.dice and len(self.scene.game.sheets) > 1:
            self.scene = self.scene._replace(greets=True)
            yield _GREETING

    def _tumble(self, hope: Hope | None) -> Script:
        """A die on which much hangs goes round twice, to a roll of drums."""
        self._host.play(sounds.drum_roll() if hope else sounds.rattle())
        first_time_round = range(TUMBLE_STEPS, DICE, -1) if hope else ()
        for steps_left in (*first_time_round, *range(TUMBLE_STEPS, 0, -1)):
            self.scene = self.scene._replace(tumble=steps_left, hope=hope)
            yield 3 if hope else 2
        self.scene = self.scene._replace(tumble=0, hope=None)

    def _sigh(self, words: str) -> Script:
        self._host.play(sounds.sigh())
        self.scene = self.scene._replace(cheer=Cheer(words))
        yield _SIGH
        self.scene = self.scene._replace(cheer=None)

    def _cheer(self, made: HandMade) -> Script:
        """The dice light up one by one, with their row."""
        game, score = made.game, made.score
        name, places = game.rules.box(score.box).name, dice_that_make(game, score)
        is_last_gasp = game.rolls == ROLLS and len(places) == DICE
        is_great = made.wins or made.earns_bonus or is_last_gasp or score.box in _GREAT_HANDS
        if made.wins:
            words = f"{name} WINS IT!"
        elif made.earns_bonus:
            words = f"{name} WILL EARN THE BONUS!"
        else:
            words = f"LAST-ROLL {name}!" if is_last_gasp else f"{name}!"
        cheer = Cheer(words, score)
        self._host.play(sounds.hand_tune(score.box, is_great))
        for count in range(1, len(places) + 1):
            cheer = cheer._replace(places=tuple(places[:count]))
            self.scene = self.scene._replace(cheer=cheer)
            yield sounds.FRAMES_A_DIE
        for age in range(FLOURISH_STEPS * (is_great + made.wins)):
            self.scene = self.scene._replace(cheer=cheer._replace(sparks_age=age % FLOURISH_STEPS))
            yield 2
        yield 0 if is_great else _CHEER
        self.scene = self.scene._replace(cheer=None)

    def _write_in(self, scored: Scored) -> Script:
        """The points count up in the box, and so in the total."""
        score, before = scored.score, self.scene.game
        news = describe_score(scored.game, score, scored.points)
        scene = Scene(before, Cursor(score.card, score.box), next_turn=scored.next_turn, news=news)
        self._host.focus, self.last_news = None, news
        is_sad = is_wasted(before, score, scored.points)
        times = before.rules.multipliers[score.card]
        sound = sounds.sigh() if is_sad else sounds.counting(scored.points // times)
        self._host.play(sound)
        self.narrator.tell(phrases.scored(scored), after=sound)
        for step in range(2, _COUNTING + 1, 2):
            points = math.ceil(scored.points // times * step / _COUNTING)
            counted = before.with_points(score, points).sheets
            self._go_on_to(scene._replace(game=before._replace(sheets=counted)))
            yield 2
        self._go_on_to(scene._replace(game=scored.game))

    def _flourish(self, words: str, tune: SoundList) -> Script:
        self._host.play(tune)
        for age in range(FLOURISH_STEPS):
            self.scene = self.scene._replace(banner=words, banner_age=age)
            yield 2
        self.scene = self.scene._replace(banner="")


def describe_score(game: Game, score: Score, points: int) -> str:
    return (
        f"{seat_names(game.setup.seats)[game.player]}: {points} IN {game.rules.box(score.box).name}"
    )
