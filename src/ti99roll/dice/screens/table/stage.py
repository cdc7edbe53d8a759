"""Acts out a session's events: tumbling dice, a computer's moves, flourishes."""

import math
from dataclasses import replace

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens import narration, sounds
from ti99roll.dice.screens.cursor import Cursor, Pointing
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.narration import Narrator
from ti99roll.dice.screens.scene import (
    TUMBLE_STEPS,
    Celebrating,
    Cheering,
    Choosing,
    Greeting,
    Phase,
    Scene,
    Scoring,
    Sighing,
    Tumbling,
)
from ti99roll.dice.screens.stack import Host, Script
from ti99roll.dice.screens.words import NEWS_WIDTH, box_name, miss_words, remark_for, seat_names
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
_BEFORE_HOLD, _BEFORE_ROLL, _BEFORE_POINTING, _BEFORE_SCORE = 8, 14, 10, 16
_AFTER_SCORE, _GREETING = 30, 36
_COUNTING = 16  # frames, taken out of the pause after a score
_CHEER, _SIGH = 30, 54
_FLOURISH_STEPS = 36  # of two frames each
_BRIEFLY = 12  # what is left of a cheer, a sigh or a flourish in a computer's turn
# A computer's turn goes on at double speed after the first, and waits no more after the second.
_LONG_TURN, _LONGEST_TURN = 240, 355
_BIG_SCORE, _GREAT_SCORE = 25, 40  # before any multiplier, in the games with 13 boxes
_STEPS_IN_LIGHTS = {_BIG_SCORE: 8, _GREAT_SCORE: 28}  # of two frames each
_GREAT_HANDS = ("large_straight", "straight_flush")


