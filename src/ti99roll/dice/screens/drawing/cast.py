"""The cast: which face each player has, and the pictures on each face's model sheet.

A sheet is `assets/cast/NAME.png`. All its pictures stand on whole columns, and need a background
that has one colour along each line.
"""

import zlib
from collections.abc import Sequence
from enum import Enum

from ti99roll.dice.rules.setup import Seat, person
from ti99roll.dice.screens.drawing.canvas import Canvas, Region
from ti99roll.dice.screens.words import COMPUTER_NAMES
from ti99roll.dice.settings import ANIMALS, Settings
from ti99roll.system.assets import painting

COACH = "coach"
_BUST, _LEGS = 45, 17  # dots, of a figure that stands and is not cheering
STANDING_HEIGHT = _BUST + _LEGS
_JUMP = (0, 2, 4, 5, 5, 4, 2, *[0] * 5)


class Pose(Enum):
    """Where each picture lies on a sheet."""

    CALM = Region(0, 0, 48, 48)  # these three are the head and shoulders
    GLAD = Region(48, 0, 96, 48)
    GLUM = Region(96, 0, 144, 48)
    CHEER = Region(144, 0, 208, 72)  # the whole figure. The coach points to the right instead
    ICON = Region(208, 0, 224, 14)


def draw_face(canvas: Canvas, column: int, y: int, face: str, pose: Pose = Pose.CALM) -> None:
    """Draw one picture of a character, with its top at `y`."""
    if not canvas.is_plain:
        left, top, right, bottom = pose.value
        canvas.painting(column * 8, y, painting(f"cast/{face}.png")[top:bottom, left:right])


def draw_standing(canvas: Canvas, column: int, y: int, face: str, pose: Pose) -> None:
    """Draw a bust on the legs of the picture that cheers."""
    sheet, bust, whole = painting(f"cast/{face}.png"), pose.value, Pose.CHEER.value
    legs = sheet[whole.bottom - _LEGS : whole.bottom, whole.left + 16 : whole.right - 16]
    canvas.painting(column * 8, y, sheet[:_BUST, bust.left : bust.right])
    canvas.painting(column * 8 + 8, y + _BUST, legs)


def jump_height(step: int) -> int:
    """Return how many dots off the ground a figure is, at one step of jumping for joy."""
    return _JUMP[step % len(_JUMP)]


def rival_face(level: str) -> str:
    return COMPUTER_NAMES[level].lower()


def animal_of(name: str, settings: Settings) -> str:
    """Return the animal that a person has chosen, or else one that goes with their name."""
    if chosen := settings.chosen_animal(name):
        return chosen
    number = int(name[-1]) - 1 if name[-1] in "1234" else zlib.crc32(person(name).encode())
    return ANIMALS[number % len(ANIMALS)]


def faces_of(seats: Sequence[Seat], settings: Settings) -> list[str]:
    """Return a face for each seat. Of two people with one animal, the second gets a free one."""
    faces = [rival_face(s.level) if s.level else animal_of(s.name, settings) for s in seats]
    # Whoever has chosen their animal has the first claim to it.
    claims = sorted(range(len(seats)), key=lambda at: not settings.chosen_animal(seats[at].name))
    for number, seat in enumerate(claims):
        if faces[seat] in ANIMALS and faces[seat] in [faces[each] for each in claims[:number]]:
            faces[seat] = next(animal for animal in ANIMALS if animal not in faces)
    return faces
