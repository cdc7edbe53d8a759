"""`ti99roll basic`: a TI BASIC or Extended BASIC program, or the prompt."""

import json
from argparse import Namespace
from functools import partial

from ti99roll.basic.cartridge import Basic
from ti99roll.basic.dialect import DIALECTS
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.prompt import Prompt
from ti99roll.commands.outputs import RECORDINGS, named_outputs, write_outputs
from ti99roll.commands.recording import Recording, share_of
from ti99roll.commands.window import machine_for, open_window
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import Action, let_frames_pass, play_actions, typing_of
from ti99roll.system.folders import Folders
from ti99roll.system.terminal import UsageError, warn


def main(options: Namespace) -> None:
    if options.program and not options.file:
        raise UsageError("--program chooses a program on a disk image, so name that file too")
    program = open_program(options.file, options.program) if options.file else None
    outputs = named_outputs(options, RECORDINGS, [options.file] if options.file else [])
    has_window = not (outputs or options.json)
    if has_window and options.frames:
        raise UsageError("--frames needs an output, such as --png or --json")
    folder = ProgramFolder(
        Folders.inside(options.data_dir).programs,
        is_writable=has_window or bool(options.data_dir),  # a script leaves a person's own alone
        disk=program.disk if program else None,
    )
    prompt = Prompt(program, DIALECTS.get(options.dialect), options.speed, options.seed, folder)
    machine = machine_for(Basic(prompt), options, has_window)
    keys = [partial(machine.press, key) for key in options.keys]
    actions: list[Action] = [*typing_of(machine, options.type), *keys]
    if has_window:
        open_window(machine, options, actions=actions)
        return
    with Recording(machine, outputs, options.json, share_of(options.frames)) as recording:
        play_actions(machine, actions, recording.recorders)
        let_frames_pass(machine, options.frames, recording.recorders)
    write_outputs(outputs, recording.makers(prompt.error))
    if options.json:
        print(json.dumps(_describe(prompt, machine) | recording.losses()))
    elif prompt.error:
        warn(prompt.error)
    machine.switch_off()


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
