"""Tells which kind of screen a file holds, and loads it into a video chip."""

import os
from pathlib import Path
from typing import NamedTuple

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import VRAM_SIZE
from ti99roll.machine.chips.vdp import Vdp, load_dump
from ti99roll.system.files import FileError
from ti99roll.system.values import check_kind, read_argument, read_number
from ti99roll.viewer import artist, msx
from ti99roll.viewer.contents import Contents, read_bytes

_DUMP_SIZE = VRAM_SIZE + 8
_NOT_READ = {
    ".mag": "a Magellan project, which holds maps and no screen; export a VRAM dump from it",
    ".pc": "a ColecoVision .pc picture, which is not supported",
    **{
        f".sc{mode}": f"an MSX SCREEN {mode.upper()} picture; only SCREEN 2 and 3 are supported"
        for mode in "0145678ac"
    },
}


class ScreenFile(NamedTuple):
    format: str
    vdp: Vdp
    size: int  # the bytes of picture that its files held


def load_screen(path: str | os.PathLike[str], backdrop: int | None = None) -> Vdp:
    """A video chip that shows a VRAM dump, a TI-Artist pair or an MSX screen.

    `backdrop` is a colour from 0 to 15. Without it a dump keeps its own, and the others are on
    black. A bad file raises `ValueError`, which names the fault.

    >>> from pathlib import Path
    >>> from ti99roll import load_screen
    >>> _ = Path("STRIPES.TIAP").write_bytes(b"\\xf0" * 6144)
    >>> _ = Path("STRIPES.TIAC").write_bytes(b"\\x60" * 6144)
    >>> load_screen("STRIPES.TIAP", backdrop=7).render()[0, :8].tolist()
    [6, 6, 6, 6, 7, 7, 7, 7]
    """
    check_kind("path", path, str | os.PathLike, "the name of a file")
    if backdrop is not None:
        backdrop = read_argument("backdrop", read_number, backdrop, 0, max(Colour))
    return open_screen(Path(path), backdrop).vdp


def open_screen(path: Path, backdrop: int | None) -> ScreenFile:
    contents = _read(path)
    vdp = Vdp()
    load_dump(vdp, contents.vram + contents.registers)
    if backdrop is not None:
        vdp.write_register(7, contents.registers[7] & 0xF0 | backdrop)
    return ScreenFile(contents.format, vdp, contents.size)


def files_of(path: Path) -> list[Path]:
    """Every file that the screen is made from: two, for a pair."""
    return list(dict.fromkeys([path, *artist.family(path).values()]))


def _read(path: Path) -> Contents:
    suffix = path.suffix.lower()
    if suffix in _NOT_READ and os.path.lexists(path):
        raise FileError(f"{path} is {_NOT_READ[suffix]}")
    data = read_bytes(path)
    if len(data) == _DUMP_SIZE and not (suffix in msx.SUFFIXES and msx.has_header(data)):
        return Contents("vram-dump", data[:VRAM_SIZE], data[VRAM_SIZE:], len(data))
    if artist.is_named_as_pair(path):
        return artist.read_pair(path)
    if suffix in msx.SUFFIXES or msx.has_header(data):
        return msx.read_screen(path, data)
    if len(data) == VRAM_SIZE:
        raise FileError(f"{path} is cut short: a dump needs the 8 registers after its 16384 bytes")
    raise FileError(
        f"{path} is of an unknown kind, or is a dump that is"
        f" {'cut short' if len(data) < _DUMP_SIZE else 'too large'}: it has {len(data)} bytes,"
        f" and a VRAM dump has {_DUMP_SIZE}. The other kinds are TI-Artist pairs (_P and _C, or"
        " .TIAP and .TIAC) and MSX screens (.sc2, .grp and .sc3)"
    )
