"""Hands keys, clicks and the joystick to the top screen. The last two work through its hotspots."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.rules.variants import GAMES, RollFive
from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing.canvas import Hotspot
from ti99roll.dice.screens.drawing.keys import EDITION_KEY
from ti99roll.dice.screens.host import TITLE_DEPTH, Host
from ti99roll.dice.screens.menus.knobs import knob_reading, turn_knob
from ti99roll.machine.chips.keyboard import Key, Stick

_DOUBLE_CLICK_FRAMES = 27


class Inputs:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._spent_click = (0, 0)  # where a second click would only be half of a double click
        self._spent_frames = 0

    def tick(self) -> None:
        self._spent_frames = max(self._spent_frames - 1, 0)

    def press(self, code: int) -> None:
        self._host.uses_joystick = False
        self._press(bytes([code]).upper()[0])  # so that no screen need care about ALPHA LOCK

    def type_character(self, character: str) -> None:
        if not self._interrupt(None):
            self._host.top.type_character(character)

    def click(self, column: int, row: int) -> None:
        spent_column, spent_row = self._spent_click
        if self._spent_frames and abs(column - spent_column) <= 1 and abs(row - spent_row) <= 1:
            return
        self._host.uses_joystick = False
        if self._host.messages.covers(row):  # what lies beneath cannot be seen, so is not meant
            self._host.messages.clear()
            return
        spot = self._activate(partial(_under, column=column, row=row))
        self._spent_click = (column, row)
        self._spent_frames = _DOUBLE_CLICK_FRAMES if spot and not spot.repeats else 0

    def push(self, stick: Stick) -> None:
        host = self._host
        host.uses_joystick = True
        if stick is Stick.FIRE:
            self._activate(lambda hotspots: joystick.focused(hotspots, host.focus))
        elif not self._interrupt(None):
            self._move_focus(joystick.STEPS[stick])

    def _press(self, code: int) -> None:
        host = self._host
        if code == EDITION_KEY and not host.top.takes_every_key:
            self._change_edition()
            return
        if self._interrupt(code):
            return
        if code == Key.QUIT:
            if not any(screen.objects_to_quit() for screen in reversed(host.screens)):
                host.close(TITLE_DEPTH)
        elif code == Key.AID and host.top.help_topic:
            from ti99roll.dice.screens.help import Help  # kept out of start-up

            host.open(Help(host))
        else:
            host.top.press(code)

    def _interrupt(self, code: int | None) -> bool:
        """End any animation, and tell whether that has used the input up."""
        self._host.messages.clear_caption()
        is_used_up = self._host.top.interrupt(code)
        self._host.easel.redraw()
        self._host.easel.type_cells(pace=0)
        return is_used_up

    def _change_edition(self) -> None:
        services = self._host.services
        if self._host.top.help_topic in GAMES.keys() - {RollFive.id}:
            self._host.refuse("only Roll Five has editions")
            return
        turn_knob(services, "edition", 1)
        self._host.focus = None
        self._host.say(f"roll five: {knob_reading(services, 'edition')}")

    def _move_focus(self, step: tuple[int, int]) -> None:
        host = self._host
        hotspots = host.easel.hotspots
        start = joystick.focused(hotspots, host.focus)
        across, _ = step
        if start and (spot := joystick.neighbour(hotspots, start, step)):
            host.focus = (spot.cells.column, spot.cells.row)
            if spot.on_arrival:
                spot.on_arrival()
        elif across:
            host.top.nudge(across)

    def _activate(self, choose: Callable[[list[Hotspot]], Hotspot | None]) -> Hotspot | None:
        """Work the chosen hotspot. One that is no key is chosen anew once any animation ends."""
        spot = choose(self._host.easel.hotspots)
        if spot is None or callable(spot.action):
            if self._interrupt(None):
                return None
            spot = choose(self._host.easel.hotspots)
        if spot is None:
            return None
        if callable(spot.action):
            spot.action()
        else:
            self._press(spot.action)
        return spot


def _under(hotspots: list[Hotspot], column: int, row: int) -> Hotspot | None:
    return next((spot for spot in reversed(hotspots) if spot.cells.contains(column, row)), None)
