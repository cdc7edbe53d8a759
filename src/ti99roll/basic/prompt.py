"""TI BASIC READY: greets a person, and then reads one line after another and has each obeyed."""

import contextlib
from collections.abc import Sequence
from random import Random

from ti99roll.basic.dialect import DIALECTS, TI_BASIC, Dialect
from ti99roll.basic.drive.drive import Drive
from ti99roll.basic.effects.clock import Asking, Clock, Waits
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.errors import BasicError, BreakError
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.watching import WatchedFile
from ti99roll.basic.language.program import Program
from ti99roll.basic.line_entry import LineEntry, listed
from ti99roll.basic.program_store import ProgramStore, checksum_of, in_brief
from ti99roll.basic.prompt_commands import Commands
from ti99roll.basic.reloading import Reloader
from ti99roll.basic.runner import Runner
from ti99roll.basic.running.open_files import OpenFiles
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.input_file import OPENED, Setup
from ti99roll.system.tape import TapeFile

_MOST_BUSY_FRAMES = 10 * 60 * 60  # for which a script waits on a program that asks for nothing
_MOST_SEED = 999_999_999  # of those chosen by chance, so that `--seed` takes each


class Prompt:
    """The conversation with a person, as one generator that the clock steps through."""

    def __init__(
        self,
        program: Program | None = None,
        dialect: Dialect | None = None,
        speed: float = 1,
        seed: int | None = None,
        folder: ProgramFolder | None = None,
        tape: Sequence[TapeFile] = (),
        source: WatchedFile | None = None,
    ) -> None:
        """A program is run at once, and in the window again whenever an editor saves `source`."""
        self._first_program, self._chosen_dialect = program or Program(), dialect
        self._runs_at_once = program is not None
        self._speed, self._tape = speed, tape or self._first_program.tape
        self._seed = Random().randint(0, _MOST_SEED) if seed is None else seed
        self._folder = folder or ProgramFolder(disk=self._first_program.disk)
        self._source = source
        self._is_replay = False

    # Starting and stopping

    def start(self, hardware: PrivateHardware) -> Effects:
        self._hardware, self._clock = hardware, Clock(self._speed)
        self._effects = effects = Effects(hardware, self._clock, TI_BASIC)
        effects.keys.alpha_lock = True
        program, folder = self._first_program, self._folder
        self._files = OpenFiles(Drive(folder, hardware))
        self.runner = Runner(program, self._chosen_dialect, effects, self._files, self._seed)
        self._entry = LineEntry(effects)
        self._store = ProgramStore(hardware, effects, folder, self._tape)
        self._reloader = Reloader(hardware, folder, program, self._source)
        self._commands = Commands(
            effects, self.runner, self._entry, self._store, self._reloader, self._leave
        )
        self._work = self._converse(self._runs_at_once)
        return effects

    def step(self) -> None:
        self._clock.frame_rate = self._hardware.knobs.tuning.standard.frame_rate
        self._clock.run_frame(self._work)

    def stop(self) -> None:
        """Leave the program for the next `start`: as a draft in the folder, or else in memory."""
        self._files.cut_off(is_at_work=self.state == "running")
        self._first_program = self.runner.program
        try:
            if self._folder.close():
                self._first_program = Program()
        except BasicError as error:
            self._hardware.notify(f"What you last typed in BASIC is not saved. {error}")

    def quit(self) -> None:
        """Go back to the cartridge that we came from, or else to a fresh prompt."""
        self._start_afresh(runs_at_once=False)
        self._hardware.eject()

    def _leave(self) -> None:
        self._files.cut_off()
        self._greet()
        self._hardware.eject()

    def _start_afresh(self, runs_at_once: bool) -> None:
        self._work.close()
        self._files.cut_off(is_at_work=self.state == "running")
        self._clock.cancel_wait()
        self._effects.keys.begin_program()
        self._effects.keys.cancel_paste()
        self._effects.sounds.silence()
        self._entry.cancel()
        self._work = self._converse(runs_at_once)

    # The conversation

    def _converse(self, runs_at_once: bool) -> Asking[None]:
        runner = self.runner
        runner.forget_outcome()
        runner.addresses.clear()
        if runs_at_once:
            if notices := runner.program.notices:
                self._hardware.notify(f"{runner.program.name or 'Listing'}: {in_brief(notices)}")
            yield from self._obey("RUN")
        else:
            self._greet()
        while True:
            runner.interpreter.line = 0  # what the prompt writes is no line's doing
            self._effects.reset_screen(Colour.CYAN)
            with contextlib.suppress(BreakError):
                if (line := (yield from self._entry.read(runner.program))).strip():
                    yield from self._obey(line)

    def _greet(self) -> None:
        effects, runner = self._effects, self.runner
        effects.clear()
        if not runner.program.lines:
            draft, unreadable = self._store.take_up_draft(runner.program)
            runner.load(draft)
            for name in unreadable:
                effects.tell(f"{name} cannot be read.", f"OLD {name} says why", "")
        if runner.program.lines:
            effects.tell("LIST shows your last program", "NEW starts afresh", "")
        self._store.tell_what_to_load()
        effects.tell("", runner.dialect.ready, "")

    def _obey(self, line: str) -> Waits:
        self.runner.forget_outcome()
        try:
            yield from self._commands.obey(line)
        except BreakError:
            self.runner.report_break()
        except BasicError as error:
            self._files.cut_off()
            self.runner.report_error(error.fault)
            self._entry.cancel()

    # What the cartridge and the command line ask

    @property
    def title(self) -> str:
        name, dialect = self.runner.program.name, self.runner.dialect.title
        return f"{name}: {dialect}" if name else dialect

    @property
    def busy(self) -> bool:
        keys = self._effects.keys
        return not keys.is_waiting() and self._clock.now - keys.last_tap < _MOST_BUSY_FRAMES

    @property
    def is_reading(self) -> bool:
        """Whether the prompt itself waits for a line, so that no program is running."""
        return self._entry.is_open

    @property
    def ignores_breaks(self) -> bool:
        return self.runner.interpreter.ignores_breaks and not self.is_reading

    @property
    def cells(self) -> list[int]:
        return list(self._effects.display.codes)

    @property
    def error(self) -> str | None:
        """The last line's error. A replay types on blindly after a crash, so there that stays."""
        return (self._is_replay and self.runner.crash) or self.runner.error

    @property
    def state(self) -> str:
        if self.error:
            return "error"
        if self.runner.has_ended:
            return "ended"
        return "waiting" if self._effects.keys.is_waiting() else "running"

    def source_of(self, line: int) -> str:
        """Return a line as LIST shows it after its number, or nothing if LIST would not."""
        program = self.runner.program
        if line not in program.lines or program.is_protected:
            return ""
        return listed(program, line, self.runner.dialect).partition(" ")[2]

    # Recordings

    def setup(self) -> Setup:
        """Return what a recording must hold, for a replay to be the same."""
        return {
            "program": self.runner.program.name or ("the listing" if self._runs_at_once else ""),
            "checksum": checksum_of(self.runner.program),
            "seed": self._seed,
            "speed": self._speed,
            "dialect": self._chosen_dialect.name if self._chosen_dialect else "auto",
        }

    def set_up(self, setup: Setup) -> None:
        """Take on a recording's seed, speed and dialect, before the first frame."""
        runner, self._is_replay = self.runner, True
        self._seed, self._speed = setup["seed"], setup["speed"]
        self._chosen_dialect = runner.chosen_dialect = DIALECTS.get(setup["dialect"])
        runner.seed_source.seed(self._seed)
        self._clock.speed = self._speed
        self._folder.stop_writing()
        runner.load(self._reloader.begin_with(setup[OPENED]) if OPENED in setup else runner.program)

    @property
    def changes(self) -> list[str]:
        """A sentence about each program that a replay has found changed."""
        return self._store.changes

    # An editor beside the window

    def saved_rows(self) -> tuple[str, ...] | None:
        """Return the program if its file has just been saved. A paste is finished first."""
        if self.is_reading and self._effects.keys.has_unread_text:
            return None
        return self._reloader.saved_rows()

    def reload(self, rows: tuple[str, ...]) -> list[str]:
        """Run another version of the file. Return the names under which typed lines are kept."""
        successor = self._reloader.version(rows)
        try:
            kept_as = self._reloader.keep_typing(
                self.runner.program, successor, self.runner.dialect
            )
        except BasicError as error:
            self._hardware.notify(f"The program stays, or your lines would be lost. {error}")
            return []
        self._entry.keep_unfinished()
        self._start_afresh(runs_at_once=True)
        self._effects.keys.forget_keys()
        self._effects.clear()
        self.runner.load(successor)
        return kept_as
