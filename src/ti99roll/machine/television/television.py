"""The public `Television`: its settings, and what it shows of a video chip."""

import re
from itertools import product
from typing import TYPE_CHECKING

from ti99roll.machine.chips.registers import Registers
from ti99roll.machine.chips.vdp import Vdp, picture_of
from ti99roll.machine.television.standards import (
    GLASSES,
    PERIOD_OVERSCAN,
    SIGNALS,
    STANDARDS,
    Indices,
    Tuning,
    count_lost_dots,
    dots_on_view,
)
from ti99roll.system.setting import OFF_AND_ON, Line, Setting, settings_of
from ti99roll.system.values import SWITCH, as_word, check_kind, read_argument, wrong_value

if TYPE_CHECKING:
    from PIL import Image

    from ti99roll.machine.television.images import ImagePainter

MOST_OVERSCAN = 16
USUAL_WINDOW = (960, 720)
_WINDOW_SIDES = range(1, 16_385)


def _read_overscan(value: object) -> int:
    word = as_word(value)
    if word in SWITCH:
        return PERIOD_OVERSCAN if SWITCH[word] else 0
    percent = re.fullmatch(r"([0-9]{1,2}) ?%?", word)
    if not percent or int(percent[1]) > MOST_OVERSCAN:
        raise wrong_value(value, f"off, on or a whole percentage from 1 to {MOST_OVERSCAN}")
    return int(percent[1])


class Television:
    """An NTSC or PAL set. Its arguments are the command line's, and can be set again later.

    `overscan` is the percentage hidden, 0 to 16, or "on" for a period set's 12. `signal` is
    "clean", "composite" or "rf", and `glass` is "curved" or "flat"; both show only with `tube`.

    >>> from ti99roll import Television, Vdp
    >>> tv = Television(standard="pal", overscan=12, tube=True)
    >>> tv.frame(Vdp()).shape
    (253, 246)
    >>> tv.overscan = "off"
    >>> tv.frame(Vdp()).shape
    (294, 284)
    """

    standard = Setting(
        "ntsc",
        STANDARDS,
        Line("TV STANDARD", "NTSC: AMERICA. PAL: EUROPE"),
        flag="the television standard",
    )
    overscan = Setting(
        0,
        range(MOST_OVERSCAN + 1),
        Line("OVERSCAN", "WHAT THE SET'S EDGES HIDE"),
        flag="the percentage that the set hides; or off, or on for 12",
        read=_read_overscan,
    )
    tube = Setting(
        False,
        OFF_AND_ON,
        Line("PICTURE TUBE", "A REAL SET'S LINES AND GLOW"),
        flag="a picture tube, as the window has by default; --signal and --glass imply it",
    )
    signal = Setting(
        "clean",
        SIGNALS,
        Line("TUBE SIGNAL", "WATCH THE STRIPES ABOVE"),
        flag="how the picture reaches the tube",
    )
    glass = Setting(
        "curved", GLASSES, Line("TUBE GLASS", "WATCH THE CORNERS"), flag="the face of the tube"
    )

    def __init__(
        self,
        standard: str = standard.default,
        overscan: int | str = overscan.default,
        tube: bool = tube.default,
        signal: str = signal.default,
        glass: str = glass.default,
    ) -> None:
        self.standard, self.overscan = standard, overscan
        self.tube, self.signal, self.glass = tube, signal, glass
        self._image_painter: ImagePainter | None = None  # kept, since a tube is slow to make

    def __repr__(self) -> str:
        knobs = ", ".join(f"{name}={getattr(self, name)!r}" for name in settings_of(Television))
        return f"Television({knobs})"

    def frame(self, vdp: Vdp) -> Indices:
        """What the set shows, border included, as a new array with one colour index a dot.

        >>> vdp = Vdp()
        >>> vdp.write_register(7, 0x04)  # the border is the backdrop
        >>> int(Television().frame(vdp)[0, 0])
        4
        """
        check_kind("vdp", vdp, Vdp, "a Vdp")
        return tuning_of(self).frame(picture_of(vdp), backdrop_of(vdp))

    @property
    def visible(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the chip's dots on view. The last two are exclusive.

        >>> Television("pal", overscan=12).visible
        (10, 0, 256, 192)
        """
        return dots_on_view(tuning_of(self))

    def lost_dots(self, vdp: Vdp) -> int:
        """How many dots are out of view that would have stood out from the backdrop.

        >>> Television("pal", overscan=12).lost_dots(Vdp())
        0
        """
        check_kind("vdp", vdp, Vdp, "a Vdp")
        return count_lost_dots(picture_of(vdp), backdrop_of(vdp), tuning_of(self))

    def picture(self, vdp: Vdp, size: tuple[int, int] = USUAL_WINDOW) -> "Image.Image":
        """An RGB image, as a window of this size shows it but without the black at its sides.

        >>> Television(standard="pal").picture(Vdp(), (960, 720)).size
        (955, 720)
        """
        from ti99roll.machine.television.images import ImagePainter  # keeps Pillow out of start-up

        frame, wanted = self.frame(vdp), (tuning_of(self), read_argument("size", read_size, size))
        if not self._image_painter or self._image_painter.tuning_and_size != wanted:
            self._image_painter = ImagePainter(*wanted)
        return self._image_painter.picture(frame)


def tuning_of(tv: Television) -> Tuning:
    """Return a television's present settings, in a form that cannot change."""
    return Tuning(STANDARDS[tv.standard], tv.overscan, tv.tube, tv.signal, tv.glass)


def frame_corners() -> dict[tuple[int, int], tuple[int, int]]:
    """Map each size that a frame can have to where its top left lies among the chip's dots."""
    tunings = product(STANDARDS.values(), range(MOST_OVERSCAN + 1))
    areas = [Tuning(standard, overscan).visible for standard, overscan in tunings]
    return {(area.width, area.height): (area.left, area.top) for area in areas}


def backdrop_of(vdp: Vdp) -> int:
    return Registers(vdp.registers).backdrop


def read_size(value: object) -> tuple[int, int]:
    """Read a window's width and height, from a pair or from text such as 960x720."""
    text = "x".join(map(as_word, value)) if isinstance(value, list | tuple) else as_word(value)
    size = re.fullmatch(r"([0-9]{1,5}) ?[x,] ?([0-9]{1,5})", text)
    if not size or any(int(side) not in _WINDOW_SIDES for side in size.groups()):
        raise wrong_value(value, "a width and a height up to 16384, such as [960, 720]")
    return int(size[1]), int(size[2])
