"""`ti99roll run`: the same machine, with keys from the command line and no window."""

import json
from argparse import Namespace

from ti99roll.commands.assembly import assemble
from ti99roll.commands.outputs import RECORDINGS, Recording, named_outputs, write_outputs
from ti99roll.dice.cartridge import DiceCartridge
from ti99roll.dice.state import Json, describe_game, match_in_play, share_played
from ti99roll.dice.storage.game_file import dump_match
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import play_keys
from ti99roll.system.terminal import UsageError, progress_bar


def main(options: Namespace) -> None:
    outputs = named_outputs(
        options, ("export", *RECORDINGS), inputs=[options.load] if options.load else []
    )
    replay = bool(options.load and options.gif)
    with assemble(options, has_window=False, replay=replay) as (machine, cartridge):
        with Recording(outputs) as recording:
            recorders, meter = recording.recorders, _Meter(cartridge)
            play_keys(machine, options.keys, [*recorders, meter] if recorders else [])
        meter.finish()
        write_outputs(outputs, recording.makers(machine) | {"export": lambda: [_export(cartridge)]})
        if options.json:
            print(json.dumps(describe(machine, cartridge)))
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


class _Meter:
    """Shows how far a recording has got, by the share of the game that has been played."""

    def __init__(self, cartridge: DiceCartridge) -> None:
        self._cartridge = cartridge
        self._bar = progress_bar("Recording")
        self._seconds = 0.0
        self._is_shown = False

    def record(self, machine: Machine, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds >= 1:
            self._seconds, self._is_shown = 0, True
            self._bar(min(share_played(self._cartridge), 0.99))

    def finish(self) -> None:
        if self._is_shown:
            self._bar(1)
