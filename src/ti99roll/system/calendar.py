"""Gives today's date where the player is. Nothing else in a game depends on the time."""

import datetime

Day = datetime.date
ONE_DAY = datetime.timedelta(days=1)


def today() -> Day:
    return datetime.date.today()


def month_name(day: Day) -> str:
    """Name a day's month. It is in English, since the program never sets a locale."""
    return f"{day:%B}"
