"""The date where the player is. Nothing else in a game depends on the time."""

import datetime


def today() -> datetime.date:
    return datetime.date.today()
