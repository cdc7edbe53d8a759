"""The dice games as the console sees them: keys and frames go in, and VRAM is written."""

import importlib
from collections.abc import Collection, Mapping
from typing import Any

from ti99roll.dice.rules.dice import Hand
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.display import Display
from ti99roll.dice.screens.drawing.font import read_screen
from ti99roll.dice.screens.inputs import Inputs
from ti99roll.dice.screens.menus.title import Title
from ti99roll.dice.screens.services import Services
from ti99roll.dice.screens.stack import TITLE_DEPTH, Host
from ti99roll.dice.session.coaches import Coaches
from ti99roll.dice.session.dealer import Dealer
from ti99roll.dice.storage.records import SavedGame
from ti99roll.dice.storage.stores import Stores
from ti99roll.machine.cartridge import Cartridge, Hardware
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.jobs import Job, Progress
from ti99roll.system.folders import with_home_as_tilde
from ti99roll.system.setting import adjust

_FRAMES_BETWEEN_RETRIES = 60  # of whatever could not be saved
# These are kept out of start-up. In a window they load behind the title, so that no key waits.
_LOADED_LATER = (
    "ti99roll.dice.screens.menus.selection",
    "ti99roll.dice.screens.help.pages",
    "ti99roll.dice.screens.editions.basic.edition",
    "ti99roll.dice.screens.editions.cartridge.table",
    "tomlkit",
)


class DiceCartridge(Cartridge):
    _reads_the_chip = False

    def __init__(
        self,
        stores: Stores,
        settings: Mapping[str, Any],
        seed: int | None,
        loaded: Hand,
        first_game: SavedGame | Rules | None,
        replay: bool = False,
    ) -> None:
        """The settings hold for this run. A first game, old or new, opens instead of the menus.

        With `replay`, its moves are acted out.
        """
        adjust(stores.preferences.settings, settings)
        self._stores, self._dealer = stores, Dealer(seed, loaded)
        if isinstance(first_game, Rules):
            first_game = self._dealer.deal(first_game, settings.get("players"))
        self._first_game, self._replay = first_game, replay
        self._basic: Cartridge | None = None

    def start(self, hardware: Hardware) -> None:
        stores = self._stores
        if hardware.is_live:
            stores.never_hold_up_a_frame()
        coaches = Coaches(stores.folders.cache, hardware.launch)
        self._host = Host(
            Services(
                hardware,
                stores.library,
                stores.records,
                stores.preferences,
                self._dealer,
                coaches,
                self._open_basic,
            )
        )
        self._display = Display(self._host)
        self._inputs = Inputs(self._host, self._display)
        self._frames = 0
        self._host.open(Title(self._host))
        if self._first_game:
            from ti99roll.dice.screens.menus.selection import go_to_game  # see _LOADED_LATER

            hardware.sound.play(())  # the title was never seen, so its tune is not heard
            go_to_game(self._host, self._first_game, self._replay)
        self._after_change()

    def _open_match(self, match: Match) -> None:
        """One that is dropped on the window. The game in play is saved already."""
        from ti99roll.dice.screens.menus.selection import go_to_game  # see _LOADED_LATER

        self._host.close(TITLE_DEPTH)
        self._host.play(())
        go_to_game(self._host, self._stores.library.adopt(match), replay=False)
        self._after_change()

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
        return self._host.top.busy or self._display.is_behind

    @property
    def repeating_keys(self) -> Collection[int]:
        capitals = bytes(self._host.top.repeating_keys)
        return capitals + capitals.lower()

    @property
    def takes_text(self) -> bool:
        return self._host.top.takes_text

    def _read_screen(self, vdp: Vdp) -> list[str]:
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
        if not words:
            self._host.messages.clear()
        elif must_be_read:
            self._host.messages.show_notice(with_home_as_tilde(words))
        else:
            self._host.say(words)
        self._after_change()

    def step(self) -> None:
        hardware = self._host.services.hardware
        self._frames += 1
        if self._frames == 1 and hardware.is_live:
            hardware.launch(Job("Loading", _load_the_rest))
        if self._frames % _FRAMES_BETWEEN_RETRIES == 0:
            self._stores.save_pending()
        has_pointed = self._inputs.tick()
        has_lost_message = self._host.messages.tick()
        has_moved_on = not self._display.is_behind and self._host.top.tick()
        if has_moved_on or has_pointed or has_lost_message or self._stores.has_news:
            self._after_change()
        self._display.catch_up(self._stores.preferences.settings.pace)

    def draw(self, vdp: Vdp) -> None:
        self._display.show(vdp)

    def _after_change(self) -> None:
        for news in self._stores.take_news():
            self._host.messages.show_notice(with_home_as_tilde(news))
        self._display.redraw()


def host_of(cartridge: DiceCartridge) -> Host:
    """For the command that made the cartridge, which reports on it."""
    return cartridge._host


def _load_the_rest(progress: Progress) -> None:
    for module in _LOADED_LATER:
        importlib.import_module(module)
