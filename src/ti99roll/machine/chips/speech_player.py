# FORWARDER
from ti99roll.machine.chips.speech import SpeechPlayer as SpeechPlayer
