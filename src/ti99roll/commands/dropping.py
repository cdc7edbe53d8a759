"""Hands a file that is dropped on the window, or opened with the app, to the right cartridge."""

from pathlib import Path

from ti99roll.basic.cartridge import Basic
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.opening import NotBasicError, open_program, programs_on
from ti99roll.basic.files.watching import WatchedFile
from ti99roll.basic.prompt import Prompt
from ti99roll.dice.cartridge import DiceCartridge
from ti99roll.dice.storage.game_file import load_match
from ti99roll.dice.storage.stores import Stores
from ti99roll.machine.cartridge import Cartridge
from ti99roll.machine.machine import Machine
from ti99roll.system.files import FileError, read_bytes
from ti99roll.system.folders import Folders
from ti99roll.viewer.cartridge import Viewer
from ti99roll.viewer.screen_file import seems_a_screen

_MOST_MEGABYTES = 4


def open_file(machine: Machine, folders: Folders, dice: DiceCartridge | None, path: Path) -> None:
    """Open a program, screen or exported game. If that fails, say why and change nothing."""
    try:
        data = read_bytes(path, _MOST_MEGABYTES)
        if path.suffix.lower() == ".json" or b'"ti99roll-game"' in data:
            _open_game(machine, folders, dice, path)
            return
        cartridge = _cartridge_for(path, data, folders)
    except FileError as error:
        machine.notify(str(error).replace(str(path), path.name))
        return
    machine.eject()
    machine.insert(cartridge)


def _cartridge_for(path: Path, data: bytes, folders: Folders) -> Cartridge:
    if len(programs_on(data)) > 1:
        return Basic(Prompt(folder=ProgramFolder(folders.programs, disk=path)))
    try:
        program = open_program(path)
        prompt = Prompt(program, folder=ProgramFolder(folders.programs, disk=program.disk))
        prompt.watch(WatchedFile(path))
        return Basic(prompt)
    except FileError as error:
        if seems_a_screen(path, data):
            return Viewer(path, None)
        if isinstance(error, NotBasicError):
            raise FileError(
                f"{path} is not a BASIC program, screen file or exported game"
            ) from None
        raise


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