class Stage:
    """Holds the scene that is on show, and leads it through the phases of each event."""

    def __init__(self, host: Host, game: Game) -> None:
        self._host = host
        self.narrator = Narrator(host.services)
        self.turns_begun = 0
        self._computers_frames = 0  # that its turn has taken so far
        self.scene = Scene(game, Cursor.at_start(game))

    def show(self, game: Game, cursor: Cursor | None = None) -> None:
        self.scene = Scene(game, cursor or Cursor.at_start(game))

    def point(self, cursor: Cursor) -> None:
        self.scene = self.scene._replace(cursor=cursor, news="", remark=None)
        self.narrator.tell_offer(self.scene.game, cursor.chosen)

    def point_at_highest(self) -> None:
        """In the window, take the pointer to the most points, until the player moves it."""
        game, host = self.scene.game, self._host
        is_wanted = host.is_cautious and not host.is_plain(game.rules) and not game.seat.level
        if is_wanted and game.dice and self.scene.cursor.pointing is Pointing.UNTOUCHED:
            self.scene = self.scene._replace(cursor=Cursor.at_highest(game))

    def retell(self) -> None:
        """Say how things stand, to a person who has come in on the middle of a turn."""
        game = self.scene.game
        self.narrator.tell(narration.turn(game))
        if game.dice:
            self.narrator.tell(narration.dice(game))
            if game.held:
                self.narrator.tell(narration.held(game))
            self.narrator.tell_offer(game, self.scene.cursor.chosen)

    def show_hint(self, hint: Hint | None) -> None:
        """Show a hint until the next roll or score, or take it away."""
        self.scene = self.scene._replace(hint=hint)

    def act_out(self, events: list[Event], with_pauses: bool) -> Script:
        """Animate some events. Pauses let a person follow moves that they did not make."""
        for event in events:
            if with_pauses:
                yield from map(self._paced, self._lead_up_to(event))
            yield from map(self._paced, self._act_out_event(event))

    def _paced(self, frames: int) -> int:
        """Shorten a wait so that a computer's turn is over in six seconds, whatever it brings."""
        if self.scene.shows_computer:
            if self._computers_frames >= _LONG_TURN:
                frames = min(frames // 2, _LONGEST_TURN - self._computers_frames)
            self._computers_frames += frames
        return frames

    def _lead_up_to(self, event: Event) -> Script:
        """Pause and move the pointer, as a person would be seen to do before this event."""
        match event:
            case Held():
                yield _BEFORE_HOLD
            case Rolled(by_itself=False):
                yield _BEFORE_ROLL
            case Scored(score=score):
                yield _BEFORE_POINTING
                self.point(Cursor.placed_at(score))
                yield _BEFORE_SCORE

    def _act_out_event(self, event: Event) -> Script:
        match event:
            case TurnBegan(game) | GameEnded(game):
                yield from self._begin_turn(game)
            case Rolled():
                yield from self._roll(event)
            case Held(game, holds_more):
                cursor = self.scene.cursor.after_roll_or_hold(game)
                self.scene = self.scene._replace(game=game, cursor=cursor, news="", remark=None)
                self._host.play(sounds.click(up=holds_more))
                self.narrator.tell(narration.held(game))
            case HandMade():
                yield from self._cheer(event)
            case Missed(game, was_close):
                yield from self._sigh(miss_words(game, was_close))
            case Scored():
                yield from self._write_in(event)
            case TookLead():
                self._host.play(sounds.lead_tune())
                self.scene = self.scene._replace(news=self._news_of_lead())
            case Remarked():
                remark = remark_for(event, self.scene.game.setup.seed)
                self.scene = self.scene._replace(remark=remark)
            case BonusEarned(points=points):
                self.narrator.cheer(narration.bonus(points), after=sounds.bonus_tune())
                yield from self._flourish(f"BONUS {points}!", sounds.bonus_tune())

    def _enter(self, phase: Phase) -> None:
        self.scene = self.scene._replace(phase=phase)

    def _pause(self, frames: int) -> int:
        """Return the length of a pause, which is short in a computer's turn."""
        return min(frames, _BRIEFLY) if self.scene.shows_computer else frames

    def _news_of_lead(self) -> str:
        scene = self.scene
        points, box = (scene.scoring.counted, scene.scoring.box_name) if scene.scoring else (0, "")
        return fitting(
            f"{scene.name} LEADS: {points} IN {box}",
            f"{scene.name} SCORES {points}, LEADS",
            f"{scene.name} +{points}, LEADS",
            width=NEWS_WIDTH,
        )

    def _begin_turn(self, game: Game) -> Script:
        if self.scene.scoring:  # linger on the card with its new points, and on any remark
            yield _AFTER_SCORE - _COUNTING + (_CHEER if self.scene.remark else 0)
        news = self.scene.news
        self.show(game)
        self.scene = self.scene._replace(news=news)
        self.turns_begun += 1
        self._computers_frames = 0
        if len(game.sheets) > 1 and not game.over:
            self.narrator.tell(narration.turn(game))
            if game.dice and not game.seat.level:  # they are about to be rolled for the player
                self._enter(Greeting())
                yield _GREETING

    def _roll(self, rolled: Rolled) -> Script:
        game, last = rolled.game, self.scene
        self.scene = Scene(game, last.cursor.after_roll_or_hold(game))
        if game.rolls == 1:  # the last turn's news stays long enough to be read
            self.scene = self.scene._replace(news=last.news, remark=last.remark)
        yield from self._tumble(rolled.hope)
        self.point_at_highest()
        self.narrator.tell(narration.dice(game))
        if rolled.is_five_alike:
            self.narrator.cheer(narration.five_alike(game), after=sounds.yahtzee_tune())
            words = "YAHTZEE!" if YAHTZEE in game.rules.boxes else "FIVE ALIKE!"
            yield from self._flourish(words, sounds.yahtzee_tune())
            if is_five_alike_in_vain(game):
                yield from self._sigh("BUT ITS BOX IS USED UP")
        self.narrator.tell_offer(game, self.scene.cursor.chosen)

    def _tumble(self, hope: Hope | None) -> Script:
        """Throw the dice. A person's die on which much hangs goes round twice, to drums."""
        is_drawn_out = hope and not self.scene.shows_computer
        self._host.play(sounds.drum_roll() if is_drawn_out else sounds.rattle())
        first_time_round = range(TUMBLE_STEPS, DICE, -1) if is_drawn_out else ()
        for steps_left in (*first_time_round, *range(TUMBLE_STEPS, 0, -1)):
            self._enter(Tumbling(steps_left, hope))
            yield 3 if is_drawn_out else 2
        self._enter(Choosing())

    def _sigh(self, words: str) -> Script:
        self._host.play(sounds.sigh())
        self._enter(Sighing(words))
        yield self._pause(_SIGH)
        self._enter(Choosing())

    def _cheer(self, made: HandMade) -> Script:
        """Light a hand's dice up one by one, with their row."""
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
        self._host.play(sounds.hand_tune(score.box, is_great))
        for count in range(1, len(places) + 1):
            self._enter(Cheering(words, score, tuple(places[:count])))
            yield sounds.FRAMES_A_DIE
        if not self.scene.shows_computer:
            bursts = 2 if made.wins else 1 if is_great else 0
            for age in range(_FLOURISH_STEPS * bursts):
                self._enter(Cheering(words, score, tuple(places), age % _FLOURISH_STEPS))
                yield 2
            yield 0 if is_great else _CHEER
        self._enter(Choosing())

    def _write_in(self, scored: Scored) -> Script:
        """Count the points up in the box, and so in the total. A big score stays up in lights."""
        score, before = scored.score, self.scene.game
        times, rules = before.rules.multipliers[score.card], before.rules
        points = scored.points // times
        # A poker hand pays about twice what a box does.
        size = points // 2 if rules.suited else points
        steps_in_lights = max(
            (n for least, n in _STEPS_IN_LIGHTS.items() if size >= least), default=0
        )
        is_sad = is_wasted(before, score, scored.points)
        name = box_name(rules, rules.box(score.box))
        scoring = Scoring(scored.next_turn, name, size >= _BIG_SCORE, is_sad)
        news = describe_score(scored.game, score, scored.points)
        self.scene = Scene(before, Cursor(score.card, score.box), scoring, news=news)
        self._host.focus = None
        sound = sounds.sigh() if is_sad else sounds.counting(points, is_great=size >= _GREAT_SCORE)
        self._host.play(sound)
        self.narrator.tell(narration.scored(scored), after=sound)
        for step in range(2, _COUNTING + 1, 2):
            counted = math.ceil(points * step / _COUNTING)
            scoring = replace(scoring, counted=counted * times)
            game = before._replace(sheets=before.with_points(score, counted).sheets)
            self.scene = self.scene._replace(game=game, phase=scoring)
            yield 2
        self.scene = self.scene._replace(game=scored.game)
        for age in range(self._pause(2 * steps_in_lights) // 2):
            self._enter(replace(scoring, age=age if size >= _GREAT_SCORE else 0))
            yield 2
        self._enter(scoring)

    def _flourish(self, words: str, tune: SoundList) -> Script:
        self._host.play(tune)
        scoring = self.scene.scoring
        for age in range(2 * _BRIEFLY if self.scene.shows_computer else _FLOURISH_STEPS):
            self._enter(Celebrating(words, age, scoring))
            yield 2
        self._enter(scoring or Choosing())


def describe_score(game: Game, score: Score, points: int) -> str:
    name = seat_names(game.setup.seats)[game.player]
    box = game.rules.box(score.box)
    return fitting(
        f"{name}: {points} IN {box_name(game.rules, box)}",
        f"{name}: {box_name(game.rules, box)} {points}",
        f"{name} SCORES {points}",
        width=NEWS_WIDTH,
    )
