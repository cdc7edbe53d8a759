"""`ti99roll basic`: a TI BASIC or Extended BASIC program, or the prompt."""

import json
from argparse import Namespace
from collections.abc import Callable
from itertools import chain

from ti99roll.basic.cartridge import Basic
from ti99roll.basic.dialect import DIALECTS
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.files.watching import WatchedFile
from ti99roll.basic.language.program import Program
from ti99roll.basic.prompt import Prompt
from ti99roll.commands.capture import Capture, share_of
from ti99roll.commands.options import given_settings
from ti99roll.commands.outputs import RUN_OUTPUTS, named_outputs, write_outputs
from ti99roll.commands.window import machine_for, open_window
from ti99roll.machine.input_file import InputFile
from ti99roll.machine.input_reader import read_input_file
from ti99roll.machine.inputs import Type
from ti99roll.machine.machine import Machine
from ti99roll.machine.replay import start_recording, start_replay
from ti99roll.machine.script import Player, Script, let_frames_pass, run_script
from ti99roll.system.folders import STANDARD_OUTPUT, Folders
from ti99roll.system.terminal import UsageError, warn


def main(options: Namespace) -> None:
    if options.program and not options.file:
        raise UsageError(
            "--program chooses a program on a disk image or in a zip, so name that file too"
        )
    if options.record is STANDARD_OUTPUT:
        raise UsageError("--record cannot write to standard output, so name a file")
    program = open_program(options.file, options.program) if options.file else None
    inputs = [path for path in (options.file, options.replay) if path]
    outputs = named_outputs(options, (*RUN_OUTPUTS, "record"), inputs)
    outputs.pop("record", None)  # it is written as the run goes on
    has_window = not (outputs or options.json)
    if has_window and options.frames:
        raise UsageError("--frames needs an output, such as --png or --json")

    prompt = _prompt(program, options, has_window)
    is_repeatable = bool(options.record or options.replay)
    machine = machine_for(Basic(prompt), options, has_window, is_repeatable)
    replay = read_input_file(options.replay) if options.replay else None
    complaints: list[str] = []
    script = _script(machine, options, replay, complaints.append)
    for complaint in complaints:
        warn(complaint)
    if options.record:
        start_recording(machine, options.record)
    if has_window:
        if options.replay:
            warn("this is a replay, so SAVE keeps nothing, even if you play on after it")
        open_window(machine, options, script=script)
        return

    frames = options.frames + (replay.frames if replay else 0)
    with Capture(machine, outputs, options.json, share_of(frames)) as capture:
        run_script(machine, script, capture.recorders)
        let_frames_pass(machine, options.frames, capture.recorders)
    error = prompt.runner.crash or prompt.error
    write_outputs(outputs, capture.makers(error, complaints + prompt.changes))
    if options.json:
        print(json.dumps(_describe(prompt, machine) | capture.losses()))
    elif prompt.error:
        warn(prompt.error)
    machine.switch_off()


def _prompt(program: Program | None, options: Namespace, has_window: bool) -> Prompt:
    """Make the prompt. With no window, it writes to a folder only if an option names one."""
    folder = ProgramFolder(
        options.disk or Folders.inside(options.data_dir).programs,
        is_writable=has_window or bool(options.data_dir or options.disk),
        disk=program.disk if program else None,
    )
    source = WatchedFile(options.file, options.program) if options.file else None
    dialect, speed = DIALECTS.get(options.dialect), options.speed or 1
    return Prompt(program, dialect, speed, options.seed, folder, source=source)


def _script(
    machine: Machine,
    options: Namespace,
    recording: InputFile | None,
    complain: Callable[[str], None],
) -> Script:
    """Return what is to be played: first any replay, then the text, and then the keys."""
    steps = [*map(Type, options.type), *options.keys]
    if not recording:
        return Player(machine).play(steps)
    if (name := recording.setup.get("program")) and not options.file:
        raise UsageError(f"{options.replay} was recorded with {name}, so name that file too")
    given = {"seed": options.seed, "speed": options.speed, "dialect": options.dialect}
    given |= given_settings(options) | {"mute": options.mute}
    overrides = {name: value for name, value in given.items() if value is not None}
    replay = start_replay(machine, recording, overrides, complain)
    return chain(replay, Player(machine).play(steps)) if steps else replay


def _describe(prompt: Prompt, machine: Machine) -> dict[str, object]:
    cells = prompt.cells
    text = "".join(chr(code) if 33 <= code <= 126 else " " for code in cells)
    return {
        "dialect": prompt.runner.dialect.name,
        "state": prompt.state,
        "error": prompt.error,
        "screen": [text[start : start + 32] for start in range(0, len(text), 32)],
        "cells": cells,
        "visible": machine.knobs.television.visible,
        "lost_dots": machine.lost_dots(),
    }
