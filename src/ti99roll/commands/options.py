"""Defines the commands and their options, and reads a command line."""

import argparse
import sys
from argparse import BooleanOptionalAction
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NoReturn

from ti99roll.dice.rules.dice import MAX_SEED, ROLLS, parse_dice
from ti99roll.dice.rules.setup import LEVELS, read_players
from ti99roll.dice.rules.variants import GAMES, JOKERS, Rules
from ti99roll.dice.session.dealer import read_seed
from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keymap import read_typed
from ti99roll.machine.knobs import TELEVISION_SETTINGS, TUBE_SETTINGS
from ti99roll.machine.script import parse_steps
from ti99roll.system.folders import read_folder, read_output, read_path
from ti99roll.system.setting import Setting
from ti99roll.system.terminal import escape_controls, unread
from ti99roll.system.values import read_choice, read_number, read_speed

_MOST_GAMES = _MOST_FRAMES = 10_000_000
_MOST_NEEDED = 9_999
_SWITCHES = {
    "--resume": "go on with the last unfinished game",
    "--add-to-menu": "put the game in a Linux desktop's menu",
    "--fullscreen": "fill the screen",
}


class _Parser(argparse.ArgumentParser):
    """A parser whose errors are safe for a terminal, and are kept for an app that has none."""

    def error(self, message: str) -> NoReturn:
        unread.append(escape_controls(message))
        super().error(escape_controls(message))

    def _print_message(self, message: str, file: Any = None) -> None:
        if file is sys.stdout:
            print(message, end="")  # argparse would hide a failure to write
        else:
            super()._print_message(message, file)


class _Version(argparse.Action):
    """Prints the version. Unlike argparse's own action, it looks that up only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from importlib.metadata import version  # slow to import

        print(f"ti99roll {version('ti99roll')}")
        parser.exit()


class _CommandOrFile(argparse._SubParsersAction):  # type: ignore[type-arg]
    """Reads the first word that is no option as a command, or else as a file to open."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        options: argparse.Namespace,
        words: Any,
        flag: str | None = None,
    ) -> None:
        first, *rest = words
        if first in COMMANDS:
            self._refuse_foreign_options(parser, first, options)
            super().__call__(parser, options, words, flag)
        elif options.open or not first:
            parser.error(f"{first!r} cannot be opened: name one file")
        else:
            options.open = read_path(first)
            parser.parse_args(rest, options)

    def _refuse_foreign_options(
        self, parser: argparse.ArgumentParser, name: str, options: argparse.Namespace
    ) -> None:
        """Refuse an option before a command's name, unless that command takes it too."""
        if options.open:
            parser.error(f"a file cannot stand before the command {name}")
        command = self._name_parser_map[name]
        for option, value in vars(options).items():
            is_given = value != parser.get_default(option)
            if is_given and command.get_default(option) != argparse.SUPPRESS:
                command.error(f"unrecognized arguments: --{option.replace('_', '-')}")


def parse_options(words: Sequence[str], takes_file: bool = False) -> argparse.Namespace:
    """Read a command line. With `takes_file`, a file to open may stand in place of a command."""
    return _parser(frozenset(words).intersection(COMMANDS), takes_file).parse_args(words)


