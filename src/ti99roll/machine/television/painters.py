"""Chooses between the plain scaler and the tube."""

from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.scaler import Scaler
from ti99roll.machine.television.standards import Tuning


def painter_for(tuning: Tuning, window: tuple[int, int]) -> Painter:
    if not tuning.tube:
        return Scaler(tuning, window)
    # These are kept out of a start-up that has no tube.
    from ti99roll.machine.television.tube.curved import CurvedTube
    from ti99roll.machine.television.tube.flat import FlatTube

    return (CurvedTube if tuning.glass == "curved" else FlatTube)(tuning, window)
