"""Records a run that has no window: its pictures as a GIF, and its sound as a WAV."""

import tempfile
import wave
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from ti99roll.machine.chips.colours import PALETTE
from ti99roll.machine.chips.sound import Pcm
from ti99roll.machine.machine import Machine
from ti99roll.machine.mixer import SAMPLE_RATE, Mixer
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.pixels import Pixels
from ti99roll.machine.television.standards import Indices, Tuning

_BYTES_A_SAMPLE = 2
_PIECE = 2**20  # bytes
_SECONDS_A_PIECE = 0.25  # of sound

_WIDTH, _HEIGHT = 640, 480
_UNCHANGED = 255  # the transparent colour
_SHORTEST_FRAME, _LONGEST_FRAME = 4, 60_000  # hundredths of a second; viewers slow shorter ones
# A long run is thinned out after its opening, or a whole game would take tens of megabytes.
_SECONDS_A_FRAME, _SECONDS_A_LATER_FRAME, _SECONDS_OF_OPENING = 0.04, 0.4, 30


class SoundRecorder:
    """Mixes a run's sound, and hands it piece by piece to each file that needs it."""

    def __init__(self, listeners: Sequence[Callable[[Pcm], None]]) -> None:
        self._listeners, self._mixer = listeners, Mixer()
        self._seconds_waiting, self._samples = 0.0, 0

    def record(self, machine: Machine, seconds: float) -> None:
        self._mixer.record(machine, seconds)
        self._seconds_waiting += seconds
        if self._seconds_waiting >= _SECONDS_A_PIECE:
            self._hand_over(self._mixer.take())

    def finish(self) -> float:
        """Let the last sound and speech play to their end, and return the length in seconds."""
        self._hand_over(self._mixer.take())
        self._hand_over(self._mixer.take_rest())
        return self._samples / SAMPLE_RATE

    def _hand_over(self, samples: Pcm) -> None:
        self._seconds_waiting = 0
        self._samples += len(samples)
        for listener in self._listeners:
            listener(samples)


class WavFile:
    """Keeps a run's sound in a temporary file, since an hour of it is 300 MB."""

    def __init__(self) -> None:
        self._spool = tempfile.SpooledTemporaryFile(_PIECE)  # noqa: SIM115
        self._writer = wave.Wave_write(self._spool)
        self._writer.setparams((1, _BYTES_A_SAMPLE, SAMPLE_RATE, 0, "NONE", ""))

    def hear(self, samples: Pcm) -> None:
        self._writer.writeframesraw(samples.tobytes())

    def finish(self) -> None:
        self._writer.close()

    def pieces(self) -> Iterator[bytes]:
        """Read the finished file."""
        self._spool.seek(0)
        return iter(partial(self._spool.read, _PIECE), b"")


