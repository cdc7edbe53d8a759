"""The command line: its options, and the one place where an error becomes status 2."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ti99roll.commands.terminal import UsageError, warn
from ti99roll.keymap import parse_key
from ti99roll.rules.dice import MAX_SEED, ROLLS, parse_dice
from ti99roll.rules.setup import LEVELS, Seat, check_seat_count, default_name, parse_seats
from ti99roll.rules.variants import GAMES, JOKERS, Rules
from ti99roll.storage.files import FileError
from ti99roll.storage.settings import read_choice, read_overscan, read_standard

_MOST_GAMES = 10_000_000


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_options(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    try:
        # Imported by name, so that each command loads only what it uses.
        importlib.import_module(f"ti99roll.commands.{options.command or 'play'}").main(options)
        sys.stdout.flush()
    except (UsageError, FileError) as error:
        warn(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ti99roll",
        description="Roll Five and three more dice games on a TI-99/4A screen."
        " With no command, it opens the window.",
        allow_abbrev=False,
    )
    _add_data_dir(parser)
    _add_machine_options(parser)
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, purpose, add_options in (
        ("run", "run the same machine with no window, sound or waiting", _add_run_options),
        ("advise", "rank the moves in a position", _add_advise_options),
        ("solve", "compute a game's table afresh and print the expected score", _add_game),
        ("simulate", "let a computer play alone and print its statistics", _add_simulate_options),
        ("records", "list finished games, best first", lambda _: None),
    ):
        # No defaults here, or they would wipe out an option given before the command's name.
        command = commands.add_parser(
            name,
            help=purpose,
            description=purpose,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        add_options(command)
        _add_data_dir(command)
        command.add_argument("--json", action="store_true", default=False, help="print JSON")
    words = list(sys.argv[1:] if arguments is None else arguments)
    options = parser.parse_args(words)
    if options.command:  # the window's options would otherwise pass unnoticed before its name
        words.remove(options.command)
        commands.choices[options.command].parse_args(words)
    return options


def _option(
    parser: argparse.ArgumentParser,
    usage: str,
    read: Callable[[str], object],
    purpose: str,
    **more: Any,
) -> None:
    def convert(text: str) -> object:
        try:
            return read(text)
        except ValueError as error:  # argparse would hide the reason
            raise argparse.ArgumentTypeError(error) from None

    flag, value = usage.split()
    parser.add_argument(flag, metavar=value, type=convert, help=purpose, **more)


def _add_data_dir(parser: argparse.ArgumentParser) -> None:
    _option(parser, "--data-dir DIR", _folder, "keep saved games, settings and caches here")


def _add_game(parser: argparse.ArgumentParser, required: bool = True) -> None:
    _option(parser, "--game ID", _rules, ", ".join(GAMES), required=required)


def _add_machine_options(parser: argparse.ArgumentParser) -> None:
    option = partial(_option, parser)
    _add_game(parser, required=False)
    option("--players N|NAMES", _seats, "1 to 4, or names such as ANN,BOB,cpu:perfect")
    option("--seed N", _number(0, MAX_SEED), "the game number; random by default")
    option("--dice DICE", parse_dice, 'loaded dice, such as "65512 145" or "6H 5S 5C 1D 2D"')
    option("--standard ntsc|pal", read_standard, "the television standard")
    option("--overscan off|on|PERCENT", read_overscan, "how much the set hides; on is 12")
    option("--load FILE", _path, "open an exported game at its last move")
    parser.add_argument("--resume", action="store_true", help="go on with the last unfinished game")
    parser.add_argument("--tube", action="store_true", help="the look of a picture tube")
    parser.add_argument("--mute", action="store_true", help="no sound")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def _add_run_options(parser: argparse.ArgumentParser) -> None:
    _add_machine_options(parser)
    option = partial(_option, parser, default=None)
    option("--keys KEYS", lambda text: [*map(parse_key, text.split())], 'such as "2 3 SPACE"')
    option("--frame FILE", _output, "write an indexed PNG, one pixel a dot")
    option("--png FILE", _output, "write the picture as the window shows it")
    option("--gif FILE", _output, "write the whole run, animated")
    option("--export FILE", _output, "write the game as JSON")


def _add_advise_options(parser: argparse.ArgumentParser) -> None:
    _add_game(parser)
    option = partial(_option, parser)
    option("--open IDS", str, "the open boxes between commas, or all", required=True)
    option("--dice DICE", parse_dice, "the five dice", required=True)
    option("--rolls-left N", _number(0, ROLLS - 1), "0, 1 or 2", required=True)
    option("--top N", _number(0, 999), "the top score so far; 0 by default", default=None)
    option("--yahtzee N", _number(0, 99_999), "Yahtzee: the points in a used YZ: row", default=None)
    option(
        "--jokers N", _number(1, JOKERS), "Poker Yahtzee: Jokers left; 3 by default", default=None
    )


def _add_simulate_options(parser: argparse.ArgumentParser) -> None:
    _add_game(parser)
    option = partial(_option, parser)
    option("--level LEVEL", partial(read_choice, choices=LEVELS), ", ".join(LEVELS), required=True)
    option("--games N", _number(1, _MOST_GAMES), "how many to play", required=True)
    option("--seed N", _number(0, MAX_SEED), "fixes the dice; random by default")


def _rules(text: str) -> Rules:
    return GAMES[read_choice(text, GAMES)]


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"\s*[0-9]{1,12}\s*", text) or not lowest <= int(text) <= highest:
            raise ValueError(f"{text!r} is not a whole number from {lowest} to {highest}")
        return int(text)

    return read


def _seats(text: str) -> tuple[Seat, ...]:
    if not re.fullmatch(r"\s*[-+]?[0-9]+\s*", text):
        return parse_seats(text.split(","))
    check_seat_count(int(text))
    return tuple(Seat(default_name(seat)) for seat in range(int(text)))


def _path(text: str) -> Path:
    if not text:
        raise ValueError("the path is empty")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own fails on an unknown ~name


def _folder(text: str) -> Path:
    path = _path(text)
    if os.path.isfile(path):  # noqa: PTH113 - Path's own fails on a name that is too long
        raise ValueError(f"{path} is a file, not a folder")
    return path


def _output(text: str) -> Path:
    path = _path(text)
    if os.path.isdir(path):  # noqa: PTH112 - as above
        raise ValueError(f"cannot write {path}: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise ValueError(f"cannot write {path}: there is no folder {path.parent}")
    return path
