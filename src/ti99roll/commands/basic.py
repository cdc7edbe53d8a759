"""`ti99roll basic`: a TI BASIC or Extended BASIC program, or the prompt."""

import json
from argparse import Namespace
from collections.abc import Callable
from itertools import chain

from ti99roll.basic.cartridge import Basic
from ti99roll.basic.dialect import DIALECTS
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.prompt import Prompt
from ti99roll.commands.options import given_settings
from ti99roll.commands.outputs import RECORDINGS, named_outputs, write_outputs
from ti99roll.commands.recording import Recording, share_of
from ti99roll.commands.window import machine_for, open_window
from ti99roll.machine.input_file import InputFile, read_input_file
from ti99roll.machine.inputs import Type
from ti99roll.machine.machine import Machine
from ti99roll.machine.replay import start_recording, start_replay
from ti99roll.machine.script import Player, Script, let_frames_pass, run_script
from ti99roll.system.folders import STANDARD_OUTPUT, Folders
from ti99roll.system.terminal import UsageError, warn


def main(options: Namespace) -> None:
    if options.program and not options.file:
        raise UsageError("--program chooses a program on a disk image, so name that file too")
    if options.record is STANDARD_OUTPUT:
        raise UsageError("--record cannot write to standard output, so name a file")
    program = open_program(options.file, options.program) if options.file else None
    inputs = [path for path in (options.file, options.replay) if path]
    outputs = named_outputs(options, (*RECORDINGS, "record"), inputs)
    outputs.pop("record", None)  # it is written as the run goes on
    has_window = not (outputs or options.json)
    if has_window and options.frames:
        raise UsageError("--frames needs an output, such as --png or --json")
    may_write = has_window or bool(options.data_dir)  # a script leaves a person's own alone
    folder = ProgramFolder(
        Folders.inside(options.data_dir).programs,
        is_writable=may_write and not options.replay,
        disk=program.disk if program else None,
    )
    dialect, speed = DIALECTS.get(options.dialect), options.speed or 1
    prompt = Prompt(program, dialect, speed, options.seed, folder)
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
    with Recording(machine, outputs, options.json, share_of(frames)) as recording:
        run_script(machine, script, recording.recorders)
        let_frames_pass(machine, options.frames, recording.recorders)
    write_outputs(
        outputs, recording.makers(prompt.crash or prompt.error, complaints + prompt.changes)
    )
    if options.json:
        print(json.dumps(_describe(prompt, machine) | recording.losses()))
    elif prompt.error:
        warn(prompt.error)
    machine.switch_off()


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
    given |= given_settings(options) | {"mute": options.mute or None}
    overrides = {name: value for name, value in given.items() if value is not None}
    replay = start_replay(machine, recording, overrides, complain)
    return chain(replay, Player(machine).play(steps)) if steps else replay


def _describe(prompt: Prompt, machine: Machine) -> dict[str, object]:
    cells = prompt.cells
    text = "".join(chr(code) if 33 <= code <= 126 else " " for code in cells)
    return {
        "dialect": prompt.dialect.name,
        "state": prompt.state,
        "error": prompt.error,
        "screen": [text[start : start + 32] for start in range(0, len(text), 32)],
        "cells": cells,
        "visible": machine.knobs.television.visible,
        "lost_dots": machine.lost_dots(),
    }
