# FORWARDER
from ti99roll.golden.checker import difference_picture as difference_picture
