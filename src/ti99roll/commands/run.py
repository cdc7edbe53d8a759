"""`ti99roll run`: the same machine, with keys from the command line and no window."""

import json
from argparse import Namespace
from typing import Any

from ti99roll.commands.assembly import assemble
from ti99roll.commands.state import describe
from ti99roll.commands.terminal import UsageError, progress_bar
from ti99roll.machine import Machine
from ti99roll.screens.jobs import Job
from ti99roll.screens.table.table import Table
from ti99roll.storage.files import replace_file
from ti99roll.storage.game_file import dump_match
from ti99roll.television.images import GifRecorder, frame_png, picture_png

_SECONDS_BETWEEN_KEYS, _SECONDS_AT_THE_END = 0.5, 2.0  # in a GIF


def main(options: Namespace) -> None:
    with assemble(options, at_once, has_window=False) as (machine, first_game):
        recorder = GifRecorder() if options.gif else None
        if first_game:
            machine.cartridge.skip_menus(first_game, replay=bool(options.gif and options.load))
        settle(machine, recorder)
        for key in options.keys or ():
            machine.press(key)
            settle(machine, recorder)
        _write_files(machine, options, recorder)
        if options.json:
            print(json.dumps(describe(machine)))
        elif not (options.frame or options.png or options.gif or options.export):
            print("\n".join(machine.text()))


def at_once(job: Job[Any]) -> None:
    """With no frames to keep up, slow work is simply done, and every run comes out the same."""
    job.run(progress_bar("The coach is studying"))


def settle(machine: Machine, recorder: GifRecorder | None = None) -> None:
    """Run until the machine waits for a person."""
    while machine.busy:
        if recorder:
            tuning = machine.preferences.tuning
            if recorder.wants_frame:
                recorder.add(machine.frame(), tuning)
            recorder.wait(1 / tuning.standard.frame_rate)
        machine.step()
    if recorder:
        recorder.add(machine.frame(), machine.preferences.tuning)
        recorder.wait(_SECONDS_BETWEEN_KEYS)


def _write_files(machine: Machine, options: Namespace, recorder: GifRecorder | None) -> None:
    if options.export:
        if not (table := machine.cartridge.host.find(Table)):
            raise UsageError("--export: no game is open; start one with --game or --keys")
        replace_file(options.export, dump_match(table.saved.match).encode())
    if options.frame:
        replace_file(options.frame, frame_png(machine.frame()))
    if options.png:
        png = picture_png(machine.frame(), machine.preferences.tuning, machine.window)
        replace_file(options.png, png)
    if recorder:
        recorder.wait(_SECONDS_AT_THE_END)
        replace_file(options.gif, recorder.finish())
