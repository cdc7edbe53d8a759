"""Frames to the bytes that the speech chip reads."""

from collections.abc import Iterable

from ti99roll.machine.chips.speech_frames import (
    ENERGY_BITS,
    K_BITS,
    PITCH_BITS,
    SILENT,
    STOP,
    Frame,
)


def bits_of(frame: Frame) -> str:
    fields = [(frame.energy, ENERGY_BITS)]
    if frame.energy not in (SILENT, STOP):
        fields += [(not frame.ks, 1), (frame.pitch, PITCH_BITS)]
        fields += zip(frame.ks, K_BITS, strict=False)
    return "".join(f"{value:0{width}b}" for value, width in fields)


def packed(frames: Iterable[Frame]) -> bytes:
    """The frames and a stop."""
    bits = "".join(map(bits_of, [*frames, Frame(STOP)]))
    return int(bits[::-1], 2).to_bytes(-(-len(bits) // 8), "little")
