"""Each box's name in full, in 11 letters and in 7."""

from ti99roll.dice.rules.boxes import FACE_BOXES

BOX_NAMES = {
    **{box.id: (box.id.upper(),) * 3 for box in FACE_BOXES},
    "three_kind": ("3 OF A KIND", "3 OF A KIND", "3 ALIKE"),
    "four_kind": ("4 OF A KIND", "4 OF A KIND", "4 ALIKE"),
    "full_house": ("FULL HOUSE", "FULL HOUSE", "HOUSE"),
    "small_straight": ("SMALL STRAIGHT", "SM STRAIGHT", "4 RUN"),
    "large_straight": ("LARGE STRAIGHT", "LG STRAIGHT", "5 RUN"),
    "yahtzee": ("YAHTZEE",) * 3,
    "chance": ("CHANCE",) * 3,
    "pair": ("PAIR",) * 3,
    "two_pair": ("TWO PAIR", "TWO PAIR", "2 PAIR"),
    "flush": ("FLUSH",) * 3,
    "straight_flush": ("STRAIGHT FLUSH", "STR FLUSH", "STR FL"),
    "five_kind": ("5 OF A KIND", "5 OF A KIND", "5 ALIKE"),
    "flush_five": ("FLUSH FIVE", "FLUSH FIVE", "FLUSH 5"),
    "joker": ("JOKER",) * 3,
}
