# FORWARDER
from ti99roll.machine.chips.drawing import draw_plane as draw_plane
