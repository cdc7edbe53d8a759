"""Hands keys, clicks and the joystick to the top screen. The last two work through its hotspots."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing.canvas import Hotspot, spot_under
from ti99roll.dice.screens.drawing.keys import EDITION_KEY, LAPTOP_KEYS
from ti99roll.dice.screens.drawing.parts import MOST_MESSAGE_LINES, message_top
from ti99roll.dice.screens.help import Help
from ti99roll.dice.screens.renderer import Renderer
from ti99roll.dice.screens.stack import TITLE_DEPTH, Host, has_editions
from ti99roll.dice.settings import Settings
from ti99roll.machine.chips.keyboard import Key, Stick

_DOUBLE_CLICK_FRAMES, _DOUBLE_CLICK_DOTS = 27, 8


class Inputs:
    """Decides what each key, click and push of the joystick is meant for, and delivers it."""

    def __init__(self, host: Host, renderer: Renderer) -> None:
        self._host, self._renderer = host, renderer
        self._switches = host.services.hardware.switches
        self._mouse = self._switches.mouse
        self._last_click = (0, 0)
        self._double_click_frames = 0  # for which a second click in that place is ignored

    def tick(self) -> bool:
        """Follow the mouse for one frame, and tell whether the picture must be drawn again."""
        self._double_click_frames = max(self._double_click_frames - 1, 0)
        before, self._mouse = self._mouse, self._switches.mouse
        if self._mouse == before:
            return False
        host, hotspots = self._host, self._renderer.hotspots
        left = spot_under(hotspots, host.mouse) if host.mouse else None
        spot, was_at_rest = spot_under(hotspots, self._mouse), host.mouse is None
        host.mouse, host.uses_joystick = self._mouse, False
        if spot and spot.on_arrival and host.top.follows_mouse and not spot.is_home:
            spot.on_arrival()
            return True
        return spot is not left or was_at_rest

    def press(self, code: int) -> None:
        self._host.uses_joystick, self._host.mouse = False, None
        code = bytes([code]).upper()[0]  # so that no screen need care about ALPHA LOCK
        self._press(LAPTOP_KEYS.get(code, code) if self._host.top.has_laptop_keys else code)

    def type_character(self, character: str) -> None:
        if not self._interrupt(None):
            self._host.top.type_character(character)

    def click(self, column: int, row: int) -> None:
        """Work the hotspot under the mouse's own dot, or else in the middle of this cell."""
        x, y = self._mouse = self._switches.mouse
        if (x // 8, y // 8) != (column, row):
            x, y = column * 8 + 4, row * 8 + 4
        last_x, last_y = self._last_click
        is_near = max(abs(x - last_x), abs(y - last_y)) <= _DOUBLE_CLICK_DOTS
        if self._double_click_frames and is_near and self._switches.may_double_click:
            return
        self._host.uses_joystick = False
        lines = self._host.notices.lines[-MOST_MESSAGE_LINES:]
        # What lies beneath a message cannot be seen, so is not meant.
        if lines and y >= message_top(len(lines)):
            self._host.notices.clear()
            return
        spot = self._activate(partial(spot_under, dot=(x, y)))
        self._last_click = (x, y)
        self._double_click_frames = _DOUBLE_CLICK_FRAMES if spot and not spot.repeats else 0

    def push(self, stick: Stick) -> None:
        host = self._host
        host.uses_joystick, host.mouse = True, None
        if stick is Stick.FIRE:
            self._activate(lambda hotspots: joystick.focused(hotspots, host.focus))
        elif not self._interrupt(None):
            self._move_focus(joystick.STEPS[stick])

    def _press(self, code: int) -> None:
        host, question = self._host, self._host.question
        if code == EDITION_KEY and not host.top.takes_every_key:
            self._change_edition()
        elif question and code in (ord("Y"), question.raised_by):
            host.answer(is_yes=True)
        elif question and code in (ord("N"), Key.BACK):
            host.answer(is_yes=False)
        elif question and question.buttons and code != Key.QUIT:
            host.refuse("Y: {}. N: {}".format(*question.buttons))
        elif not self._interrupt(code):
            self._press_on_screen(code)
            if host.question is question:  # the key was about something else
                host.question = None

    def _press_on_screen(self, code: int) -> None:
        host = self._host
        if code == Key.QUIT:
            if not any(screen.objects_to_quit() for screen in reversed(host.screens)):
                host.close(TITLE_DEPTH)
                host.services.hardware.eject()  # if the game was dropped on another window
        elif code == Key.AID and host.top.help_topic:
            host.open(Help(host))
        else:
            host.top.press(code)

    def _interrupt(self, code: int | None) -> bool:
        """End any animation, and tell whether that has used the input up."""
        self._host.notices.clear_caption()
        is_used_up = not self._host.awaits_answer and self._host.top.interrupt(code)
        self._renderer.redraw()
        self._renderer.catch_up(pace=0)
        return is_used_up

    def _change_edition(self) -> None:
        if not has_editions(self._host.top.rules):
            self._host.refuse("only Roll Five has editions")
            return
        self._host.knobs.turn(Settings.edition)
        self._host.focus = None
        self._host.say(f"roll five: {self._host.settings.edition}")

    def _move_focus(self, step: tuple[int, int]) -> None:
        hotspots, (across, _) = self._renderer.hotspots, step
        if not (start := joystick.focused(hotspots, self._host.focus)):
            return
        if across and start.on_sideways:
            start.on_sideways(across)
        elif spot := joystick.neighbour(hotspots, start, step):
            self._host.focus = spot.area.middle
            if spot.on_arrival:
                spot.on_arrival()

    def _activate(self, choose: Callable[[list[Hotspot]], Hotspot | None]) -> Hotspot | None:
        """Press a hotspot's key or call its action, and return the hotspot."""
        spot = choose(self._renderer.hotspots)
        if spot is None or callable(spot.action):  # ending an animation may change what is there
            if self._interrupt(None):
                return None
            spot = choose(self._renderer.hotspots)
        if spot is None:
            return None
        if callable(spot.action):
            spot.action()
        else:
            self._press(spot.action)
        return spot
