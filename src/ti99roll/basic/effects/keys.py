"""The keyboard and joysticks, as the line editor, CALL KEY and CALL JOYST see them.

The editor takes typed keys from a queue. The two CALLs see only what is down at that moment, so a
quick tap is kept down until some statement looks for it a second time. Pasted text
waits in a queue of its own for as long as it must, and goes to the editor or CALL KEY.
"""

from collections import Counter, deque

from ti99roll.basic.effects.clock import Clock
from ti99roll.basic.values import whole_argument
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.chips.keyboard import (
    ALPHA_LOCK,
    BACKSPACE,
    CHORD_OF_CODE,
    CTRL,
    ENTER,
    FCTN,
    SHIFT,
    SPACE,
    Key,
    Stick,
    scan,
    scanned_key,
)

NO_KEY, _FIRE = -1, 18
RUB_OUT = 16  # the code that we give a PC's Backspace. No TI key has it
_FRAMES_OF_WAITING = 120  # for which a program counts as waiting, after it last looked in vain
_FRAMES_OF_A_TAP = 30  # in the window, so that keys hit in one scene do not skip the next
# CALL KEY's units 1 and 2 are the two halves of the keyboard. Each is in the order of its codes.
_WHOLE, _HALVES = 0, {1: "XASDWER2345TFVCZBGQ1", 2: "MHJKUIO7890PL.,N/;Y6"}
# The keys that stand in for each joystick: left, right, up and down.
_STICK_KEYS = {1: [{FCTN, key} for key in "SDEX"], 2: [{key} for key in "JKIM"]}
_DIRECTIONS = (Stick.LEFT, Stick.RIGHT, Stick.UP, Stick.DOWN)

Closed = frozenset[str]  # the keys, and the switches of the joystick, that are down


