"""What the screens are given to work with."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.session.coaches import Coaches
from ti99roll.dice.session.dealer import Dealer
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.preferences import Preferences
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.machine.cartridge import Hardware


class Services(NamedTuple):
    hardware: Hardware
    library: Library
    records: RecordBook
    preferences: Preferences
    dealer: Dealer
    coaches: Coaches
    open_basic: Callable[[], None]
