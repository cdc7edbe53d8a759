"""Opens the window for every command that has one, and makes the machine of `show` and `basic`."""

from argparse import Namespace
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ti99roll.commands.options import given_settings
from ti99roll.dice.storage.settings_file import read_settings
from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.inputs import Delay
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.television import Television
from ti99roll.system.files import RefusedFileError
from ti99roll.system.folders import Folders
from ti99roll.system.setting import adjust
from ti99roll.system.terminal import UsageError

if TYPE_CHECKING:
    from ti99roll.dice.cartridge import DiceCartridge


def machine_for(
    cartridge: Cartridge, options: Namespace, has_window: bool, is_repeatable: bool = False
) -> Machine:
    """Make a machine from the options. Of the settings file it obeys only `tube`."""
    folders = Folders.inside(options.data_dir)
    knobs = Knobs(Television(tube=has_window and not _has_declined_tube(folders)))
    adjust(knobs.television, given_settings(options))
    knobs.fullscreen, knobs.muted = options.fullscreen, bool(options.mute)
    return Machine(
        cartridge, knobs, has_window, screenshots=folders.screenshots, is_repeatable=is_repeatable
    )


def _has_declined_tube(folders: Folders) -> bool:
    """Tell whether the settings turn the tube off. Their faults are left for the game to report."""
    try:
        return read_settings(folders.settings).values.get("tube") is False
    except RefusedFileError:
        return False


def open_window(
    machine: Machine,
    options: Namespace,
    advice: str = "--png, --frame or --json",
    script: Iterable[Delay] = (),
    dice: "DiceCartridge | None" = None,
) -> None:
    from ti99roll.machine.desktop.app import App  # so that only a window loads pygame
    from ti99roll.machine.desktop.window import NoDisplayError

    def open_file(path: Path) -> Iterable[Delay]:
        from ti99roll.commands import dropping  # keeps BASIC and the viewer out of start-up

        if machine.is_repeatable:
            machine.notify(f"{path.name} is not opened, since a recording is of one program")
            return ()
        return dropping.open_file(
            machine, Folders.inside(options.data_dir), dice, path, options.disk
        )

    if options.open:
        script = chain(open_file(options.open), script)
    try:
        App(machine, script, open_file).run()
    except NoDisplayError as error:
        raise UsageError(f"{error}. Without a display, use {advice}.") from None
    finally:
        machine.switch_off()
