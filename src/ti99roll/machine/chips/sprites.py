# FORWARDER
from ti99roll.machine.chips.drawing import END_OF_SPRITES as END_OF_SPRITES
from ti99roll.machine.chips.drawing import attributes_of as attributes_of
