# FORWARDER
from ti99roll.machine.chips.colours import PALETTE as PALETTE
