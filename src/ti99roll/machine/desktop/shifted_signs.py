"""Where keyboards keep `?` and `=`, which are AID and, with Alt, QUIT.

While text input is off, SDL names a key only by what it bears without Shift.
"""

import pygame

# Scancodes, which name places, are those of the USB standard.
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


def is_question_mark(place: int, key: int) -> bool:
    """With Shift. That of `/` is not here, because the key map knows it."""
    is_known_key = any((place, key) == (at, ord(sign)) for at, sign in _QUESTION_KEYS)
    return is_known_key or _layout_has_it_at(place, _QUESTION_PLACE_BY_LETTER)


def is_equals_sign(place: int) -> bool:
    """With Shift and Alt. On other layouts these chords would mean nothing."""
    return place in _EQUALS_PLACES or _layout_has_it_at(place, _EQUALS_PLACE_BY_LETTER)


def _layout_has_it_at(place: int, place_by_letter: dict[str, int]) -> bool:
    return any(place == at and _layout_has(letter) for letter, at in place_by_letter.items())


def _layout_has(letter: str) -> bool:
    # pygame can look a key up only in a table of the places that are held. Place 0 means none.
    every_place_held = pygame.key.ScancodeWrapper(place > 0 for place in range(_PLACES))
    return every_place_held[ord(letter)]
