# FORWARDER
from ti99roll.machine.television.painter import painter_for as painter_for
