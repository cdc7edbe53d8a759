"""`Basic`, the cartridge that runs a listing, the prompt or a Python function."""

import inspect
import os
from collections.abc import Callable, Collection, Mapping
from numbers import Real
from pathlib import Path

from ti99roll.basic.call import Call
from ti99roll.basic.dialect import DIALECTS
from ti99roll.basic.effects.effects import PLAIN_SIGNS
from ti99roll.basic.effects.keys import joystick_switch
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.listing import read_listing
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.files.watching import WatchedFile
from ti99roll.basic.function import PythonProgram
from ti99roll.basic.language.program import Program
from ti99roll.basic.pc_controls import KEY_MEANINGS, PcControls
from ti99roll.basic.prompt import Prompt
from ti99roll.machine.cartridge import BuiltInCartridge, PrivateHardware
from ti99roll.machine.chips.font import screen_text
from ti99roll.machine.chips.keyboard import Key, Stick
from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.input_file import MOST_SEED, Setup
from ti99roll.system.folders import read_folder
from ti99roll.system.values import check_kind, read_argument, read_choice, read_number, read_speed

_SIGNS = {pattern: sign for sign, pattern in PLAIN_SIGNS.items()}
_REPEATING_KEYS = frozenset({Key.LEFT, Key.RIGHT, Key.DEL, *range(Key.SPACE, ord("~") + 1)})


