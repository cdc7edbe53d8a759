"""Records a run as an MP4, with H.264 pictures and AAC sound. It needs the extra `video`."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from ti99roll.machine.chips.colours import PALETTE
from ti99roll.machine.chips.sound import Pcm
from ti99roll.machine.machine import Machine
from ti99roll.machine.mixer import SAMPLE_RATE
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.scaler import enlarge_channel
from ti99roll.machine.television.standards import Indices, Rect, Tuning
from ti99roll.machine.television.television import USUAL_WINDOW

_TICK = Fraction(1, 90_000)  # of a second
_LONGEST_STILL = 0.25  # seconds, after which a picture is stored again, so that players can seek
_PIECE = 2**20  # bytes
# The pictures are made as sRGB, and converted by BT.601's sums. A browser must be told both.
_BT709, _SRGB, _BT601, _LIMITED = 1, 13, 6, 1


class _TubeCamera:
    """Paints frames through the tube, and converts them to the brightness and colour of video."""

    def __init__(self, tuning: Tuning) -> None:
        self.tuning, self._painter = tuning, Painter(tuning, USUAL_WINDOW)
        self._pixels = np.zeros(USUAL_WINDOW[::-1], np.uint32)
        channels = self._pixels[..., np.newaxis].view(np.uint8)
        self._canvas = av.VideoFrame.from_numpy_buffer(channels, "bgra")  # it shares the pixels
        self._reformatter = VideoReformatter()

    def picture(self, frame: Indices) -> av.VideoFrame:
        self._painter.paint(frame, self._pixels)
        return self._reformatter.reformat(
            self._canvas, format="yuv420p", interpolation="POINT", threads=1
        )


class _PlainCamera:
    """Paints frames with no tube. It converts only the 16 colours, and not every pixel."""

    def __init__(self, tuning: Tuning) -> None:
        self.tuning, self._picture = tuning, _black_picture()
        area = tuning.fit(*USUAL_WINDOW)
        half = Rect(*(number // 2 for number in area))  # colour has half the width and height
        self._planes = [
            np.asarray(memoryview(plane)).reshape(plane.height, -1)[part.slices]
            for plane, part in zip(self._picture.planes, (area, half, half), strict=True)
        ]
        palette = av.VideoFrame.from_ndarray(np.array([PALETTE], np.uint8), "rgb24")
        self._levels = palette.to_ndarray(format="yuv444p").astype(np.uint8)

    def picture(self, frame: Indices) -> av.VideoFrame:
        colours = frame.astype(np.intp)
        for plane, levels in zip(self._planes, self._levels, strict=True):
            enlarge_channel(levels.take(colours, mode="wrap"), plane)
        return self._picture


def _black_picture() -> av.VideoFrame:
    black = np.zeros((*USUAL_WINDOW[::-1], 3), np.uint8)
    return av.VideoFrame.from_ndarray(black, "rgb24").reformat(format="yuv420p")


class VideoRecorder:
    """Encodes a run as it goes, into a temporary file. A picture that stays is only held longer.

    Pictures and sound are both placed by the run's own seconds, so they cannot drift apart.
    """

    def __init__(self, frame_rate: float) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._path = Path(self._folder.name, "video.mp4")
        self._file = av.open(self._path, "w", options={"movflags": "faststart"})
        self._frame_seconds = 1 / frame_rate
        self._video = self._file.add_stream(
            "libx264", Fraction(frame_rate).limit_denominator(1001), time_base=_TICK
        )
        self._video.options = {"preset": "ultrafast", "tune": "zerolatency", "qp": "24"}
        self._video.width, self._video.height = USUAL_WINDOW
        codec = self._video.codec_context
        codec.color_primaries, codec.color_trc = _BT709, _SRGB
        codec.colorspace, codec.color_range = _BT601, _LIMITED
        codec.thread_count = 1  # more would only wait for the painter
        self._audio = self._file.add_stream("aac", SAMPLE_RATE, layout="mono", bit_rate=96_000)
        self._audio.options = {"aac_coder": "fast"}

        self._camera: _PlainCamera | _TubeCamera | None = None
        self._frame: Indices | None = None
        self._picture = _black_picture()
        self._seconds, self._stored_at, self._samples = 0.0, -_LONGEST_STILL, 0

    def record(self, machine: Machine, seconds: float) -> None:
        if self._paint(machine) or self._seconds >= self._stored_at + _LONGEST_STILL:
            self._store(self._seconds)
        self._hold(self._seconds + seconds)

    def hear(self, samples: Pcm) -> None:
        """Add the next piece of the soundtrack."""
        if len(samples):
            sound = av.AudioFrame.from_ndarray(samples[np.newaxis], "s16", "mono")
            sound.sample_rate, sound.pts = SAMPLE_RATE, self._samples
            self._samples += len(samples)
            self._file.mux(self._audio.encode(sound))

    def finish(self, machine: Machine) -> None:
        """End on the machine's last picture, held until the sound has ended."""
        self._paint(machine)
        self._store(self._seconds)
        last_frame = self._samples / SAMPLE_RATE - self._frame_seconds
        self._hold(last_frame)
        if last_frame >= self._stored_at + self._frame_seconds:
            self._store(last_frame)
        for stream in (self._video, self._audio):
            self._file.mux(stream.encode())
        self._file.close()

    def pieces(self) -> Iterator[bytes]:
        """Read the finished file, and then delete it."""
        with self._folder, self._path.open("rb") as file:
            yield from iter(partial(file.read, _PIECE), b"")

    def discard(self) -> None:
        """Delete the unfinished file."""
        with suppress(av.FFmpegError):  # as when the disk is full
            self._file.close()
        self._folder.cleanup()

    def _paint(self, machine: Machine) -> bool:
        """Bring the picture up to date, and tell whether it has changed."""
        frame, earlier, tuning = machine.frame(), self._frame, machine.tuning
        if self._camera is None or self._camera.tuning != tuning:
            self._camera = _TubeCamera(tuning) if tuning.tube else _PlainCamera(tuning)
        elif frame is earlier or (earlier is not None and np.array_equal(frame, earlier)):
            return False
        self._frame, self._picture = frame, self._camera.picture(frame)
        return True

    def _hold(self, until: float) -> None:
        """Let the picture stand until then."""
        while self._stored_at + 2 * _LONGEST_STILL < until:
            self._store(self._stored_at + _LONGEST_STILL)
        self._seconds = until

    def _store(self, seconds: float) -> None:
        self._picture.pts, self._picture.time_base = round(seconds / _TICK), _TICK
        self._stored_at = seconds
        self._file.mux(self._video.encode(self._picture))
