"""The knobs that the screens can turn: the machine's, and the cartridge's own."""

from collections.abc import Sequence
from typing import Any

from ti99roll.dice.screens.services import Services
from ti99roll.dice.storage.settings import CONTRASTS, EDITIONS, PACES, SPEECHES
from ti99roll.machine.knobs import FULL_VOLUME, reading
from ti99roll.machine.television.standards import GLASSES, SIGNALS, STANDARDS
from ti99roll.machine.television.television import MOST_OVERSCAN

# A range stops at its ends, and a list goes round.
_POSITIONS: dict[str, Sequence[Any]] = {
    "standard": list(STANDARDS),
    "overscan": range(MOST_OVERSCAN + 1),
    "tube": [False, True],
    "signal": list(SIGNALS),
    "glass": list(GLASSES),
    "volume": range(FULL_VOLUME + 1),
    "speed": list(PACES),
    "contrast": list(CONTRASTS),
    "edition": list(EDITIONS),
    "speech": list(SPEECHES),
    "caution": [False, True],
}
_OF_THE_CARTRIDGE = ("speed", "contrast", "edition", "speech", "caution")


def knob_reading(services: Services, knob: str) -> str:
    return reading(knob, _position(services, knob))


def turn_knob(services: Services, knob: str, step: int) -> None:
    positions = _POSITIONS[knob]
    place = positions.index(_position(services, knob)) + step
    if isinstance(positions, range):
        place = min(max(place, 0), len(positions) - 1)
    value = positions[place % len(positions)]
    if knob in _OF_THE_CARTRIDGE:
        services.preferences.change(knob, value)
    else:
        services.hardware.knobs.set(knob, value)
    if knob in ("signal", "glass"):  # or there would be nothing to see
        services.hardware.knobs.set("tube", True)


def _position(services: Services, knob: str) -> object:
    if knob in _OF_THE_CARTRIDGE:
        return getattr(services.preferences.settings, knob)
    return services.hardware.knobs.get(knob)
