"""The keys, for the line editor, and for CALL KEY and CALL JOYST, which see only what is down.

So that a quick tap is not missed, it stays down until some statement looks at it for a second time.
"""

from collections import Counter, deque

from ti99roll.basic.effects.clock import Clock
from ti99roll.basic.values import whole
from ti99roll.machine.cartridge import Hardware
from ti99roll.machine.chips.keyboard import (
    ALPHA_LOCK,
    BACKSPACE,
    CTRL,
    ENTER,
    FCTN,
    SPACE,
    Key,
    Stick,
    scan,
    scanned_key,
)

NO_KEY, _FIRE = -1, 18
RUB_OUT = 16  # a code that no TI key has
_FRAMES_OF_WAITING = 120  # after a listing last looked in vain
_FRAMES_OF_A_TAP = 30  # in the window, so that keys hit in one scene do not skip the next
# The two halves of the keyboard, each in the order of its codes.
_HALVES = {1: "XASDWER2345TFVCZBGQ1", 2: "MHJKUIO7890PL.,N/;Y6"}
# The keys that stand in for each joystick: left, right, up and down.
_STICK_KEYS = {1: [{FCTN, key} for key in "SDEX"], 2: [{key} for key in "JKIM"]}
_DIRECTIONS = (Stick.LEFT, Stick.RIGHT, Stick.UP, Stick.DOWN)

Closed = frozenset[str]  # keys, and the switches of the joystick


class Scanner:
    """A listing has ALPHA LOCK down, and FCTN 4 breaks into it."""

    def __init__(self, hardware: Hardware, clock: Clock, is_listing: bool) -> None:
        self._switches, self._is_live = hardware.switches, hardware.is_live
        self._clock, self._is_listing = clock, is_listing
        self._lock = frozenset([ALPHA_LOCK] if is_listing else [])
        self._tap: Closed = frozenset()
        self._tap_age = 0
        self._typed: deque[int] = deque(maxlen=256)  # which no statement has seen yet
        self._empty_looks: Counter[tuple[str, int]] = Counter()  # since the last tap
        self._seen_by: set[tuple[str, int]] = set()
        self._last: dict[int, tuple[str, int]] = {}  # by half, or 0: the key down, and its code
        self.has_clear = False
        self.begin_program()

    def begin_program(self) -> None:
        self._mode = 5
        self._wake()

    def _wake(self) -> None:
        self.last_tap = self._last_look = self._clock.now
        self._empty_looks.clear()
        self._awaits_typing = False

    @property
    def is_waiting(self) -> bool:
        """In a function, one empty look may only be for a key's release, or to choose a unit."""
        looks = max(self._empty_looks.values(), default=0)
        is_recent = self._clock.now - self._last_look < _FRAMES_OF_WAITING + self._clock.speed
        return self._awaits_typing or (looks > 0 and is_recent if self._is_listing else looks > 1)

    def tap(self, closed: Closed) -> None:
        self._wake()
        _, code = _whole_key(closed | self._lock, 5)
        if code == Key.CLEAR and self._is_listing:
            self.has_clear = True
            return
        if code not in (NO_KEY, Key.CLEAR):
            self._typed.append(RUB_OUT if BACKSPACE in closed else code)
        self._tap, self._tap_age, self._seen_by = closed, 0, set()
        self._last = {half: last for half, last in self._last.items() if last[0] not in closed}

    def end_frame(self) -> None:
        self._tap_age += 1
        if self._is_live and self._tap_age > _FRAMES_OF_A_TAP:
            self._tap = frozenset()
            self._typed.clear()

    def take_clear(self) -> bool:
        has_clear, self.has_clear = self.has_clear, False
        return has_clear

    def take_typed(self) -> int | None:
        """The editor's next key. If that is still held, it is no news to CALL KEY."""
        self._awaits_typing = not (self._typed or self.has_clear)
        if not self._typed:
            return Key.CLEAR if self.take_clear() else None
        if self._tap:
            self._last[0], self._tap = _whole_key(self._tap | self._lock, 5), frozenset()
        self._empty_looks.clear()
        return self._typed.popleft()

    def key(self, unit: float) -> tuple[int, int]:
        number = whole("KEY", "the unit", unit, (0, 5))
        if number > 2:
            self._mode = number
        half = number if number in _HALVES else 0
        closed = self._look("KEY", half)
        self._typed.clear()
        key, code = _split_key(closed, half) if half else _whole_key(closed, self._mode)
        last = self._last.pop(half, None)
        if code == NO_KEY:
            return NO_KEY, 0
        is_same = last is not None and last[0] == key
        self._last[half] = last if last and is_same else (key, code)
        return self._last[half][1], -1 if is_same else 1

    def joyst(self, unit: float) -> tuple[int, int]:
        number = whole("JOYST", "the unit", unit, (1, 2))
        closed = self._look("JOYST", number)
        left, right, up, down = (
            keys <= closed or (number == 1 and direction in closed)
            for keys, direction in zip(_STICK_KEYS[number], _DIRECTIONS, strict=True)
        )
        return 4 * (right - left), 4 * (up - down)

    def _look(self, statement: str, unit: int) -> Closed:
        now, was_waiting = self._clock.now, self.is_waiting
        is_stale = self._is_listing and self._seen_by and now - self._last_look > _FRAMES_OF_A_TAP
        if is_stale or (statement, unit) in self._seen_by:
            self._tap = frozenset()
        self._seen_by.add((statement, unit))
        self._empty_looks[statement, unit] += not self._tap
        self._last_look = now
        if self.is_waiting and not was_waiting:
            self._clock.end_frame()  # so that a script's next key comes here, at any speed
        return self._tap | self._switches.held | self._switches.stick | self._lock


def _split_key(closed: Closed, half: int) -> tuple[str, int]:
    if half == 1 and Stick.FIRE in closed:
        return Stick.FIRE, _FIRE
    key = scanned_key(closed & set(_HALVES[half]))
    return (key, _HALVES[half].index(key)) if key else ("", NO_KEY)


def _whole_key(closed: Closed, mode: int) -> tuple[str, int]:
    if Stick.FIRE in closed:  # so that a pad can answer PRESS ANY KEY
        return Stick.FIRE, ord(ENTER)
    key, code = scanned_key(closed), scan(closed | {ALPHA_LOCK} if mode == 3 else closed)
    if key is None or code is None:
        return "", NO_KEY
    if mode == 5 or key in (SPACE, ENTER):
        return key, code
    if mode == 3:  # the older 99/4, which had no CTRL and fewer signs
        return key, NO_KEY if code >= 96 else code
    if CTRL in closed:  # Pascal's control codes and named keys are the other way round
        return key, code - 128 if code < 160 else code
    return key, code + 128 if code < ord(SPACE) else code
