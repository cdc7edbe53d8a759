"""SDL's key events as PC keys: digits by their place on the keyboard, letters by name."""

import string
import sys

import pygame

from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.desktop.shifted_signs import is_equals_sign, is_question_mark

# Scancodes, which name places, are those of the USB standard.
_LETTER_PLACES = dict(enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ", start=4))
_DIGIT_PLACES = dict(enumerate("1234567890", start=30))

_NAMES = {
    **{pygame.K_SPACE: "SPACE", pygame.K_RETURN: "ENTER", pygame.K_KP_ENTER: "ENTER"},
    pygame.K_ESCAPE: "ESC",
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
# A Mac's habits. SDL's own menu has the first two, but it will not leave a full screen of ours.
_WITH_COMMAND = {
    PcKey("Q"): PcKey("Q", ctrl=True),
    PcKey("F", ctrl=True): PcKey("F11"),
    PcKey("Z"): PcKey("F8"),
    PcKey("?"): PcKey("F7"),
}


def is_modifier(event: pygame.event.Event) -> bool:
    return event.key in _MODIFIERS


def pc_key(event: pygame.event.Event) -> PcKey | None:
    """Modifiers are read from the event itself, so none can stick."""
    key = _chord(event)
    if key is None or event.mod & pygame.KMOD_GUI:
        return _WITH_COMMAND.get(key) if key and _IS_MAC else None
    # AltGr makes another character of a key. An American right Alt looks the same, and may QUIT.
    if event.mod & _ALT_GR and len(key.name) == 1 and key.name not in "=?":
        return None
    return key


def may_type(event: pygame.event.Event) -> bool:
    """Whether this is a key for text, rather than a command, while words are being typed."""
    key = _chord(event)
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
    """As a key with no name."""
    if modifiers & _ALT_GR:
        modifiers &= ~pygame.KMOD_LCTRL
    bits = (pygame.KMOD_SHIFT, pygame.KMOD_CTRL, pygame.KMOD_ALT)
    return PcKey("", *(bool(modifiers & bit) for bit in bits))


def _chord(event: pygame.event.Event) -> PcKey | None:
    _, shift, ctrl, alt = modifiers_alone(event.mod)
    if shift and alt and is_equals_sign(_place(event)):
        return PcKey("=", ctrl=ctrl, alt=True)
    says_question_mark = getattr(event, "unicode", "") == "?"
    if says_question_mark or (shift and not alt and is_question_mark(_place(event), event.key)):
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
