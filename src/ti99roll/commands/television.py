"""The set and the window of `show` and `basic`, which obey only `tube` of all the settings."""

from argparse import Namespace
from collections.abc import Iterable

from ti99roll.commands.options import given_settings
from ti99roll.dice.storage.settings_file import read_settings
from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import Action
from ti99roll.machine.television.television import Television
from ti99roll.system.files import RefusedFileError
from ti99roll.system.folders import Folders
from ti99roll.system.setting import adjust
from ti99roll.system.terminal import UsageError


def machine_for(cartridge: Cartridge, options: Namespace, has_window: bool) -> Machine:
    folders = Folders.inside(options.data_dir)
    knobs = Knobs(Television(tube=has_window and not _has_declined_tube(folders)))
    adjust(knobs.television, given_settings(options))
    knobs.fullscreen, knobs.muted = options.fullscreen, options.mute
    return Machine(cartridge, knobs, has_window, screenshots=folders.screenshots)


def _has_declined_tube(folders: Folders) -> bool:
    """The file's faults are left for the game to report."""
    try:
        return read_settings(folders.settings).values.get("tube") is False
    except RefusedFileError:
        return False


def open_window(machine: Machine, actions: Iterable[Action] = ()) -> None:
    from ti99roll.machine.desktop.app import App  # so that only a window loads pygame
    from ti99roll.machine.desktop.window import NoDisplayError

    try:
        App(machine, actions).run()
    except NoDisplayError as error:
        raise UsageError(f"{error}. Without a display, use --png, --frame or --json.") from None
