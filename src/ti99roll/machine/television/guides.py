# FORWARDER
from ti99roll.machine.television.standards import count_lost_dots as count_lost_dots
from ti99roll.machine.television.standards import frame_with_guides as frame_with_guides
