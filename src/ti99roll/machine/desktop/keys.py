"""SDL's key events as PC keys: digits by their place on the keyboard, letters by name."""

import pygame

from ti99roll.machine.chips.keymap import PcKey

# Scancodes, which name places, are those of the USB standard.
_LETTER_PLACES = dict(enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ", start=4))
_DIGIT_PLACES = dict(enumerate("1234567890", start=30))

_NAMES = {
    **{pygame.K_SPACE: "SPACE", pygame.K_RETURN: "ENTER", pygame.K_KP_ENTER: "ENTER"},
    **{pygame.K_ESCAPE: "ESC"},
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
_ALT_GR = pygame.KMOD_LCTRL | pygame.KMOD_RALT  # as Windows sends it


def pc_key(event: pygame.event.Event, has_num_lock: bool = True) -> PcKey | None:
    """Modifiers are read from the event itself, so none can stick."""
    modifiers = getattr(event, "mod", 0)
    if modifiers & _ALT_GR == _ALT_GR:
        modifiers &= ~(pygame.KMOD_LCTRL if event.key == pygame.K_RETURN else _ALT_GR)
    name = _name(event, bool(modifiers & pygame.KMOD_NUM) or not has_num_lock)
    if not name or modifiers & pygame.KMOD_GUI:
        return None
    held = (
        bool(modifiers & bits) for bits in (pygame.KMOD_SHIFT, pygame.KMOD_CTRL, pygame.KMOD_ALT)
    )
    return PcKey(name, *held)


def _name(event: pygame.event.Event, num_lock: bool) -> str | None:
    place = getattr(event, "scancode", 0)
    if digit := _KEYPAD_DIGITS.get(event.key):
        return digit if num_lock else _KEYPAD_ARROWS.get(digit)
    if name := _DIGIT_PLACES.get(place) or _NAMES.get(event.key):
        return name
    if getattr(event, "unicode", "") == "?":
        return "?"
    if ord(" ") < event.key <= ord("~"):
        return chr(event.key).upper()
    return _LETTER_PLACES.get(place)  # another alphabet: its keys also bear the Latin letters
