"""A slow, plain television: it builds whole lines of composite video, and decodes them."""

import numpy as np

from ti99roll import PALETTE

FINE = 8  # samples a dot
DOT_MHZ = 10.738635 / 2
DOTS, SYNC, BURST, BORDER, PICTURE = 342, range(26), range(29, 43), 50, 63
CARRIERS = {"ntsc": DOT_MHZ * 2 / 3, "pal": 4.43361875}
# Luma, trap and chroma in MHz, and the crosstalk.
PRESETS = {
    "rf": (3.0, 0.7, 0.5, 1),
    "composite": (4.2, 0.6, 0.6, 1),
    "clean": (4.2, 0.6, 0.9, 0.35),
}

_Y = np.array([0.299, 0.587, 0.114])
TO_YUV = np.array([_Y, 0.492 * ((0, 0, 1) - _Y), 0.877 * ((1, 0, 0) - _Y)])
MICROSECONDS = ((np.arange(DOTS * FINE) + 0.5) / FINE - PICTURE) / DOT_MHZ
MEGAHERTZ = np.fft.rfftfreq(DOTS * FINE, 1 / (DOT_MHZ * FINE))


def bell(width, centre=0):
    return 2 ** (-(((MEGAHERTZ - centre) / width) ** 2) / 2)


def filtered(wave, gains):
    return np.fft.irfft(np.fft.rfft(wave) * gains)


def samples(dots):
    return slice(dots.start * FINE, dots.stop * FINE)


def decode_line(dots, carrier, preset, phase=0.0, swing=1):
    """Y, U and V for a line of 284 dots. PAL turns V over, by `swing`, on every other line."""
    luma, trap, chroma, crosstalk = preset
    y, u, v = np.zeros((3, DOTS * FINE))
    shown = samples(range(BORDER, BORDER + len(dots)))
    y[shown], u[shown], v[shown] = (TO_YUV @ np.array(PALETTE)[dots].T / 255).repeat(FINE, axis=1)
    y[samples(SYNC)], u[samples(BURST)] = -0.4, -0.2
    angle = 2 * np.pi * carrier * MICROSECONDS
    wire = y + u * np.sin(angle + phase) + swing * v * np.cos(angle + phase)

    # The set knows the carrier's pitch, and finds its phase from the burst.
    burst = samples(range(BURST.start + 1, BURST.stop - 1))
    waves = np.stack([np.sin(angle), np.cos(angle)], axis=1)[burst]
    along, across = np.linalg.lstsq(waves, -wire[burst], rcond=None)[0]
    locked = angle + np.arctan2(across, along)
    received = (
        filtered(wire, 1 - bell(trap, carrier)),
        2 * wire * np.sin(locked),
        2 * wire * np.cos(locked) * swing,
    )
    return np.array(
        [
            filtered(crosstalk * mixed + (1 - crosstalk) * apart, bell(width))[shown]
            for mixed, apart, width in zip(received, (y, u, v), (luma, chroma, chroma), strict=True)
        ]
    ).T


def decode(frame, standard="ntsc", signal="composite"):
    """Y, U and V at eight samples a dot. PAL's is what the eye sees: the mean of its phases."""
    preset, carrier = PRESETS[signal], CARRIERS[standard]
    if standard == "ntsc":
        return np.array([decode_line(dots, carrier, preset) for dots in frame])
    preset = (*preset[:2], min(preset[2], 0.7), preset[3])
    phases = np.arange(6) * np.pi / 3
    lines = np.array(
        [
            np.mean([decode_line(dots, carrier, preset, phase, (-1) ** y) for phase in phases], 0)
            for y, dots in enumerate(frame)
        ]
    )
    lines[1:, :, 1:] = (lines[1:, :, 1:] + lines[:-1, :, 1:]) / 2
    return lines


def to_rgb(yuv):
    return (yuv @ np.linalg.inv(TO_YUV).T * 255).clip(0, 255)