class Keys:
    """Keeps the keys that a person has typed, tapped or is holding, until a statement asks."""

    def __init__(self, hardware: PrivateHardware, clock: Clock) -> None:
        self._switches, self._clock = hardware.switches, clock
        self.alpha_lock = False
        self.wants_break = False  # FCTN 4 was pressed, and nothing has acted on it yet
        self._typed: deque[int] = deque(maxlen=256)
        self._pasted: deque[int] = deque()
        self._has_pasted_line = False  # in this frame, which has time to store only one
        self.took_pasted = False  # the editor's last key was
        self._tap: Closed = frozenset()
        self._tap_age = 0
        self._tap_seen_by: set[tuple[str, int]] = set()  # statements, each with its unit
        self._empty_looks: Counter[tuple[str, int]] = Counter()  # since the last tap
        self._last_keys: dict[int, str] = {}  # what the last scan of each unit found down
        self._modifiers: Closed = frozenset()  # that were down when the last key was new
        self.begin_program()

    def begin_program(self) -> None:
        self._mode = 5  # the unit that unit 0 stands for
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        self.last_tap = self._last_look = self._clock.now
        self._empty_looks.clear()
        self._awaits_typing = False

    def is_waiting(self, looks: int = 1) -> bool:
        """Whether the editor is open, or a statement has lately found no key `looks` times."""
        if self._pasted:
            return False
        is_recent = self._clock.now - self._last_look < _FRAMES_OF_WAITING + self._clock.speed
        has_looked = max(self._empty_looks.values(), default=0) >= looks
        return self._awaits_typing or (has_looked and is_recent)

    @property
    def has_unread_text(self) -> bool:
        return bool(self._typed or self._pasted)

    # What a person does

    def tap(self, closed: Closed) -> None:
        self._stop_waiting()
        _, code = _whole_key(closed | self._lock, 5)
        if code not in (NO_KEY, Key.CLEAR):
            self._typed.append(RUB_OUT if BACKSPACE in closed else code)
        self._tap, self._tap_age, self._tap_seen_by = closed, 0, set()
        self._last_keys = {unit: key for unit, key in self._last_keys.items() if key not in closed}

    def steer(self, number: int, direction: Stick) -> None:
        """Push a joystick. That is no key, and spares any tap that CALL KEY has yet to see."""
        self._stop_waiting()
        is_seen = any(statement == "KEY" for statement, _ in self._tap_seen_by)
        own = {joystick_switch(number, each) for each in _DIRECTIONS}
        spared = frozenset() if is_seen else self._tap - own
        self._tap, self._tap_seen_by = spared | {joystick_switch(number, direction)}, set()
        self._tap_age = self._tap_age if spared else 0

    def paste(self, text: str) -> None:
        self._stop_waiting()
        if not self._pasted:  # what was typed a moment before comes first
            self._pasted += (code for code in self._typed if code in CHORD_OF_CODE)
            self._typed.clear()
        self._pasted += text.replace("\n", ENTER).encode()

    def cancel_paste(self) -> None:
        self._pasted.clear()

    def forget_keys(self) -> None:
        """Drop what was meant for an earlier run, a break included."""
        self._typed.clear()
        self._tap, self.wants_break = frozenset(), False

    def ask_for_break(self) -> None:
        self._stop_waiting()
        self.cancel_paste()
        self.wants_break = True

    def end_frame(self) -> None:
        self._has_pasted_line = False
        self._tap_age = 0 if self._pasted else self._tap_age + 1
        if self._switches.is_by_hand and self._tap_age > _FRAMES_OF_A_TAP:
            self._tap = frozenset()
            self._typed.clear()

    # What a program asks

    def take_break(self) -> bool:
        wanted, self.wants_break = self.wants_break, False
        return wanted

    def take_interruption(self) -> bool:
        """Whether a key has cut a long wait short. Pasted text does too, and is not used up."""
        was_struck = self.take_break() or bool(self._typed)
        self._typed.clear()
        return was_struck or bool(self._pasted)

    def take_typed(self) -> int | None:
        """The editor's next key, if there is one."""
        self.took_pasted = bool(self._pasted)
        if self._pasted:
            return None if self._has_pasted_line else self._take_pasted()
        self._awaits_typing = not (self._typed or self.wants_break)
        if not self._typed:
            return Key.CLEAR if self.take_break() else None
        if self._tap:  # if that key is still held after the reply, it is not new to CALL KEY
            self._scan(self._tap | self._lock, _WHOLE)
            self._tap = frozenset()
        self._empty_looks.clear()
        return self._typed.popleft()

    def _take_pasted(self) -> int:
        self._stop_waiting()
        code = self._pasted.popleft()
        self._has_pasted_line = code == Key.ENTER
        return code

    def key(self, unit: float) -> tuple[int, int]:
        """CALL KEY: the code, and a status of 1 for a new key, -1 for the same, or 0 for none."""
        number = whole_argument("KEY", "the unit", unit, (0, 5))
        if number > 2:
            self._mode = number
        part = number if number in _HALVES else _WHOLE
        closed = self._look("KEY", part)
        if self._pasted and self._empty_looks["KEY", part] > 1:  # it has seen the last one let go
            self.tap(CHORD_OF_CODE[self._pasted.popleft()])
            self._tap_seen_by.add(("KEY", part))
            closed = self._tap | self._lock  # without the Ctrl that may still be down
        self._typed.clear()
        return self._scan(closed, part)

    def joyst(self, unit: float, scans_keys: bool = False) -> tuple[int, int]:
        """CALL JOYST. The console's own also scans that joystick's half of the keyboard."""
        number = whole_argument("JOYST", "the unit", unit, (1, 4))
        closed = self._look("JOYST", number)
        if number not in _STICK_KEYS:
            return 0, 0
        if scans_keys:
            self._scan(closed, number)
        left, right, up, down = (
            keys <= closed or joystick_switch(number, direction) in closed
            for keys, direction in zip(_STICK_KEYS[number], _DIRECTIONS, strict=True)
        )
        return 4 * (right - left), 4 * (up - down)

    def scan_held_keys(self) -> None:
        """Scan the keyboard with nobody asking, after which a held key is no longer new."""
        self._scan(self._held, _WHOLE)

    @property
    def _lock(self) -> Closed:
        return frozenset([ALPHA_LOCK] if self.alpha_lock else [])

    @property
    def _held(self) -> Closed:
        held = self._switches.held | self._lock
        for number, switches in self._switches.sticks.items():
            if switches:
                held |= {joystick_switch(number, switch) for switch in switches}
        return held

    def _look(self, statement: str, unit: int) -> Closed:
        """All that a statement finds down, a tap included."""
        is_stale = self._tap_seen_by and self._clock.now - self._last_look > _FRAMES_OF_A_TAP
        if is_stale or (statement, unit) in self._tap_seen_by:
            self._tap = frozenset()
        self._tap_seen_by.add((statement, unit))
        if not self._tap:
            self._empty_looks[statement, unit] += 1
        self._last_look = self._clock.now
        return self._tap | self._held

    def _scan(self, closed: Closed, part: int) -> tuple[int, int]:
        """Scan the whole keyboard or one half of it, and return the code and the status.

        A key is new only to the first scan that finds it: a scan of one half also tells the whole
        keyboard what it found, and a scan of the whole tells the half that the key is in.
        """
        key, code = _half_key(closed, part) if part else _whole_key(closed, self._mode)
        if code == NO_KEY:
            for unit in (_WHOLE, part) if part else (_WHOLE, *_HALVES):
                self._last_keys.pop(unit, None)
            return NO_KEY, 0
        if self._last_keys.get(part) == key:
            if part == _WHOLE:  # it keeps its code, whatever SHIFT has done since
                _, code = _whole_key(self._modifiers | {key}, self._mode)
            return code, -1
        halves = [half for half in _HALVES if _half_key(frozenset({key}), half)[0]]
        self._last_keys |= dict.fromkeys((_WHOLE, *halves), key)
        self._modifiers = closed & {SHIFT, CTRL, FCTN, ALPHA_LOCK}
        return code, 1


def joystick_switch(number: int, switch: Stick) -> str:
    """Name a switch of joystick 1 or 2, as it stands among the keys that are down."""
    return f"{switch} {number}"


_FIRE_BUTTONS = {number: joystick_switch(number, Stick.FIRE) for number in _HALVES}


def _half_key(closed: Closed, half: int) -> tuple[str, int]:
    """The key that is down in one half of the keyboard, and its code."""
    if _FIRE_BUTTONS[half] in closed:
        return _FIRE_BUTTONS[half], _FIRE
    key = scanned_key(closed & set(_HALVES[half]))
    return (key, _HALVES[half].index(key)) if key else ("", NO_KEY)


def _whole_key(closed: Closed, mode: int) -> tuple[str, int]:
    """The key that is down on the whole keyboard, and its code in unit 3, 4 or 5."""
    for button in _FIRE_BUTTONS.values():
        if button in closed:  # so that a pad can answer PRESS ANY KEY
            return button, ord(ENTER)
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
