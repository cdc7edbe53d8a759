"""The dice games as the console sees them: keys and frames go in, and VRAM is written."""

import importlib
from collections.abc import Collection, Mapping
from typing import Any

from ti99roll.dice.rules.dice import Hand
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.font import read_screen
from ti99roll.dice.screens.inputs import Inputs
from ti99roll.dice.screens.menus.title import Title
from ti99roll.dice.screens.renderer import Renderer
from ti99roll.dice.screens.stack import LIST_DEPTH, TITLE_DEPTH, Host, Services
from ti99roll.dice.session.coaches import Coaches
from ti99roll.dice.session.dealer import Dealer
from ti99roll.dice.settings import Settings
from ti99roll.dice.storage.records import SavedGame
from ti99roll.dice.storage.stores import Stores
from ti99roll.machine.cartridge import BuiltInCartridge, Cartridge, PrivateHardware
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.jobs import Job, Progress
from ti99roll.system.setting import adjust

_FRAMES_BETWEEN_RETRIES = 60  # of whatever could not be saved
# These are kept out of start-up. In a window they load behind the title, so that no key waits.
_LOADED_LATER = (
    "ti99roll.dice.screens.menus.selection",
    "ti99roll.dice.screens.drawing.cells",
    "ti99roll.dice.screens.table.demonstration",
    "filelock",
    "tomlkit",
)


class DiceCartridge(BuiltInCartridge):
    """Starts the screens, and hands them the console's keys and frames."""

    draws_notices = True

    def __init__(
        self,
        stores: Stores,
        settings: Mapping[str, Any],
        seed: int | None,
        loaded: Hand,
        first_game: SavedGame | Rules | None,
        replay: bool = False,
    ) -> None:
        """`settings` hold for this run only. A `first_game` opens in place of the menus.

        With `replay`, the moves that it already has are acted out.
        """
        self._settings = Settings()
        adjust(self._settings, {**stores.settings_file.stored, **settings})
        self._stores, self._dealer = stores, Dealer(seed, loaded)
        if isinstance(first_game, Rules):
            first_game = self._dealer.deal(first_game, settings.get("players"))
        self._first_game, self._replay = first_game, replay
        self._basic: Cartridge | None = None

    def start_with(self, hardware: PrivateHardware) -> None:
        stores, self._notices = self._stores, hardware.notices
        remember = self._remember_soon if hardware.is_live else stores.settings_file.remember
        hardware.knobs.attach(self._settings, remember)
        if hardware.is_live:
            stores.never_hold_up_a_frame()
        coaches = Coaches(stores.folders.cache, hardware.launch)
        self._host = Host(
            Services(
                hardware,
                stores.library,
                stores.records,
                stores.feats,
                self._settings,
                self._dealer,
                coaches,
                self._open_basic,
                self._open_today,
            )
        )
        self._renderer = Renderer(self._host)
        self._inputs = Inputs(self._host, self._renderer)
        self._frames, self._next_save = 0, _FRAMES_BETWEEN_RETRIES
        self._host.open(Title(self._host))
        if self._first_game:
            self._go_to_game(self._first_game, self._replay)
        self._after_change()

    def _remember_soon(self, name: str, value: object) -> None:
        """Save a setting in the next frame, since this one may have a whole game to open."""
        self._stores.settings_file.note(name, value)
        self._next_save = self._frames + 2

    def open_match(self, match: Match) -> None:
        """Open a game that was dropped on the window. The one in play is saved already."""
        self._go_to_game(self._stores.library.adopt(match), replay=False)
        self._after_change()

    def _go_to_game(self, saved: SavedGame, replay: bool) -> None:
        """Open a game as if it had been chosen from the list, to which it then goes back."""
        from ti99roll.dice.screens.menus.selection import SelectionList  # see _LOADED_LATER
        from ti99roll.dice.screens.table.table import open_table

        self._host.play(())  # the title is passed by, so its tune is cut off
        self._host.open(SelectionList(self._host), TITLE_DEPTH)
        open_table(self._host, saved, replay)

    def _open_today(self) -> None:
        from ti99roll.dice.screens.menus.today import Today  # see _LOADED_LATER

        self._host.open(Today(self._host), LIST_DEPTH)

    def _open_basic(self) -> None:
        from ti99roll.basic.cartridge import bare_prompt  # kept out of start-up

        stores = self._stores
        self._basic = self._basic or bare_prompt(
            stores.folders.programs if stores.on_disk else None
        )
        self._host.close(TITLE_DEPTH)  # to which QUIT comes back
        self._host.services.hardware.insert(self._basic)

    def stop(self) -> None:
        self._stores.close()

    @property
    def title(self) -> str:
        return "Roll Five"

    @property
    def busy(self) -> bool:
        return self._renderer.is_behind or (self._host.top.busy and not self._host.awaits_answer)

    @property
    def is_at_rest(self) -> bool:
        is_animated = self._host.top.animation.is_running  # the demonstration is, yet is not busy
        return not (self.busy or is_animated or self._host.errands)

    @property
    def repeating_keys(self) -> Collection[int]:
        capitals = b"" if self._host.awaits_answer else bytes(self._host.top.repeating_keys)
        return capitals + capitals.lower()

    @property
    def takes_text(self) -> bool:
        return self._host.top.takes_text

    def read_screen(self, vdp: Vdp) -> list[str]:
        return read_screen(vdp)

    def press(self, code: int) -> None:
        self._inputs.press(code)
        self._after_change()

    def type_character(self, character: str) -> None:
        self._inputs.type_character(character)
        self._after_change()

    def click(self, column: int, row: int) -> None:
        self._inputs.click(column, row)
        self._after_change()

    def push(self, switch: str) -> None:
        self._inputs.push(Stick(switch))
        self._after_change()

    def announce(self, words: str, must_be_read: bool = False) -> None:
        """The words are among the machine's notices, which the renderer draws."""
        self._after_change()

    def step(self) -> None:
        hardware = self._host.services.hardware
        self._frames += 1
        if self._frames == 1 and hardware.is_live:
            hardware.launch(Job("Loading", _load_the_rest))
        if self._frames == self._next_save:
            self._next_save += _FRAMES_BETWEEN_RETRIES
            self._stores.save_pending()
        has_pointed = self._inputs.tick()
        has_lost_message = self._notices.lines != self._shown_notices
        stands_still = self._renderer.is_behind or self._host.awaits_answer
        has_moved_on = not stands_still and self._host.top.tick()
        has_moved_on |= self._host.run_errands()
        if has_moved_on or has_pointed or has_lost_message or self._stores.has_news:
            self._after_change()
        self._renderer.catch_up(self._settings.pace)

    def draw(self, vdp: Vdp) -> None:
        self._renderer.show(vdp)

    def _after_change(self) -> None:
        self._host.run_errands()
        for news in self._stores.take_news():
            self._notices.show_notice(news)
        self._shown_notices = self._notices.lines
        self._renderer.redraw()


def host_of(cartridge: DiceCartridge) -> Host:
    """Return a cartridge's stack of screens, for a command that reports on it."""
    return cartridge._host


def _load_the_rest(progress: Progress) -> None:
    for module in _LOADED_LATER:
        importlib.import_module(module)
