"""Decides what each input means, and hands it to the television or the cartridge."""

from collections.abc import Callable, Iterable, Mapping

from ti99roll.machine.cartridge import Slot
from ti99roll.machine.chips.keyboard import CHORD_OF_CODE, Chord, Key, Switches, scan
from ti99roll.machine.chips.keymap import STICK_KEYS, PcKey, ti_chord
from ti99roll.machine.inputs import (
    ByHand,
    Click,
    HoldKeys,
    HoldStick,
    Input,
    Paste,
    Point,
    Press,
    PressCode,
    PushStick,
    Reload,
    Type,
)
from ti99roll.machine.set_keys import SetKeys
from ti99roll.system.values import read_argument, read_number


class InputRouter:
    """Works the TI's switches from a PC's keys, mouse and pads, and tells the cartridge."""

    def __init__(
        self,
        slot: Slot,
        set_keys: SetKeys,
        bindings: Mapping[PcKey, PcKey],
        after_input: Callable[[], None],
    ) -> None:
        """`after_input` is called whenever the cartridge has had a key, a push or a click."""
        self.switches = Switches()
        self._slot, self._set_keys, self._bindings = slot, set_keys, bindings
        self._after_input = after_input

    def deliver(self, given: Input) -> bool:
        """Act on an input, and tell whether holding its key down should repeat it."""
        switches, cartridge, built_in = self.switches, self._slot.cartridge, self._slot.built_in
        match given:
            case Press(key, alpha_lock):
                return self._press(key, alpha_lock)
            case PressCode(code):
                return self._strike(CHORD_OF_CODE[code], code)
            case Type(character):
                self._type(character)
            case Paste(text) if built_in:
                built_in.paste(text)
            case Reload(rows) if built_in:
                built_in.reload(rows)
            case HoldKeys(keys, alpha_lock):
                self._hold_keys(keys, alpha_lock)
            case PushStick(number, switch):
                switches.pushed_stick = number
                cartridge.push(switch)
                self._after_input()
            case HoldStick(number, closed):
                switches.sticks[number] = closed
            case Point(x, y):
                switches.mouse = x, y
            case Click(x, y, may_be_double):
                switches.mouse, switches.may_double_click = (x, y), may_be_double
                cartridge.click(x // 8, y // 8)
                self._after_input()
            case ByHand(is_person):
                switches.is_by_hand = is_person
        return False

    def joystick(self, number: int) -> frozenset[str]:
        """Return the switches that are closed by a pad, or by the keys that stand in for it."""
        number = read_argument("number", read_number, number, 1, len(STICK_KEYS))
        pad, keys = self.switches.sticks[number], self.switches.held_names
        return frozenset(
            str(switch)
            for switch, key in STICK_KEYS[number].items()
            if switch in pad or key in keys
        )

    def is_television_key(self, key: PcKey) -> bool:
        return self._set_keys.action_of(key) is not None

    @property
    def takes_signs(self) -> bool:
        """Whether a key that types a sign means that sign, even while no words are being typed."""
        return bool(self._slot.built_in and self._slot.built_in.takes_signs)

    def _press(self, key: PcKey, alpha_lock: bool) -> bool:
        is_typed = self._slot.cartridge.takes_text and key.is_character
        if not is_typed:
            key = self._bound(key)
        if switch := self._set_keys.action_of(key):
            switch()
        elif (code := scan(chord := self._chord(key, alpha_lock))) is not None:
            return self._strike(chord, code)
        elif is_typed:
            self._slot.cartridge.type_character(key.name)
        elif self._slot.built_in:
            self._slot.built_in.press_spare(key.name)
        return False

    def _bound(self, key: PcKey) -> PcKey:
        """Apply a cartridge's own meanings, or a person's bindings for the first cartridge."""
        if (built_in := self._slot.built_in) and key in built_in.key_meanings:
            return built_in.key_meanings[key]
        return key if self._slot.has_guest else self._bindings.get(key, key)

    def _chord(self, key: PcKey, alpha_lock: bool) -> Chord:
        return ti_chord(key, alpha_lock, self.takes_signs)

    def _type(self, character: str) -> None:
        if character == "\n" or " " <= character <= "~":
            code = Key.ENTER if character == "\n" else ord(character)
            self._strike(CHORD_OF_CODE[code], code)
        elif self._slot.cartridge.takes_text:
            self._slot.cartridge.type_character(character)

    def _strike(self, chord: Chord, code: int) -> bool:
        """Hand the cartridge a TI key. Tell whether it repeats, before and after it acts."""
        self.switches.struck = chord
        repeated_before = code in self._slot.cartridge.repeating_keys
        self._slot.cartridge.press(code)
        self._after_input()
        return repeated_before and code in self._slot.cartridge.repeating_keys

    def _hold_keys(self, keys: Iterable[PcKey], alpha_lock: bool) -> None:
        meant = [key for key in map(self._bound, keys) if not self.is_television_key(key)]
        self.switches.held = frozenset().union(*(self._chord(key, alpha_lock) for key in meant))
        self.switches.held_names = frozenset(key.name for key in meant if key.name)
