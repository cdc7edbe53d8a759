"""`ti99roll run`: the same machine, with keys from the command line and no window."""

import json
from argparse import Namespace

from ti99roll.commands.assembly import assemble
from ti99roll.commands.capture import Capture
from ti99roll.commands.outputs import RUN_OUTPUTS, named_outputs, write_outputs
from ti99roll.dice.cartridge import DiceCartridge
from ti99roll.dice.state import Json, describe_game, match_in_play, share_played
from ti99roll.dice.storage.game_file import dump_match
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import play_keys
from ti99roll.system.terminal import UsageError


def main(options: Namespace) -> None:
    outputs = named_outputs(
        options, ("export", *RUN_OUTPUTS), inputs=[options.load] if options.load else []
    )
    replay = bool(options.load and (options.gif or options.video or options.report))
    with assemble(options, has_window=False, replay=replay) as (machine, cartridge):
        with Capture(machine, outputs, options.json, lambda _: share_played(cartridge)) as capture:
            play_keys(machine, options.keys, capture.recorders)
        write_outputs(outputs, capture.makers() | {"export": lambda: [_export(cartridge)]})
        if options.json:
            print(json.dumps(describe(machine, cartridge) | capture.losses()))
        elif not outputs:
            print("\n".join(machine.text()))


def describe(machine: Machine, cartridge: DiceCartridge) -> Json:
    television = machine.knobs.television
    return describe_game(cartridge) | {
        "standard": television.standard,
        "overscan": television.overscan,
        "spoken": list(machine.speech.spoken),
        "screen": machine.text(),
    }


def _export(cartridge: DiceCartridge) -> bytes:
    if not (match := match_in_play(cartridge)):
        raise UsageError("--export: no game is open; start one with --game or --keys")
    return dump_match(match).encode()
