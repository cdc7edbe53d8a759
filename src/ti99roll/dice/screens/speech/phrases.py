# FORWARDER
from ti99roll.dice.screens.narration import SUIT_NAMES as SUIT_NAMES
from ti99roll.dice.screens.narration import bonus as bonus
from ti99roll.dice.screens.narration import dice as dice
from ti99roll.dice.screens.narration import ending as ending
from ti99roll.dice.screens.narration import five_alike as five_alike
from ti99roll.dice.screens.narration import held as held
from ti99roll.dice.screens.narration import offer as offer
from ti99roll.dice.screens.narration import scored as scored
from ti99roll.dice.screens.narration import turn as turn
