"""`ti99roll run`: the same machine, with keys from the command line and no window."""

import json
from argparse import Namespace

from ti99roll.commands.assembly import assemble
from ti99roll.commands.outputs import named_outputs, picture_makers, write_outputs
from ti99roll.dice.cartridge import DiceCartridge
from ti99roll.dice.state import Json, describe_game, match_in_play, share_played
from ti99roll.dice.storage.game_file import dump_match
from ti99roll.machine.chips.vdp import dump_of
from ti99roll.machine.machine import Machine
from ti99roll.machine.recorders import Camera, Tape
from ti99roll.machine.script import Recorder, play_keys
from ti99roll.system.terminal import UsageError, progress_bar

_OUTPUTS = ("export", "frame", "png", "dump", "gif", "wav")


def main(options: Namespace) -> None:
    outputs = named_outputs(options, _OUTPUTS, inputs=[options.load] if options.load else [])
    replay = bool(options.load and options.gif)
    with assemble(options, has_window=False, replay=replay) as (machine, cartridge):
        camera, tape, meter = Camera(), Tape(), _Meter(cartridge)
        wanted: dict[str, Recorder] = {"gif": camera, "wav": tape}
        recorders = [recorder for flag, recorder in wanted.items() if flag in outputs]
        try:
            play_keys(machine, options.keys or (), [*recorders, meter] if recorders else [])
        except OSError as error:
            raise UsageError(f"cannot record in the temporary folder: {error.strerror}") from None
        meter.finish()
        makers = picture_makers(machine) | {
            "export": lambda: [_export(cartridge)],
            "dump": lambda: [dump_of(machine.vdp)],
            "gif": lambda: [camera.finish()],
            "wav": tape.finish,
        }
        write_outputs(outputs, makers)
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
