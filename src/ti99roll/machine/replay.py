"""Starts a recording of a machine's inputs, and plays one again."""

from collections.abc import Callable
from pathlib import Path

from ti99roll.machine.cartridge import BuiltInCartridge, source_file_text
from ti99roll.machine.chips.keyboard import JOYSTICKS
from ti99roll.machine.input_file import OPENED, DiskAnswer, Entry, InputFile, Setup, checksum
from ti99roll.machine.input_writer import InputWriter
from ti99roll.machine.inputs import ByHand, Delay, HoldKeys, HoldStick, Press, is_for_window
from ti99roll.machine.knobs import TELEVISION_SETTINGS
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import Script, waiting
from ti99roll.machine.set_keys import SETTING_KEYS
from ti99roll.system.files import FileError
from ti99roll.system.setting import adjust


def start_recording(machine: Machine, path: Path) -> None:
    """Have a machine that is yet to take its first frame write all its inputs to a file."""
    television = {name: getattr(machine.knobs.television, name) for name in TELEVISION_SETTINGS}
    setup = _cartridge_setup(machine) | television | {"mute": machine.knobs.muted}
    machine.input_writer = InputWriter(path, setup)
    machine.take(ByHand(machine.is_by_hand))


def start_replay(
    machine: Machine, recording: InputFile, overrides: Setup, complain: Callable[[str], None]
) -> Script:
    """Set up a machine that is yet to take its first frame, and return the script that plays it."""
    present, path = _cartridge_setup(machine), recording.path
    if "seed" in present and "seed" not in recording.setup:  # a Python function has none
        raise FileError(f"{path} is damaged: it has no seed, so it would not play the same again")
    setup = present | recording.setup | overrides
    for _, entry in recording.entries:
        if isinstance(entry, DiskAnswer):
            machine.disk_answers[entry.question].append(entry.words)
    if opened := machine.disk_answers[OPENED]:
        setup[OPENED] = opened[0]
    elif setup["checksum"] != present["checksum"]:
        name, earlier = (each["program"] or "the bare prompt" for each in (present, setup))
        if name == earlier:
            complain(f"{name} has changed since {path} was recorded, so the replay may differ")
        else:
            complain(f"the program has changed: {path} was recorded with {earlier}, not {name}")
    if recording.is_cut_short:
        complain(f"{path} is cut short, and plays only as far as frame {recording.frames:,}")
    adjust(machine.knobs.television, setup)
    machine.knobs.muted = setup.get("mute", False)
    machine.reseed(setup.get("seed", 0))
    if isinstance(machine.cartridge, BuiltInCartridge):
        machine.cartridge.set_up(setup)
    machine.is_replaying = True
    return _replaying(machine, recording, overrides)


def _replaying(machine: Machine, recording: InputFile, overrides: Setup) -> Script:
    was_by_hand, now = machine.is_by_hand, 0
    for frame, entry in recording.entries:
        yield from waiting(machine, frame - now)
        now = frame
        if isinstance(entry, Delay):
            yield entry
        elif not (
            isinstance(entry, DiskAnswer) or is_for_window(entry) or _undoes(entry, overrides)
        ):
            machine.take(entry)
    yield from waiting(machine, recording.frames - now)
    # Whoever plays on from here finds no key stuck down, and the disk as it really is.
    machine.take(HoldKeys())
    for number in JOYSTICKS:
        machine.take(HoldStick(number))
    machine.take(ByHand(was_by_hand))
    machine.disk_answers.clear()
    machine.is_replaying = False


def _undoes(entry: Entry, overrides: Setup) -> bool:
    """Tell whether a recorded key would change a setting that was chosen for the whole replay."""
    if not isinstance(entry, Press):
        return False
    return entry.key._replace(shift=False) in map(SETTING_KEYS.get, overrides)


def _cartridge_setup(machine: Machine) -> Setup:
    cartridge = machine.cartridge
    if isinstance(cartridge, BuiltInCartridge):
        return cartridge.setup()
    kind = type(cartridge)
    return {
        "program": kind.__name__,
        "checksum": checksum(source_file_text(kind)),
        "seed": machine.seed,
    }