class GifRecorder:
    """Records a run's pictures. It encodes as it goes, so that a long game needs little memory.

    One palette serves every frame, and a frame holds only the pixels that have changed.
    """

    def __init__(self) -> None:
        self._seconds = 0.0  # since the start
        self._chunks: list[bytes] = []
        self._painter: Painter | None = None
        self._frame: Indices | None = None
        self._pixels = np.zeros((_HEIGHT, _WIDTH), np.uint32)
        self._earlier_pixels = ~self._pixels
        # What the picture that is showing has changed since the last one that was encoded.
        self._changes = np.full((_HEIGHT, _WIDTH), _UNCHANGED, np.uint8)
        self._changed_rows, self._changed_columns = np.zeros(_HEIGHT, bool), np.zeros(_WIDTH, bool)
        self._hundredths_encoded = 0
        self._next_frame_due = 0.0

    def record(self, machine: Machine, seconds: float) -> None:
        is_pause = seconds >= _SECONDS_A_FRAME
        if is_pause or self._seconds >= self._next_frame_due:
            self._show(machine.frame(), machine.tuning)
        self._seconds += seconds

    def finish(self, machine: Machine, least_seconds: float = 0) -> bytes:
        """Return the file. It ends on the machine's last picture, held until `least_seconds`."""
        self._show(machine.frame(), machine.tuning)
        self._seconds = max(self._seconds, least_seconds)
        self._encode(max(self._hundredths_showing, _SHORTEST_FRAME))
        screen = Image.new("P", (_WIDTH, _HEIGHT))
        screen.putpalette(_gif_palette().tobytes().ljust(3 * 256, b"\0"))
        header, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
        return b"".join([*header, *self._chunks, b";"])

    def _show(self, frame: Indices, tuning: Tuning) -> None:
        """Show a frame from now on. It replaces one that has been showing too briefly to keep."""
        if frame is self._frame:
            return
        self._frame = frame
        tuning = tuning._replace(glass="flat")  # too few colours for a glow and dark corners
        if self._painter is None or self._painter.tuning != tuning:
            self._painter = Painter(tuning, (_WIDTH, _HEIGHT))
        if not (area := self._painter.paint(frame, self._pixels)):
            return
        pixels, earlier = self._pixels[area.slices[0]], self._earlier_pixels[area.slices[0]]
        differs = pixels != earlier  # few do, of those that were painted
        if not differs.any():
            return
        if self._hundredths_showing >= _SHORTEST_FRAME:
            self._encode(self._hundredths_showing)
        places = np.flatnonzero(differs)
        earlier.ravel()[places] = changed = pixels.take(places)
        self._changes[area.top :].ravel()[places] = _colour_numbers(changed)
        self._changed_rows[area.slices[0]] |= differs.any(axis=1)
        self._changed_columns |= differs.any(axis=0)
        is_opening = self._seconds < _SECONDS_OF_OPENING
        interval = _SECONDS_A_FRAME if is_opening else _SECONDS_A_LATER_FRAME
        self._next_frame_due = self._seconds + interval

    @property
    def _hundredths_showing(self) -> int:
        return round(self._seconds * 100) - self._hundredths_encoded

    def _encode(self, hundredths: int) -> None:
        """Write the picture that is showing, as several frames if one cannot last so long."""
        self._hundredths_encoded += hundredths
        while hundredths:
            duration = hundredths if hundredths <= _LONGEST_FRAME else _LONGEST_FRAME // 2
            hundredths -= duration
            box = rows, columns = _span(self._changed_rows), _span(self._changed_columns)
            self._chunks += GifImagePlugin.getdata(
                Image.fromarray(self._changes[box]),
                (columns.start, rows.start),
                duration=duration * 10,
                transparency=_UNCHANGED,
                disposal=1,
            )
            self._changes[box] = _UNCHANGED
            self._changed_rows[:] = self._changed_columns[:] = False


def _span(marks: NDArray[np.bool_]) -> slice:
    """Slice from the first true mark to the last. With none, take one: no frame may be empty."""
    places = np.flatnonzero(marks).tolist() or [0]
    return slice(places[0], places[-1] + 1)


@cache
def _gif_palette() -> NDArray[np.uint8]:
    """The chip's colours first, then the seams between them, and a few for the tube's fringes."""
    pure = np.array(PALETTE[1:], np.float64)
    seams = [(one + other) / 2 for one, other in combinations(pure, 2)]
    shadows = [colour * light for colour in pure[1:] for light in (0.75, 0.25)]
    glints = [255 - (255 - colour) * share for colour in pure[:-1] for share in (0.25, 0.75)]
    fringes = product((40, 105, 170, 235), repeat=3)
    return np.array([*pure, *seams, *shadows, *glints, *fringes]).round().astype(np.uint8)


@cache
def _nearest_colours() -> NDArray[np.uint8]:
    """Map each 15-bit colour to the nearest in the GIF's palette."""
    table = _gif_palette().astype(np.float32)
    middles = np.indices((32, 32, 32), np.float32).reshape(3, -1).T * 8 + 3.5
    nearest = [
        ((table**2).sum(axis=1) - 2 * part @ table.T).argmin(axis=1)
        for part in np.split(middles, 32)
    ]
    numbers = np.concatenate(nearest).astype(np.uint8).reshape(32, 32, 32)
    for number, (red, green, blue) in enumerate(PALETTE[1:]):  # these must come out true
        numbers[red >> 3, green >> 3, blue >> 3] = number
    return numbers.ravel()


def _colour_numbers(pixels: Pixels) -> NDArray[np.uint8]:
    return _nearest_colours().take(pixels >> 9 & 0x7C00 | pixels >> 6 & 0x03E0 | pixels >> 3 & 0x1F)
