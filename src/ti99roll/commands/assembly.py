"""Builds the machine and the dice cartridge that the window and `run` share, from their options."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ti99roll.commands.options import given_settings
from ti99roll.dice.cartridge import DiceCartridge
from ti99roll.dice.rules.variants import check_loaded_dice
from ti99roll.dice.storage.game_file import load_match
from ti99roll.dice.storage.records import SavedGame
from ti99roll.dice.storage.settings_file import SettingsStore
from ti99roll.dice.storage.stores import Stores
from ti99roll.machine.jobs import Launcher
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.system.folders import Folders
from ti99roll.system.setting import adjust
from ti99roll.system.terminal import UsageError


class Assembly(NamedTuple):
    """A machine, and the dice cartridge that is in it."""

    machine: Machine
    cartridge: DiceCartridge


@contextmanager
def assemble(
    options: Namespace, has_window: bool, launch: Launcher | None = None, replay: bool = False
) -> Iterator[Assembly]:
    _check_combination(options)
    doubts: list[str] = []
    loaded_match = load_match(options.load, doubts.append) if options.load else None
    folders = Folders.inside(options.data_dir)
    stores = Stores(folders, on_disk=has_window or bool(options.data_dir), must_open=not has_window)
    try:
        for doubt in doubts:
            stores.report(doubt)
        saved = None
        if loaded_match:
            saved = stores.library.adopt(loaded_match)
        elif options.resume:
            saved = _last_unfinished(stores)
        first = saved or options.game
        given = given_settings(options)
        cartridge = DiceCartridge(stores, given, options.seed, options.dice or (), first, replay)
        knobs = _knobs(stores.settings_file, options, has_window)
        bindings = stores.settings_file.bindings
        machine = Machine(cartridge, knobs, has_window, launch, bindings, folders.screenshots)
        yield Assembly(machine, cartridge)
    finally:
        stores.close()


def _check_combination(options: Namespace) -> None:
    openers = [name for name in ("resume", "load") if getattr(options, name)]
    setters = [n for n in ("game", "players", "seed", "dice") if getattr(options, n) is not None]
    if openers and (others := openers[1:] + setters):
        raise UsageError(
            f"--{openers[0]} opens a game as it was, so it cannot go with --{others[0]}"
        )
    try:
        check_loaded_dice(options.dice or (), options.game)
    except ValueError as error:
        raise UsageError(f"--dice: {error}") from None


def _knobs(settings_file: SettingsStore, options: Namespace, has_window: bool) -> Knobs:
    knobs = Knobs(remember=settings_file.remember)
    values = {"tube": has_window} | settings_file.stored | given_settings(options)
    adjust(knobs, values)
    adjust(knobs.television, values)
    knobs.last_overscan = settings_file.stored.get("overscan") or knobs.last_overscan
    knobs.muted, knobs.fullscreen = bool(options.mute), options.fullscreen
    return knobs


def _last_unfinished(stores: Stores) -> SavedGame:
    if saved := stores.library.latest_unfinished():
        return saved
    if stores.is_locked:
        raise UsageError("--resume: the saved games are locked by another program")
    advice = "" if stores.on_disk else " (run reads saved games only with --data-dir)"
    raise UsageError(f"--resume: there is no unfinished game{advice}")
