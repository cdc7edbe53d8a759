"""The public face of TI BASIC's statements."""

import inspect
from collections.abc import Callable, Collection
from functools import partial
from numbers import Real

from ti99roll.basic.call import Call
from ti99roll.basic.display import Display
from ti99roll.basic.runner import Runner
from ti99roll.basic.scanner import Scanner
from ti99roll.machine.cartridge import Cartridge, Hardware
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.system.values import check_kind

_SLOWEST, _FASTEST = 0.1, 1000


class Basic(Cartridge):
    """Runs a Python function that is written with TI BASIC's statements.

    At `speed` 1 they come twenty to the second, as on the console. The last screen stays when the
    function returns.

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

    _reads_the_chip = False

    def __init__(self, program: Callable[[Call], object], speed: float = 1) -> None:
        wanted = "a plain function of one argument"
        check_kind("program", program, Callable, wanted)
        if inspect.isgeneratorfunction(program) or inspect.iscoroutinefunction(program):
            raise TypeError(f"program must be {wanted}, with no yield or async")
        check_kind("speed", speed, Real, "a number")
        if not _SLOWEST <= speed <= _FASTEST:
            raise ValueError(f"speed: {speed} is not from {_SLOWEST} to {_FASTEST}")
        self._program, self._speed = program, speed

    def start(self, hardware: Hardware) -> None:
        self._switches = hardware.switches
        self._display, self._scanner = Display(), Scanner(hardware.switches, hardware.is_live)
        self._runner = runner = Runner(hardware.is_live)
        call = Call(self._display, self._scanner, hardware.sound, runner.spend, self._speed)
        runner.start(partial(self._program, call))

    def stop(self) -> None:
        self._runner.stop()

    @property
    def title(self) -> str:
        return str(getattr(self._program, "__name__", "program")).replace("_", " ").title()

    @property
    def busy(self) -> bool:
        """Until it ends, or waits for a key."""
        return not (self._runner.has_ended or self._scanner.is_waiting)

    @property
    def repeating_keys(self) -> Collection[int]:
        return ()

    def step(self) -> None:
        self._runner.step()
        self._scanner.end_frame()

    def draw(self, vdp: Vdp) -> None:
        self._display.show(vdp)

    def press(self, code: int) -> None:
        self._scanner.tap(self._switches.struck)

    def push(self, switch: str) -> None:
        self._scanner.tap(frozenset({switch}))
