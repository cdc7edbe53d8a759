"""`ti99roll show`: a screen file on the television."""

import json
from argparse import Namespace

from ti99roll.commands.outputs import named_outputs, picture_makers, write_outputs
from ti99roll.commands.window import machine_for, open_window
from ti99roll.viewer.artist import twin_names
from ti99roll.viewer.cartridge import Viewer
from ti99roll.viewer.screen_file import files_of


def main(options: Namespace) -> None:
    viewer = Viewer(options.file, options.backdrop, options.map)
    inputs = [*files_of(options.file), *twin_names(options.file)]
    outputs = named_outputs(options, ("frame", "png"), inputs)
    has_window = not (outputs or options.json)
    machine = machine_for(viewer, options, has_window)
    if has_window:
        open_window(machine, options)
        return
    write_outputs(outputs, picture_makers(machine))
    if options.json:
        found = {"format": viewer.contents.format, "visible": machine.knobs.television.visible}
        print(json.dumps(found | {"lost_dots": machine.lost_dots()}))