@cache
def _parser(named_commands: frozenset[str], takes_file: bool) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="ti99roll",
        description="Roll Five and four more dice games on a TI-99/4A screen."
        " With no command, it opens the window.",
        allow_abbrev=False,
    )
    _add_common_options(parser)
    _add_machine_options(parser)
    _add_switches(parser, "--add-to-menu")
    parser.set_defaults(open=None, disk=None)
    commands = parser.add_subparsers(
        action=_CommandOrFile, dest="command", title="commands", metavar="COMMAND"
    )
    for name, (purpose, add_options) in COMMANDS.items():
        # No defaults here, or they would wipe out an option given before the command's name.
        command = commands.add_parser(
            name,
            help=purpose,
            description=purpose,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        if name in named_commands:  # adding every command's options would slow the launch
            add_options(command)
            _add_common_options(command)
            command.add_argument("--json", action="store_true", default=False, help="print JSON")
    if takes_file:
        commands.choices = None  # type: ignore[assignment]  # so that any word is let through
    return parser


def _add_option(
    parser: argparse.ArgumentParser,
    usage: str,
    read: Callable[[str], object],
    purpose: str,
    **more: Any,
) -> None:
    """Add an option that takes a value. `usage` is its flag and placeholder, as "--seed N"."""
    flag, value = usage.split()
    parser.add_argument(flag, metavar=value, type=_argument_type(read), help=purpose, **more)


def _argument_type(read: Callable[[str], object]) -> Callable[[str], object]:
    """Wrap a reader for argparse, so that the reason for its `ValueError` is shown."""

    def convert(text: str) -> object:
        try:
            return read(text)
        except ValueError as error:  # argparse would hide the reason
            raise argparse.ArgumentTypeError(error) from None

    return convert


def _add_common_options(parser: argparse.ArgumentParser) -> None:
    _add_option(parser, "--data-dir DIR", read_folder, "keep saved games, settings and caches here")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")


def _add_switches(parser: argparse.ArgumentParser, *flags: str) -> None:
    for flag in flags:
        parser.add_argument(flag, action="store_true", help=_SWITCHES[flag])


def _add_mute(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mute", action=BooleanOptionalAction, help="switch the sound off, or on")


def _add_game(parser: argparse.ArgumentParser, required: bool = True) -> None:
    _add_option(parser, "--game ID", _rules, ", ".join(GAMES), required=required)


def _add_machine_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that the game's window and `run` share."""
    option = partial(_add_option, parser)
    _add_game(parser, required=False)
    option("--players N|NAMES", read_players, "1 to 4, or names such as ANN,BOB,cpu:perfect")
    option("--seed N", read_seed, "the game number, or today; random by default")
    option("--dice DICE", parse_dice, 'loaded dice, such as "65512 145" or "6H 5S 5C 1D 2D"')
    option("--load FILE", read_path, "open an exported game at its last move")
    _add_switches(parser, "--resume", "--fullscreen")
    _add_mute(parser)
    _add_settings(parser, ALL_SETTINGS)


def _add_settings(parser: argparse.ArgumentParser, settings: Mapping[str, Setting[Any]]) -> None:
    for name, setting in settings.items():
        if setting.flag and setting.is_switch:
            parser.add_argument(f"--{name}", action=BooleanOptionalAction, help=setting.flag)
        elif setting.flag:
            _add_option(parser, f"--{name} {setting.usage}", setting.read, setting.flag)


def given_settings(options: argparse.Namespace) -> dict[str, Any]:
    """Return the settings that the command line gives, by name."""
    given = {name: getattr(options, name, None) for name in ALL_SETTINGS}
    if given["tube"] is None and any(given[name] for name in TUBE_SETTINGS):
        given["tube"] = True
    return {name: value for name, value in given.items() if value is not None}


def _add_picture_outputs(parser: argparse.ArgumentParser) -> None:
    option = partial(_add_option, parser, default=None)
    option("--frame FILE", read_output, "write an indexed PNG, one pixel a dot")
    option("--png FILE", read_output, "write the picture as the window shows it")


def _add_recording_options(parser: argparse.ArgumentParser) -> None:
    option = partial(_add_option, parser, default=None)
    option("--keys KEYS", parse_steps, 'such as "2 HOLD:UP WAIT:60 RELEASE:UP"', default=())
    _add_picture_outputs(parser)
    option("--gif FILE", read_output, "write the whole run, animated")
    option("--wav FILE", read_output, "write all the sound of the run")
    option("--video FILE", read_output, "write the whole run as an MP4, with its sound")
    option("--report FILE", read_output, "write a page of all that overscan hid in the run")
    option("--dump FILE", read_output, "write the last screen's VRAM and registers")


def _add_run_options(parser: argparse.ArgumentParser) -> None:
    _add_machine_options(parser)
    _add_recording_options(parser)
    _add_option(parser, "--export FILE", read_output, "write the game as JSON", default=None)


def _add_basic_options(parser: argparse.ArgumentParser) -> None:
    purpose = "a listing, program file, disk image, zip or cassette recording"
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        type=_argument_type(read_path),
        default=None,
        help=purpose,
    )
    option = partial(_add_option, parser, default=None)
    _add_program_choices(parser)
    option("--disk DIR", read_folder, "the folder that is DSK1; by default, your programs")
    option("--speed N", read_speed, "0.1 to 1000 times the console's pace")
    purpose = "the seed for a RANDOMIZE that has none; random by default"
    _add_option(parser, "--seed N", _number(0, MAX_SEED), purpose)
    option("--record FILE", read_output, "write all input with its frames, for --replay")
    option("--replay FILE", read_path, "play a recording again, in the window or to any output")
    _add_switches(parser, "--fullscreen")
    _add_mute(parser)
    _add_settings(parser, TELEVISION_SETTINGS)
    option("--type TEXT", _typed, r"typed as the program asks; \n is ENTER", default="")
    _add_recording_options(parser)
    purpose = "with an output: let so many more frames pass at the end"
    option("--frames N", _number(0, _MOST_FRAMES), purpose, default=0)


def _add_program_choices(parser: argparse.ArgumentParser) -> None:
    option = partial(_add_option, parser, default=None)
    read_dialect = partial(read_choice, choices=("basic", "extended"))
    option("--dialect basic|extended", read_dialect, "by default, the one that the program needs")
    option("--program NAME", str, "which of several programs; on a cassette, its number")


def _add_check_options(parser: argparse.ArgumentParser, name: str = "FILE") -> None:
    purpose = "any program that basic opens"
    parser.add_argument("file", metavar=name, type=_argument_type(read_path), help=purpose)
    _add_program_choices(parser)


def _add_convert_options(parser: argparse.ArgumentParser) -> None:
    _add_check_options(parser, "IN")
    purpose = ".bas or .txt a listing, .tfi TIFILES, .dsk a disk image, .wav a cassette"
    parser.add_argument("out", metavar="OUT", type=_argument_type(read_output), help=purpose)


def _typed(text: str) -> str:
    return read_typed(text.replace(r"\n", "\n"))


def _add_show_options(parser: argparse.ArgumentParser) -> None:
    purpose = "a VRAM dump, TI-Artist file, Magellan project, MSX screen, PNG, GIF or BMP"
    parser.add_argument("file", metavar="FILE", type=_argument_type(read_path), help=purpose)
    _add_switches(parser, "--fullscreen")
    _add_settings(parser, TELEVISION_SETTINGS)
    purpose = "the colour behind the picture; the file's own, or else 1, by default"
    _add_option(parser, "--backdrop 0..15", _number(0, max(Colour)), purpose, default=None)
    purpose = "which map of a Magellan project; 1 by default"
    _add_option(parser, "--map N", _number(1, 999_999), purpose, default=1)
    _add_picture_outputs(parser)


def _add_records_options(parser: argparse.ArgumentParser) -> None:
    purpose = "first have the coach review every game that it has not"
    parser.add_argument("--review", action="store_true", default=False, help=purpose)


def _add_advise_options(parser: argparse.ArgumentParser) -> None:
    _add_game(parser)
    option = partial(_add_option, parser)
    option("--open IDS", str, "the open boxes between commas, or all", required=True)
    option("--dice DICE", parse_dice, "the five dice", required=True)
    option("--rolls-left N", _number(0, ROLLS - 1), "0, 1 or 2", required=True)
    option("--top N", _number(0, 999), "the top score so far; 0 by default", default=None)
    option(
        "--yahtzee N", _number(0, 99_999), "the points in a YAHTZEE box that is used", default=None
    )
    option(
        "--jokers N", _number(1, JOKERS), "Poker Yahtzee: Jokers left; 3 by default", default=None
    )
    purpose = "rank by the chance of at least N more points"
    option("--need N", _number(0, _MOST_NEEDED), purpose, default=None)


def _add_simulate_options(parser: argparse.ArgumentParser) -> None:
    _add_game(parser)
    option = partial(_add_option, parser)
    read_level = partial(read_choice, choices=LEVELS)
    option("--level LEVEL", read_level, ", ".join(LEVELS), required=True)
    option("--against LEVEL", read_level, "play two-seat games against this level", default=None)
    option("--games N", _number(1, _MOST_GAMES), "how many to play", required=True)
    option("--seed N", _number(0, MAX_SEED), "fixes the dice; random by default")


def _rules(text: str) -> Rules:
    return GAMES[read_choice(text, GAMES)]


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    """Return a reader of whole numbers within these limits."""
    return partial(read_number, lowest=lowest, highest=highest)


COMMANDS: dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]] = {
    "run": ("run the same machine with no window, sound or waiting", _add_run_options),
    "basic": ("run a TI BASIC program, or open the prompt", _add_basic_options),
    "convert": ("write a program as a listing, file, disk or cassette", _add_convert_options),
    "check": ("tell whether a program will load and run on a real TI", _add_check_options),
    "show": ("put a screen file on the television", _add_show_options),
    "advise": ("rank the moves in a position", _add_advise_options),
    "solve": ("compute a game's table afresh and print the expected score", _add_game),
    "simulate": ("let a computer play and print its statistics", _add_simulate_options),
    "records": ("list finished games, best first", _add_records_options),
}
