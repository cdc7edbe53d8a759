"""Runs the `ti99roll` command, and turns any expected error into a message and status 2."""

import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ti99roll.commands.options import parse_options
from ti99roll.system.files import FileError
from ti99roll.system.terminal import UsageError, warn

# The reader has seen enough, as `head` does. Windows calls that an invalid argument.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


def main(arguments: Sequence[str] | None = None, takes_file: bool = False) -> int:
    """Run a command line, and return its exit status. See `parse_options` for `takes_file`."""
    _prepare_standard_output()
    try:
        try:
            options = parse_options(sys.argv[1:] if arguments is None else arguments, takes_file)
            # Imported by name, so that each command loads only what it uses.
            command = importlib.import_module(f"ti99roll.commands.{options.command or 'play'}")
            status: int = command.main(options) or 0
        finally:
            sys.stdout.flush()
    except (UsageError, FileError) as error:
        warn(f"error: {error}")
        return 2
    except MemoryError:
        warn("error: there is not enough memory. A smaller `window` in the settings needs less.")
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        return _report_system_error(error)
    return status


def _prepare_standard_output() -> None:
    """Make sure that any text can be printed, and that a closed output gives an error."""
    if sys.stdout is None:  # it was closed: let a write fail as on any other unwritable file
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or pipe gets UTF-8 in any locale. A terminal spells out what it cannot show.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _report_system_error(error: OSError) -> int:
    """Explain a failure to use a file or standard output, and return the exit status."""
    if error.filename:
        warn(f"error: cannot use {error.filename}: {error.strerror}")
        return 2
    # What is still waiting to be written would fail again as Python ends.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno in _CLOSED_PIPE:
        return 0
    warn(f"error: cannot write to standard output: {error.strerror}")
    return 2
