"""Works out which PC key an SDL event means, on any keyboard layout.

Digits go by their place on the keyboard, and letters by their names.
"""

import string
import sys

import pygame

from ti99roll.machine.chips.keymap import PcKey

# A place is a scancode of the USB standard, which is the same whatever the key's cap says.
_LETTER_PLACES = dict(enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ", start=4))
_DIGIT_PLACES = dict(enumerate("1234567890", start=30))

_NAMES = {
    **{pygame.K_SPACE: "SPACE", pygame.K_RETURN: "ENTER", pygame.K_KP_ENTER: "ENTER"},
    **{pygame.K_ESCAPE: "ESC", pygame.K_PAUSE: "PAUSE"},
    **{
        getattr(pygame, f"K_{name}"): name
        for name in (
            *("UP", "DOWN", "LEFT", "RIGHT", "BACKSPACE", "DELETE", "INSERT", "TAB"),
            *("HOME", "END", "PAGEUP", "PAGEDOWN", *(f"F{number}" for number in range(1, 13))),
        )
    },
}
_KEYPAD_DIGITS = {getattr(pygame, f"K_KP{digit}"): str(digit) for digit in range(10)}
_KEYPAD_ARROWS = {"8": "UP", "2": "DOWN", "4": "LEFT", "6": "RIGHT"}
_MODIFIERS = {
    *(pygame.K_LSHIFT, pygame.K_RSHIFT, pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_CAPSLOCK),
    *(pygame.K_LALT, pygame.K_RALT, pygame.K_MODE, pygame.K_LGUI, pygame.K_RGUI),
}
# SDL reports AltGr as the right Alt, on Windows perhaps with a false left Ctrl, or else as Mode.
_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
_IS_MAC = sys.platform == "darwin"  # with no Num Lock, and two Option keys that both type accents
# What a Mac's Cmd shortcuts stand for. SDL's own menu has the first two, but it will not leave a
# full screen of ours.
_WITH_COMMAND = {
    PcKey("Q"): PcKey("Q", ctrl=True),
    PcKey("F", ctrl=True): PcKey("F11"),
    PcKey("V"): PcKey("V", ctrl=True),
    PcKey("Z"): PcKey("F8"),
    PcKey("?"): PcKey("F7"),
}

# While text input is off, SDL names a key only by what it bears without Shift. These tables say
# where other layouts keep `?` and `=`, which are the TI's help key and, with Alt, its QUIT.
_M_PLACE, _SEVEN_PLACE, _ZERO_PLACE, _AFTER_ZERO_PLACE, _COMMA_PLACE = 16, 36, 39, 45, 54
_PLACES = 512

_QUESTION_KEYS = {
    (_M_PLACE, ","),  # French, Belgian
    (_AFTER_ZERO_PLACE, "ß"),  # German
    (_AFTER_ZERO_PLACE, "'"),  # Spanish, Italian, Portuguese, Swiss, Croatian
    (_AFTER_ZERO_PLACE, "+"),  # Nordic
    (_AFTER_ZERO_PLACE, "*"),  # Turkish
}
# These keys look American, so the layout is known by a letter that it has elsewhere.
_QUESTION_PLACE_BY_LETTER = {
    "ю": _SEVEN_PLACE,  # Russian, Ukrainian
    "ů": _COMMA_PLACE,  # Czech
    "ô": _COMMA_PLACE,  # Slovak
    "ő": _COMMA_PLACE,  # Hungarian
}
_EQUALS_PLACES = (_ZERO_PLACE, _AFTER_ZERO_PLACE)  # most of Europe; Japanese
_EQUALS_PLACE_BY_LETTER = {"ő": _SEVEN_PLACE}  # Hungarian


def is_modifier(event: pygame.event.Event) -> bool:
    return event.key in _MODIFIERS


def pc_key(event: pygame.event.Event) -> PcKey | None:
    """Return the key that this press means, or None if it means nothing to the machine.

    Modifiers are read from the event itself, so none can stick.
    """
    key = _key_with_modifiers(event)
    if key is None or event.mod & pygame.KMOD_GUI:
        return _WITH_COMMAND.get(key) if key and _IS_MAC else None
    # AltGr makes another character of a key. An American right Alt looks the same, and may QUIT.
    if event.mod & _ALT_GR and len(key.name) == 1 and key.name not in "=?":
        return None
    return key


def may_type(event: pygame.event.Event) -> bool:
    """Tell whether this press would type text, rather than give a command."""
    key = _key_with_modifiers(event)
    if key is None:  # a dead key, or a letter that the TI lacks
        return True
    is_character = len(key.name) == 1 or key.name == "SPACE"
    if not is_character or key.ctrl or event.mod & pygame.KMOD_GUI:
        return False
    return not key.alt or bool(event.mod & _ALT_GR) or (_IS_MAC and key.name.isalpha())


def typed_sign(event: pygame.event.Event) -> PcKey | None:
    """Return the sign, such as `*`, that this press types on the person's own layout."""
    sign = getattr(event, "unicode", "")
    if len(sign) != 1 or sign not in string.punctuation or not may_type(event):
        return None
    # Where SDL has sent no text, pygame fills in what the key bears without any modifier.
    if ord(sign) == event.key and changes_signs(event.mod):
        return None
    return PcKey(sign)


def changes_signs(modifiers: int) -> bool:
    """Tell whether a modifier is down that makes keys type other signs."""
    return bool(modifiers & (pygame.KMOD_SHIFT | _ALT_GR))


def modifiers_alone(modifiers: int) -> PcKey:
    """Return a key with no name, which carries only these modifiers."""
    if modifiers & _ALT_GR:
        modifiers &= ~pygame.KMOD_LCTRL
    bits = (pygame.KMOD_SHIFT, pygame.KMOD_CTRL, pygame.KMOD_ALT)
    return PcKey("", *(bool(modifiers & bit) for bit in bits))


def _key_with_modifiers(event: pygame.event.Event) -> PcKey | None:
    _, shift, ctrl, alt = modifiers_alone(event.mod)
    if shift and alt and _is_equals_sign(_place(event)):
        return PcKey("=", ctrl=ctrl, alt=True)
    says_question_mark = getattr(event, "unicode", "") == "?"
    if says_question_mark or (shift and not alt and _is_question_mark(_place(event), event.key)):
        return PcKey("?", ctrl=ctrl)
    name = _name(event)
    return PcKey(name, shift, ctrl, alt) if name else None


def _name(event: pygame.event.Event) -> str | None:
    if digit := _KEYPAD_DIGITS.get(event.key):
        return digit if event.mod & pygame.KMOD_NUM or _IS_MAC else _KEYPAD_ARROWS.get(digit)
    if name := _DIGIT_PLACES.get(_place(event)) or _NAMES.get(event.key):
        return name
    if ord(" ") < event.key <= ord("~"):
        return chr(event.key).upper()
    # Another alphabet: its keys also bear the Latin letters.
    return _LETTER_PLACES.get(_place(event))


def _place(event: pygame.event.Event) -> int:
    return getattr(event, "scancode", 0)


def _is_question_mark(place: int, key: int) -> bool:
    """Tell whether Shift makes `?` of this key. The key map itself knows about Shift and `/`."""
    is_known_key = any((place, key) == (at, ord(sign)) for at, sign in _QUESTION_KEYS)
    return is_known_key or _layout_has_it_at(place, _QUESTION_PLACE_BY_LETTER)


def _is_equals_sign(place: int) -> bool:
    """Tell whether Shift makes `=` of this key on some layout.

    It is asked only while Alt is down too, which would mean nothing on the other layouts.
    """
    return place in _EQUALS_PLACES or _layout_has_it_at(place, _EQUALS_PLACE_BY_LETTER)


def _layout_has_it_at(place: int, place_by_letter: dict[str, int]) -> bool:
    return any(place == at and _layout_has(letter) for letter, at in place_by_letter.items())


def _layout_has(letter: str) -> bool:
    """Tell whether some key of the current layout bears this letter."""
    # pygame can look a key up only in a table of the places that are held. Place 0 means none.
    every_place_held = pygame.key.ScancodeWrapper(place > 0 for place in range(_PLACES))
    return every_place_held[ord(letter)]