class Basic(BuiltInCartridge):
    """Runs a listing, from `load` or `parse`, or a Python function that calls BASIC's statements.

    At `speed` 1 a function's statements come twenty to the second, as on the console. Its last
    screen stays when it returns.

    A function differs from a listing in a few ways. It cannot be broken into, paused or hurried, so
    CLEAR and QUIT are keys like any other. Its statements go by the frame, and are slower on PAL. A
    pad's button is ENTER when it reads the whole keyboard. A key still counts as new after it has
    read a joystick or waited for a sound.

    >>> from ti99roll import Basic, Console
    >>> def program(call):
    ...     call.print("PRESS A KEY")
    ...     status = 0
    ...     while status == 0:
    ...         code, status = call.key(3)
    ...     call.hchar(1, 1, code, 5)
    >>> console = Console(Basic(program))
    >>> console.press("A")
    >>> console.text()[0].strip(), console.text()[22].strip()
    ('AAAAA', 'PRESS A KEY')
    """

    is_basic = True
    _controls: PcControls | None = None  # which a Python function lacks

    def __init__(self, program: Callable[[Call], object] | Prompt, speed: float = 1) -> None:
        self._program: PythonProgram | Prompt
        if isinstance(program, Prompt):  # which is not public
            self._program = program
            return
        wanted = "a plain function of one argument"
        check_kind(
            "program", program, Callable, f"{wanted}; for a listing, use Basic.parse or load"
        )
        if inspect.isgeneratorfunction(program) or inspect.iscoroutinefunction(program):
            raise TypeError(f"program must be {wanted}, with no yield or async")
        self._program = PythonProgram(program, _read_speed(speed))

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        dialect: str | None = None,
        program: str | None = None,
        speed: float = 1,
        seed: int | None = 0,
        disk: str | os.PathLike[str] | None = None,
    ) -> "Basic":
        """Load any file that `ti99roll basic` opens. The arguments are that command's options.

        A file that holds no program raises `ValueError`. Without `disk`, DSK1 is in memory.

        >>> from pathlib import Path
        >>> from ti99roll import Basic, Console
        >>> _ = Path("SUM.BAS").write_text("10 PRINT 2+3")
        >>> console = Console(Basic.load("SUM.BAS"))
        >>> console.step(60)
        >>> console.text()[19].strip()
        '5'
        """
        check_kind("path", path, str | os.PathLike, "the name of a file")
        check_kind("program", program, str | None, "the name of a program on a disk image")
        source = WatchedFile(Path(path), program)
        return cls(_prompt(open_program(Path(path), program), dialect, speed, seed, disk, source))

    @classmethod
    def parse(
        cls,
        text: str,
        dialect: str | None = None,
        speed: float = 1,
        seed: int | None = 0,
        disk: str | os.PathLike[str] | None = None,
    ) -> "Basic":
        """Read a program from the text of its listing. The other arguments are as for `load`.

        >>> from ti99roll import Basic, Console
        >>> console = Console(Basic.parse('10 INPUT "NAME? ":N$'))
        >>> console.type("ANN")
        >>> console.text()[23].strip()
        'NAME? ANN'
        """
        check_kind("text", text, str, "a listing")
        return cls(_prompt(read_argument("text", read_listing, text), dialect, speed, seed, disk))

    def start_with(self, hardware: PrivateHardware) -> None:
        self._switches = hardware.switches
        self._effects = self._program.start(hardware)
        if isinstance(self._program, Prompt):
            self._controls = PcControls(self._program, self._effects, hardware)

    def stop(self) -> None:
        self._program.stop()

    @property
    def title(self) -> str:
        return f"{self._program.title} (paused)" if self._is_paused else self._program.title

    @property
    def _is_paused(self) -> bool:
        return bool(self._controls and self._controls.is_paused)

    @property
    def busy(self) -> bool:
        """A program is busy until it ends or waits for a key."""
        return self._program.busy and not self._is_paused

    @property
    def state(self) -> str:
        return self._program.state

    @property
    def error(self) -> str | None:
        return self._program.error

    def setup(self) -> Setup:
        return self._program.setup()

    def set_up(self, setup: Setup) -> None:
        self._program.set_up(setup)

    @property
    def takes_text(self) -> bool:
        return self._effects.editor.is_open

    @property
    def repeating_keys(self) -> Collection[int]:
        return _REPEATING_KEYS if self.takes_text else ()

    @property
    def takes_signs(self) -> bool:
        return True

    @property
    def key_meanings(self) -> Mapping[PcKey, PcKey]:
        return KEY_MEANINGS if self._controls else {}

    @property
    def has_alpha_lock(self) -> bool:
        return self._controls is not None

    @property
    def caption(self) -> tuple[str, ...]:
        return self._controls.caption if self._controls else ()

    def step(self) -> None:
        if self._controls:
            self._controls.step()
        else:
            self._program.step()
            self._effects.keys.end_frame()

    def draw(self, vdp: Vdp) -> None:
        self._effects.show(vdp)

    @property
    def cell_lines(self) -> list[int]:
        return self._effects.display.lines

    def source_of(self, line: int) -> str:
        return self._program.source_of(line) if isinstance(self._program, Prompt) else ""

    def read_screen(self, vdp: Vdp) -> list[str]:
        """Read the screen as text, with what the cursor blinks over."""
        if self._effects.editor.cursor is not None:
            self._effects.show(vdp := Vdp(), has_cursor=False)
        return screen_text(vdp, {**_SIGNS, **self.characters})

    def press(self, code: int) -> None:
        if self._controls:
            self._controls.press(code)
        else:
            self._effects.keys.tap(self._switches.struck)

    def press_spare(self, name: str) -> None:
        if self._controls:
            self._controls.press_spare(name)

    def push(self, switch: str) -> None:
        number, keys = self._switches.pushed_stick, self._effects.keys
        if switch == Stick.FIRE:
            keys.tap(frozenset({joystick_switch(number, Stick.FIRE)}))
        else:
            keys.steer(number, Stick(switch))

    def saved_rows(self) -> tuple[str, ...] | None:
        return self._program.saved_rows() if isinstance(self._program, Prompt) else None

    def reload(self, rows: tuple[str, ...]) -> None:
        if self._controls:
            self._controls.reload(rows)

    def paste(self, text: str) -> None:
        self._effects.keys.paste(text)


def bare_prompt(folder: Path | None) -> Basic:
    """A cartridge that opens at the prompt, with OLD and SAVE in this folder."""
    return Basic(Prompt(folder=ProgramFolder(folder)))


def _prompt(
    program: Program,
    dialect: object,
    speed: object,
    seed: object,
    disk: str | os.PathLike[str] | None,
    source: WatchedFile | None = None,
) -> Prompt:
    """Check the arguments of `load` or `parse`, and make the prompt that they ask for."""
    check_kind("disk", disk, str | os.PathLike | None, "the name of a folder")
    folder = None if disk is None else read_argument("disk", read_folder, os.fspath(disk))
    chosen = number = None
    if dialect is not None:
        chosen = DIALECTS[read_argument("dialect", read_choice, dialect, DIALECTS)]
    if seed is not None:
        number = read_argument("seed", read_number, seed, 0, MOST_SEED)
    programs = ProgramFolder(folder, disk=program.disk)
    return Prompt(program, chosen, _read_speed(speed), number, programs, source=source)


def _read_speed(speed: object) -> float:
    check_kind("speed", speed, Real, "a number")
    return read_argument("speed", read_speed, speed)
