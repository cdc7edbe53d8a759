"""`ti99roll show`: a screen file on the television."""

import json
from argparse import Namespace

from ti99roll.commands.options import given_settings
from ti99roll.commands.outputs import named_outputs, picture_makers, write_outputs
from ti99roll.dice.storage.settings_file import read_settings
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.television import Television
from ti99roll.system.files import RefusedFileError
from ti99roll.system.folders import Folders
from ti99roll.system.setting import adjust
from ti99roll.system.terminal import UsageError
from ti99roll.viewer.artist import twin_names
from ti99roll.viewer.cartridge import Viewer
from ti99roll.viewer.screen_file import files_of


def main(options: Namespace) -> None:
    viewer = Viewer(options.file, options.backdrop, options.map)
    inputs = [*files_of(options.file), *twin_names(options.file)]
    outputs = named_outputs(options, ("frame", "png"), inputs)
    has_window = not (outputs or options.json)
    folders = Folders.inside(options.data_dir)
    knobs = Knobs(Television(tube=has_window and not _has_declined_tube(folders)))
    adjust(knobs.television, given_settings(options))
    knobs.fullscreen = options.fullscreen
    machine = Machine(viewer, knobs, has_window, screenshots=folders.screenshots)
    if has_window:
        _open_window(machine)
        return
    write_outputs(outputs, picture_makers(machine))
    if options.json:
        found = {"format": viewer.contents.format, "visible": knobs.television.visible}
        print(json.dumps(found | {"lost_dots": machine.lost_dots()}))


def _has_declined_tube(folders: Folders) -> bool:
    """No other setting is used, so the file's faults are left for the game to report."""
    try:
        return read_settings(folders.settings).values.get("tube") is False
    except RefusedFileError:
        return False


def _open_window(machine: Machine) -> None:
    from ti99roll.machine.desktop.app import App  # so that only a window loads pygame
    from ti99roll.machine.desktop.window import NoDisplayError

    try:
        App(machine).run()
    except NoDisplayError as error:
        raise UsageError(f"{error}. Without a display, use --png, --frame or --json.") from None
