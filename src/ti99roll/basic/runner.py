"""Runs the prompt's program, or a line that is typed, and reports on the screen how that ended."""

from random import Random

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.errors import BasicError, BreakError, Fault
from ti99roll.basic.language.program import Program
from ti99roll.basic.running.addresses import Addresses
from ti99roll.basic.running.compiler import Compiler
from ti99roll.basic.running.interpreter import Interpreter, NextProgramError
from ti99roll.basic.running.open_files import OpenFiles


class Runner:
    """Holds the program that is in memory, and the interpreter that runs it."""

    def __init__(
        self,
        program: Program,
        chosen_dialect: Dialect | None,
        effects: Effects,
        files: OpenFiles,
        seed: int,
    ) -> None:
        """With no chosen dialect, each program gets the one that it needs."""
        self.program, self.chosen_dialect = program, chosen_dialect
        self._effects, self._files = effects, files
        self.seed_source = Random(seed)  # which a bare RANDOMIZE draws on
        self.addresses = Addresses(effects.sprites)
        self.error: str | None = None  # of the last line that was typed
        self.crash: str | None = None  # the error that stopped the program, until the next RUN
        self.has_ended = False
        self._is_in_program = False
        self._lines_at_reset: dict[int, str] = {}
        self.interpreter = self._new_interpreter()
        effects.display.running_line = lambda: self.interpreter.line
        self.reset()

    @property
    def dialect(self) -> Dialect:
        return self._effects.dialect

    def load(self, program: Program) -> None:
        """Put another program in memory."""
        self.program = program
        self.reset()

    def reset(self) -> None:
        """Forget the variables and where to continue from. TRACE and the breakpoints stay."""
        self._effects.display.dialect = self.chosen_dialect or self.program.needed_dialect()
        self._files.cut_off()
        last, new = self.interpreter, self._new_interpreter()
        new.is_tracing, new.breakpoints = last.is_tracing, last.breakpoints
        self.interpreter, self._compiler = new, Compiler(new)
        self._broken_at: int | None = None
        self._forget_changed_lines()

    def _new_interpreter(self) -> Interpreter:
        lines = self.program.lines
        return Interpreter(self._effects, self.seed_source, lines, self._files, self.addresses)

    def _forget_changed_lines(self) -> None:
        """Each cell knows which line drew it, for the report. Wipe that if the line has changed."""
        before, now = self._lines_at_reset, dict(self.program.lines)
        cells, self._lines_at_reset = self._effects.display.lines, now
        cells[:] = [line if before.get(line) == now.get(line) else 0 for line in cells]

    def forget_outcome(self) -> None:
        """Forget how the last typed line ended, since another is about to be obeyed."""
        self.error, self.has_ended, self._is_in_program = None, False, False
        self.interpreter.line = 0

    # Running

    @property
    def can_continue(self) -> bool:
        return self._broken_at is not None

    def run(self, first_line: int | None = None) -> Waits:
        """Run the program with fresh variables, as RUN does."""
        self.reset()
        self._effects.reset_screen(self.dialect.running_backdrop)
        self._effects.keys.begin_program()
        self._effects.printer.used = 0
        self.crash, self._is_in_program = None, True
        yield from self._scan()
        if first_line:
            self.interpreter.flow.go_to(first_line)
        yield from self._run_to_end()

    def resume(self) -> Waits:
        """Go on from the last break, as CONTINUE does."""
        self.interpreter.flow.place = self._broken_at or 0
        self._effects.reset_screen(self.dialect.running_backdrop)
        yield from self._run_to_end()

    def run_typed(self, line: str) -> Waits:
        """Run statements that were typed with no line number."""
        if not self.can_continue:
            self.interpreter.flow.stack.clear()
        self._compiler.add_typed(line)
        try:
            yield from self.interpreter.go()
        except NextProgramError as run:
            yield from self._run_to_end(run.program)
        else:
            self._effects.display.scroll()

    def scan_only(self) -> Fault | None:
        """Make the scan with which RUN begins, and return any fault that it meets."""
        try:
            list(self._compiler.scan(self.program))
        except BasicError as error:
            return error.fault
        return None

    def _scan(self) -> Waits:
        try:
            yield from self._compiler.scan(self.program)
        except BasicError:
            line_at_fault = self.interpreter.line
            self.reset()
            self.interpreter.line = line_at_fault
            raise

    def _run_to_end(self, next_program: Program | None = None) -> Waits:
        """Run to the end, through any programs that RUN one another. The screen stays as it is."""
        self._broken_at = None
        while True:
            if next_program:
                self.interpreter.breakpoints = set()
                self.load(next_program)
                yield from self._scan()
            try:
                yield from self.interpreter.go()
                break
            except NextProgramError as run:
                self._files.close_all()
                next_program = run.program
            except BreakError:
                self._broken_at = self.interpreter.flow.place
                raise
        self._files.close_all()
        self._effects.tell("", self.dialect.done, "")
        self.has_ended = True

    # Reporting

    def report_break(self) -> None:
        line, (message, *after) = self.interpreter.line, self.dialect.breakpoint
        self._effects.tell("")
        self._effects.complain(message.format(line) if line else "* BREAKPOINT")
        self._effects.tell(*after)
        self.has_ended = True

    def report_error(
        self, fault: Fault, blank_row_above: bool = True, dialect: Dialect | None = None
    ) -> None:
        """Show an error as the console does, in the program's dialect unless another is given."""
        interpreter, effects = self.interpreter, self._effects
        message = f"* {(dialect or self.dialect).message(fault)}"
        callers = [
            row
            for call in reversed(interpreter.flow.calls if interpreter.line else [])
            for row in (f"  IN  {call.name}", f"  CALLED FROM  {call.from_line}")
        ]
        if fault in self.dialect.mild_faults:
            effects.warn(fault)
        else:
            if blank_row_above:
                effects.tell("")
            effects.complain(message, interpreter.whereabouts)
        effects.tell(*callers, "")
        self.error = " ".join(" ".join([message, interpreter.whereabouts, *callers]).split())
        if self._is_in_program or interpreter.line:
            self.crash = self.error
