"""Tells which kind of screen a file holds, and loads it into a video chip."""

import os
import warnings
from pathlib import Path

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import VRAM_SIZE
from ti99roll.machine.chips.vdp import Vdp, load_dump
from ti99roll.system.files import FileError, read_bytes
from ti99roll.system.ti_files import without_padding
from ti99roll.system.values import check_kind, read_argument, read_number
from ti99roll.viewer import artist, image, msx
from ti99roll.viewer.contents import Contents
from ti99roll.viewer.magellan import Project

_DUMP_SIZE = VRAM_SIZE + 8
_MOST_MEGABYTES = 4
_NOT_READ = {
    ".pc": "a ColecoVision .pc picture, which is not supported",
    **dict.fromkeys((".jpg", ".jpeg"), "a JPEG, which blurs the dots; use a PNG, GIF or BMP"),
    **{
        f".sc{mode}": f"an MSX SCREEN {mode.upper()} picture; only SCREEN 1 to 3 are supported"
        for mode in "045678ac"
    },
}


def load_screen(path: str | os.PathLike[str], backdrop: int | None = None) -> Vdp:
    """A video chip that shows any file that `ti99roll show` opens; of a project, its first screen.

    `backdrop` is a colour from 0 to 15. Without it a file keeps its own, or else is on black. A bad
    file raises `ValueError`, which names the fault. So does a picture that the chip cannot draw.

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
    opened = open_screen(Path(path))
    contents = opened.screen(opened.maps[0], 0, 0) if isinstance(opened, Project) else opened
    if contents.dots is not None:
        (x, y), *others = image.colour_clashes(contents.dots)
        raise FileError(
            f"{path} has more than the chip's two colours in the eight dots from x {x}, y {y}"
            f" (column {x // 8}, row {y // 8}), and in {len(others)} other places."
            " `ti99roll show` can still put it on the television"
        )
    if contents.format == "image" and contents.remark:
        warnings.warn(contents.remark, stacklevel=2)
    return chip_with(contents, backdrop)


def chip_with(contents: Contents, backdrop: int | None) -> Vdp:
    """Make a video chip that shows a screen, on another backdrop if one is given."""
    vdp = Vdp()
    load_dump(vdp, contents.vram + contents.registers)
    if backdrop is not None:
        vdp.write_register(7, contents.registers[7] & 0xF0 | backdrop)
    return vdp


def files_of(path: Path) -> list[Path]:
    """Every file that the screen is made from: two, for a pair."""
    return list(dict.fromkeys([path, *artist.picture_files(path).values()]))


def seems_a_screen(path: Path, data: bytes) -> bool:
    """Tell by its name or its bytes whether a file is meant as a screen, even if it is damaged."""
    is_named = path.suffix.lower() in (".mag", *_NOT_READ, *msx.MODES, *image.SUFFIXES)
    is_dump = len(without_padding(data, _DUMP_SIZE)) in (VRAM_SIZE, _DUMP_SIZE)
    is_marked = image.has_signature(data) or msx.has_header(data)
    return is_named or is_dump or is_marked or artist.is_named_as_pair(path)


def open_screen(path: Path) -> Contents | Project:
    """Read a screen file of any kind. A bad one raises FileError."""
    suffix = path.suffix.lower()
    if suffix in _NOT_READ and os.path.lexists(path):
        raise FileError(f"{path} is {_NOT_READ[suffix]}")
    data = read_bytes(path, _MOST_MEGABYTES)
    if suffix == ".mag":
        return Project(path, data)
    is_msx = suffix in msx.MODES and msx.has_header(data)
    is_dump = len(without_padding(data, _DUMP_SIZE)) == _DUMP_SIZE and not is_msx
    if image.has_signature(data) or (suffix in image.SUFFIXES and not is_dump):
        return image.read_image(path, data)
    if is_dump:
        return Contents("vram-dump", data[:VRAM_SIZE], data[VRAM_SIZE:_DUMP_SIZE])
    if artist.is_named_as_pair(path):
        return artist.read_pair(path)
    if suffix in msx.MODES or msx.has_header(data):
        return msx.read_screen(path, data)
    if len(data) == VRAM_SIZE:
        raise FileError(f"{path} is cut short: a dump needs the 8 registers after its 16384 bytes")
    raise FileError(
        f"{path} is of an unknown kind, or is a dump that is"
        f" {'cut short' if len(data) < _DUMP_SIZE else 'too large'}: it has {len(data)} bytes,"
        f" and a VRAM dump has {_DUMP_SIZE}. The other kinds are TI-Artist pairs (_P and _C, or"
        " .TIAP and .TIAC), Magellan projects (.mag), MSX screens (.sc1, .sc2, .grp and .sc3) and"
        " pictures (PNG, GIF and BMP)"
    )
