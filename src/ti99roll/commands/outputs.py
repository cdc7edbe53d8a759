"""Checks and writes a command's output files, so that none destroys an input or stored data."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from ti99roll.machine.input_file import MARK as RECORDING_MARK
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.images import frame_png, picture_png
from ti99roll.system.files import FileError, replace_file
from ti99roll.system.folders import STANDARD_OUTPUT, Folders
from ti99roll.system.terminal import UsageError

Maker = Callable[[], Iterable[bytes]]  # gives a file, in pieces

RUN_OUTPUTS = ("frame", "png", "dump", "gif", "wav", "video", "report")

# A file's name may not end like any of these formats, unless that is what the output holds.
_KNOWN_ENDINGS = {
    *(".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".svg", ".ico", ".avif"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".avi", ".webm", ".mpg", ".mpeg", ".wmv"),
    *(".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".aac", ".aif", ".aiff", ".mid"),
    *(".json", ".txt", ".csv", ".toml", ".xml", ".htm", ".html", ".pdf", ".py", ".zip", ".gz"),
    *(".bas", ".dsk", ".tfi", ".tiap", ".tiac", ".mag", ".sc1", ".sc2", ".sc3", ".grp"),
}
_OWN_ENDINGS = {
    "frame": (".png",),
    "png": (".png",),
    "gif": (".gif",),
    "wav": (".wav",),
    "video": (".mp4", ".m4v"),
    "report": (".html", ".htm"),
    "export": (".json", ".txt"),
    "dump": (".bin",),
    "record": (".txt",),
}
_ENDINGS_OF_NO_PROGRAM = _KNOWN_ENDINGS - {".txt", ".wav"}  # among those that an output may have
_SQLITE_MARK = b"SQLite format 3\0"
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def named_outputs(
    options: Namespace, flags: Sequence[str], inputs: Sequence[Path]
) -> dict[str, Path]:
    """Map each of these flags that was given to its file. A bad file raises UsageError."""
    outputs = {flag: getattr(options, flag) for flag in flags if getattr(options, flag)}
    for flag, path in outputs.items():
        if reason := reason_to_refuse(path, inputs, options) or _wrong_format(path, flag):
            raise UsageError(f"--{flag}: cannot write {path}: {reason}")
    for (flag, path), (other_flag, other_path) in combinations(outputs.items(), 2):
        both_print = _is_standard_output(path) and _is_standard_output(other_path)
        if not _is_null(path) and (both_print or _is_same(path, other_path)):
            raise UsageError(f"--{flag} and --{other_flag} name the same file, {path}")
    return outputs


def picture_makers(machine: Machine) -> dict[str, Maker]:
    """Return how to make the outputs of --frame and --png."""
    return {
        "frame": lambda: [frame_png(machine.frame())],
        "png": lambda: [picture_png(machine.frame(), machine.tuning, machine.pixels)],
    }


def write_outputs(outputs: Mapping[str, Path], makers: Mapping[str, Maker]) -> None:
    """Write the outputs. All are made first, so that none is written if one cannot be made."""
    contents = [(path, makers[flag]()) for flag, path in outputs.items()]
    for path, data in contents:
        if _is_null(path):
            continue
        if _is_standard_output(path):
            sys.stdout.flush()
            sys.stdout.buffer.writelines(data)
        elif _is_descriptor(path):
            _append(path, data)
        else:
            replace_file(path, data)


def reason_to_refuse(path: Path, inputs: Sequence[Path], options: Namespace) -> str:
    """Return why an output may not be written to this path, or "" if it may."""
    if _is_null(path):
        return ""
    if _is_standard_output(path) and options.json:
        return "it is standard output, which --json needs for itself"
    if path is STANDARD_OUTPUT:
        return ""
    # Where d.bas is missing and D.BAS is there, the disk tells them apart.
    if any(
        os.path.lexists(path) == os.path.lexists(each) and _is_same(path, each) for each in inputs
    ):
        return "it is an input of this command"
    if _is_ours(path, Folders.inside(options.data_dir)) or _is_ours(path, Folders.inside(None)):
        return "it is one of ti99roll's own files"
    real = _real(path)
    in_data_folder = _is_ours(path, Folders.inside(real.parent), if_in_use=True)
    if in_data_folder or _starts_with(real, _SQLITE_MARK):
        return "it belongs to a database or to a data folder"
    return ""


def _wrong_format(path: Path, flag: str) -> str:
    """Return why the path seems to be that of some other kind of file, or "" if it does not."""
    ending, own = path.suffix.lower(), _OWN_ENDINGS[flag]
    if ending in _KNOWN_ENDINGS and ending not in own:
        return f"{path.suffix} is the ending of another format; use {own[0]}"
    if ending not in _ENDINGS_OF_NO_PROGRAM and os.path.isfile(path):
        from ti99roll.basic.files.opening import holds_ti_files  # keeps BASIC out of start-up

        # A recording's rows start with numbers too, and some would pass for lines of BASIC.
        if holds_ti_files(path) and not _starts_with(path, RECORDING_MARK.encode()):
            return "it holds a TI program or data file, which would be lost"
    return ""


def _is_ours(path: Path, folders: Folders, if_in_use: bool = False) -> bool:
    if if_in_use and not os.path.lexists(folders.database):
        return False
    real = _real(path)
    return any(_is_same(path, file) for file in folders.own_files()) or any(
        _is_same(parent, folder)
        for parent in (real, *real.parents)
        for folder in folders.own_folders()
    )


def _starts_with(path: Path, mark: bytes) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(mark)) == mark
    except OSError:
        return False


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_same(one: Path, other: Path) -> bool:
    """Whether two paths name one file. Files not yet made are compared by name, in any case."""
    with suppress(OSError):
        if (file := one.stat()).st_ino:
            return os.path.samestat(file, other.stat())
    return str(_real(one)).casefold() == str(_real(other)).casefold()


def _is_null(path: Path) -> bool:
    return _real(path) == _real(Path(os.devnull))


def _is_standard_output(path: Path) -> bool:
    if path is STANDARD_OUTPUT:
        return True
    try:
        file = path.stat()  # Windows numbers NUL, consoles and pipes all as 0
        return bool(file.st_ino) and os.path.samestat(file, os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        return False


def _is_descriptor(path: Path) -> bool:
    """Whether it names a stream that the shell has opened, perhaps to add to a file."""
    link = path.readlink() if os.path.islink(path) else path
    return any(os.path.abspath(name).startswith(_DESCRIPTORS) for name in (path, link))


def _append(path: Path, data: Iterable[bytes]) -> None:
    try:
        with path.open("ab") as stream:
            stream.writelines(data)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None
