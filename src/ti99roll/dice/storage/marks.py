"""Settles who was assisted in a game whose file may have been edited by hand."""

from collections.abc import Callable, Sequence


def helped_seats(
    marks: Sequence[bool | None], is_flagged: bool, report: Callable[[str], None]
) -> frozenset[int]:
    """`marks` has None for a player with none. The flags are "hinted" and "taken_back"."""
    marked = frozenset(seat for seat, mark in enumerate(marks) if mark)
    unmarked = frozenset(seat for seat, mark in enumerate(marks) if mark is None)
    if is_flagged and not marked:
        helped = unmarked or frozenset(range(len(marks)))
        report(
            'there was a hint or a take-back, but no player is "assisted".'
            f" Taken as assisted: {_players(helped)}"
        )
        return helped
    if is_flagged and unmarked:
        report(f'"assisted" is missing, and taken as false, for {_players(unmarked)}')
    if marked and not is_flagged:
        report(
            '"hinted" and "taken_back" are false, but "assisted" is true, and stays so,'
            f" for {_players(marked)}"
        )
    return marked


def _players(seats: frozenset[int]) -> str:
    return ", ".join(f"player {seat + 1}" for seat in sorted(seats))
