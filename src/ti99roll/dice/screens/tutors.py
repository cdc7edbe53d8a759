"""Who has a tutor. It goes by name, so that it follows a person from game to game."""

from ti99roll.dice.screens.services import Services
from ti99roll.dice.settings import Settings, Tutor
from ti99roll.dice.storage.game_rows import person

_STEPS = (10, 3, 1)


def tutors_limit(services: Services, name: str) -> int | None:
    """The points that a move of theirs may cost without a warning."""
    tutors = services.preferences.settings.tutors
    return next((tutor.points for tutor in tutors if person(tutor.name) == person(name)), None)


def turn_tutor(services: Services, name: str) -> str:
    """From none to a lenient one, then ever stricter, and to none. Says which it is."""
    limit = tutors_limit(services, name)
    stricter = [Tutor(name, step) for step in _STEPS if limit is None or step < limit]
    others = [t for t in services.preferences.settings.tutors if person(t.name) != person(name)]
    services.preferences.change(Settings.tutors, (*others, *stricter[:1]))
    return f"tutor: warns over {stricter[0].points}" if stricter else "tutor: off"
