"""Hands a file that is dropped on the window, or opened with the app, to the right cartridge."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Thread

from ti99roll.basic.cartridge import Basic
from ti99roll.basic.files.cassette import choose_from_tape, programs_on_tape
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.opening import NotBasicError, open_program, programs_on
from ti99roll.basic.files.watching import WatchedFile
from ti99roll.basic.prompt import Prompt
from ti99roll.dice.cartridge import DiceCartridge
from ti99roll.dice.storage.game_file import load_match
from ti99roll.dice.storage.stores import Stores
from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.inputs import Delay
from ti99roll.machine.jobs import Job
from ti99roll.machine.machine import Machine
from ti99roll.system.files import FileError, read_bytes
from ti99roll.system.folders import Folders
from ti99roll.system.tape import is_recording
from ti99roll.viewer.cartridge import Viewer
from ti99roll.viewer.screen_file import seems_a_screen

_MOST_MEGABYTES = 4
_SECONDS_FOR_A_SHORT_TAPE = 0.5


def open_file(
    machine: Machine,
    folders: Folders,
    dice: DiceCartridge | None,
    path: Path,
    disk: Path | None = None,
) -> Iterable[Delay]:
    """Open a program, screen or exported game. If that fails, say why and change nothing.

    A cassette is slow to read, so that is done in the script which this returns.
    """
    if is_recording(path):
        return _open_tape(machine, disk or folders.programs, path)
    try:
        data = read_bytes(path, _MOST_MEGABYTES)
        if path.suffix.lower() == ".json" or b'"ti99roll-game"' in data:
            _open_game(machine, folders, dice, path)
        else:
            _swap_in(machine, _cartridge_for(path, data, disk or folders.programs))
    except FileError as error:
        machine.notify(str(error).replace(str(path), path.name))
    return ()


def _swap_in(machine: Machine, cartridge: Cartridge) -> None:
    machine.eject()
    machine.insert(cartridge)


def _cartridge_for(path: Path, data: bytes, programs: Path) -> Cartridge:
    if len(programs_on(data)) > 1:
        return Basic(Prompt(folder=ProgramFolder(programs, disk=path)))
    try:
        program = open_program(path)
        folder = ProgramFolder(programs, disk=program.disk)
        return Basic(Prompt(program, folder=folder, source=WatchedFile(path)))
    except FileError as error:
        if seems_a_screen(path, data):
            return Viewer(path, None)
        if isinstance(error, NotBasicError):
            raise FileError(
                f"{path} is not a BASIC program, screen file or exported game"
            ) from None
        raise


def _open_tape(machine: Machine, folder: Path, path: Path) -> Iterator[Delay]:
    """Run a tape's only program, or list its many. A long one is read while the frames go on."""
    job = Job("Reading", lambda _: programs_on_tape(path))
    (reader := Thread(target=job.run, daemon=True)).start()
    reader.join(_SECONDS_FOR_A_SHORT_TAPE)
    if reader.is_alive():
        machine.notify(f"Reading {path.name}")
    while reader.is_alive():
        yield Delay.FRAME
    try:
        tape = job.result or []
        program = choose_from_tape(path, tape, None) if len(tape) == 1 else None
    except FileError as error:
        machine.notify(str(error).replace(str(path), path.name))
        return
    _swap_in(machine, Basic(Prompt(program, folder=ProgramFolder(folder), tape=tape)))


def _open_game(machine: Machine, folders: Folders, dice: DiceCartridge | None, path: Path) -> None:
    doubts: list[str] = []
    match = load_match(path, doubts.append)
    machine.eject()
    if not dice:
        dice = DiceCartridge(Stores(folders, on_disk=True, must_open=False), {}, None, (), None)
        machine.insert(dice)
    dice.open_match(match)
    for doubt in doubts:
        machine.notify(doubt)
