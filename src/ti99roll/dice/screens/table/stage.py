"""Acts out a session's events: tumbling dice, a travelling pointer, flourishes."""

import math

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens import narration, sounds
from ti99roll.dice.screens.controls import Cursor
from ti99roll.dice.screens.drawing.parts import FLOURISH_STEPS
from ti99roll.dice.screens.narration import Narrator
from ti99roll.dice.screens.scene import (
    TUMBLE_STEPS,
    Celebrating,
    Cheering,
    Choosing,
    Greeting,
    Phase,
    Pointing,
    Scene,
    Scoring,
    Sighing,
    Tumbling,
)
from ti99roll.dice.screens.stack import Host, Script
from ti99roll.dice.screens.words import miss_words, remark_for, seat_names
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
    """Holds the scene that is on show, and leads it through the phases of each event."""

    def __init__(self, host: Host, game: Game) -> None:
        self._host = host
        self.narrator = Narrator(host.services)
        self.last_news = ""  # of the latest score
        self.scene = Scene(game, Cursor.at_start(game))

    def show(self, game: Game, cursor: Cursor | None = None) -> None:
        start = Cursor.at_start(game)
        pointing = Pointing.UNTOUCHED if cursor in (None, start) else Pointing.MOVED
        self.scene = Scene(game, cursor or start, pointing=pointing)

    def point(self, cursor: Cursor, pointing: Pointing = Pointing.MOVED) -> None:
        self.scene = self.scene._replace(cursor=cursor, pointing=pointing)
        self.narrator.tell_offer(self.scene.game, cursor.chosen)

    def retell(self) -> None:
        """Say how things stand, to a person who has come in on the middle of a turn."""
        game = self.scene.game
        self.narrator.tell(narration.turn(game))
        if game.dice:
            self.narrator.tell(narration.dice(game))
            if game.held:
                self.narrator.tell(narration.held(game))
            self.narrator.tell_offer(game, self.scene.cursor.chosen)

    def show_hint(self, hint: Hint) -> None:
        """Show a hint until the next roll or score."""
        self.scene = self.scene._replace(hint=hint)

    def act_out(self, events: list[Event], with_pauses: bool) -> Script:
        """Animate some events. Pauses let a person follow moves that they did not make."""
        for event in events:
            if with_pauses:
                yield from self._lead_up_to(event)
            yield from self._act_out(event)

    def _lead_up_to(self, event: Event) -> Script:
        """Pause and move the pointer, as a person would be seen to do before this event."""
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
                if self.scene.scoring:  # linger on the card with its new points
                    pause = _AFTER_COMPUTER_SCORE if self.scene.shows_computer else _AFTER_SCORE
                    yield pause - _COUNTING
                remark, new_leader = self.scene.remark, self.scene.new_leader
                self.show(game)
                self.scene = self.scene._replace(remark=remark, new_leader=new_leader)
                if len(game.sheets) > 1 and not game.over:
                    self.narrator.tell(narration.turn(game))
                yield from self._greet()
            case Rolled(game):
                remark, new_leader = self.scene.remark, self.scene.new_leader
                self._go_on_to(Scene(game, self.scene.cursor.settled(game)))
                if game.rolls == 1:  # the last turn's news stays long enough to be read
                    self.scene = self.scene._replace(remark=remark, new_leader=new_leader)
                yield from self._tumble(event.hope)
                if not game.seat.level:
                    self.scene = self.scene._replace(remark=None, new_leader=None)
                self.narrator.tell(narration.dice(game))
                if event.is_five_alike:
                    self.narrator.cheer(narration.five_alike(game), after=sounds.yahtzee_tune())
                    words = "YAHTZEE!" if YAHTZEE in game.rules.boxes else "FIVE ALIKE!"
                    yield from self._flourish(words, sounds.yahtzee_tune())
                    if is_five_alike_in_vain(game):
                        yield from self._sigh("BUT ITS BOX IS USED UP")
                self.narrator.tell_offer(game, self.scene.cursor.chosen)
            case Held(game, holds_more):
                self.scene = self.scene._replace(game=game)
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
                self.scene = self.scene._replace(new_leader=self.scene.game.player)
            case Remarked():
                remark = remark_for(event, self.scene.game.setup.seed)
                self.scene = self.scene._replace(remark=remark)
            case BonusEarned(points=points):
                self.narrator.cheer(narration.bonus(points), after=sounds.bonus_tune())
                yield from self._flourish(f"BONUS {points}!", sounds.bonus_tune())

    def _go_on_to(self, scene: Scene) -> None:
        """Change the scene within a turn, remembering whether the pointer has been moved."""
        is_untouched = self.scene.pointing is Pointing.UNTOUCHED
        self.scene = scene if is_untouched else scene._replace(pointing=Pointing.MOVED)

    def _enter(self, phase: Phase) -> None:
        self.scene = self.scene._replace(phase=phase)

    def _greet(self) -> Script:
        """Where the dice roll by themselves, first call the player whose turn it is."""
        if self.scene.game.dice and len(self.scene.game.sheets) > 1:
            self._enter(Greeting())
            yield _GREETING

    def _tumble(self, hope: Hope | None) -> Script:
        """Throw the dice. A die on which much hangs goes round twice, to a roll of drums."""
        self._host.play(sounds.drum_roll() if hope else sounds.rattle())
        first_time_round = range(TUMBLE_STEPS, DICE, -1) if hope else ()
        for steps_left in (*first_time_round, *range(TUMBLE_STEPS, 0, -1)):
            self._enter(Tumbling(steps_left, hope))
            yield 3 if hope else 2
        self._enter(Choosing())

    def _sigh(self, words: str) -> Script:
        self._host.play(sounds.sigh())
        self._enter(Sighing(words))
        yield _SIGH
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
        for age in range(FLOURISH_STEPS * (is_great + made.wins)):
            self._enter(Cheering(words, score, tuple(places), sparks_age=age % FLOURISH_STEPS))
            yield 2
        yield 0 if is_great else _CHEER
        self._enter(Choosing())

    def _write_in(self, scored: Scored) -> Script:
        """Count the points up in the box, and so in the total."""
        score, before = scored.score, self.scene.game
        news = describe_score(scored.game, score, scored.points)
        scene = Scene(before, Cursor(score.card, score.box), Scoring(news, scored.next_turn))
        self._host.focus, self.last_news = None, news
        is_sad = is_wasted(before, score, scored.points)
        times = before.rules.multipliers[score.card]
        sound = sounds.sigh() if is_sad else sounds.counting(scored.points // times)
        self._host.play(sound)
        self.narrator.tell(narration.scored(scored), after=sound)
        for step in range(2, _COUNTING + 1, 2):
            points = math.ceil(scored.points // times * step / _COUNTING)
            counted = before.with_points(score, points).sheets
            self._go_on_to(scene._replace(game=before._replace(sheets=counted)))
            yield 2
        self._go_on_to(scene._replace(game=scored.game))

    def _flourish(self, words: str, tune: SoundList) -> Script:
        self._host.play(tune)
        scoring = self.scene.scoring
        for age in range(FLOURISH_STEPS):
            self._enter(Celebrating(words, age, scoring))
            yield 2
        self._enter(scoring or Choosing())


def describe_score(game: Game, score: Score, points: int) -> str:
    name = seat_names(game.setup.seats)[game.player]
    return f"{name}: {points} IN {game.rules.box(score.box).name}"
