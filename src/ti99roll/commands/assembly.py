"""Builds the machine that the window and `run` share, from their common options."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ti99roll.commands.terminal import UsageError, warn
from ti99roll.dealer import Dealer
from ti99roll.machine import Machine
from ti99roll.preferences import Preferences
from ti99roll.rules.records import SavedGame
from ti99roll.rules.setup import Seat, default_name
from ti99roll.screens.jobs import Job
from ti99roll.screens.services import Services
from ti99roll.storage.files import RefusedFileError
from ti99roll.storage.folders import Folders
from ti99roll.storage.game_file import load_match
from ti99roll.storage.library import Library

_Store = TypeVar("_Store")


class Assembly(NamedTuple):
    machine: Machine
    first_game: SavedGame | None  # to be started instead of the menus


@contextmanager
def assemble(
    options: Namespace, launch: Callable[[Job[Any]], None], has_window: bool
) -> Iterator[Assembly]:
    _check_combination(options)
    loaded_match = load_match(options.load) if options.load else None
    folders = Folders.inside(options.data_dir)
    notices: list[str] = []

    def report(message: str) -> None:
        warn(message)
        notices.append(message)

    def open_store(
        kind: Callable[[Path | None, Callable[[str], None]], _Store], path: Path
    ) -> _Store:
        """A refused file stops a command, but the window opens without it."""
        try:
            return kind(path if has_window or options.data_dir else None, report)
        except RefusedFileError as refusal:
            if not has_window:
                raise
            report(f"{refusal}. Play goes on without it.")
            return kind(None, report)

    preferences = open_store(Preferences, folders.settings)
    _apply_flags(preferences, options)
    dealer = Dealer(options.seed, options.dice or ())
    with closing(open_store(Library, folders.database)) as library:
        if loaded_match:
            first_game: SavedGame | None = library.adopt(loaded_match)
        elif options.resume:
            first_game = _last_unfinished(library, has_window or bool(options.data_dir))
        else:
            seats = options.players or (Seat(default_name(0)),)
            first_game = dealer.deal(options.game, seats) if options.game else None
        services = Services(library, preferences, dealer, folders.cache, launch)
        yield Assembly(Machine(services, preferences, folders.screenshots, notices), first_game)


def _check_combination(options: Namespace) -> None:
    openers = [name for name in ("resume", "load") if getattr(options, name)]
    setters = [n for n in ("game", "players", "seed", "dice") if getattr(options, n) is not None]
    if openers and (others := openers[1:] + setters):
        raise UsageError(
            f"--{openers[0]} opens a game as it was, so it cannot go with --{others[0]}"
        )
    dice = options.dice or ()
    if options.game:
        try:
            options.game.check_dice(dice)
        except ValueError as error:
            raise UsageError(f"--dice: {error}") from None
    elif len({bool(die.suit) for die in dice}) > 1:
        raise UsageError("--dice: give every die a suit, or none")


def _apply_flags(preferences: Preferences, options: Namespace) -> None:
    flags = {name: getattr(options, name) for name in ("standard", "overscan", "players")}
    flags["tube"] = options.tube or None
    preferences.override(**{name: value for name, value in flags.items() if value is not None})
    preferences.muted, preferences.fullscreen = options.mute, options.fullscreen


def _last_unfinished(library: Library, reads_saves: bool) -> SavedGame:
    if games := library.unfinished(1):
        return games[0]
    advice = "" if reads_saves else " (run reads saved games only with --data-dir)"
    raise UsageError(f"--resume: there is no unfinished game{advice}")
