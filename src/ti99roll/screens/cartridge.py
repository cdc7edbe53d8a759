"""The cartridge's edge connector: key codes, clicks and frames go in, and VRAM is written."""

from collections.abc import Callable

from ti99roll.console.keyboard import Key, Stick
from ti99roll.console.vdp import Vdp
from ti99roll.rules.records import SavedGame
from ti99roll.screens import joystick
from ti99roll.screens.drawing.canvas import Canvas, Hotspot
from ti99roll.screens.drawing.parts import draw_messages
from ti99roll.screens.drawing.vram import show
from ti99roll.screens.help import Help
from ti99roll.screens.menus.title import Title
from ti99roll.screens.screen import TITLE_DEPTH, Host
from ti99roll.screens.services import Services

_DOUBLE_CLICK_FRAMES = 27


class Cartridge:
    def __init__(self, services: Services) -> None:
        self.host = Host(services)
        self.host.open(Title(self.host))
        self._canvas: Canvas | None = None  # None once it is out of date
        self._shown: Canvas | None = None
        self._shows_focus = False
        self._spent_click = (0, 0)  # where a second click would only be half of a double click
        self._spent_frames = 0

    def skip_menus(self, saved: SavedGame, replay: bool = False) -> None:
        from ti99roll.screens.menus.selection import go_to_game  # see Title.press

        self.host.sound = None
        go_to_game(self.host, saved, replay)
        self._canvas = None

    def say(self, words: str) -> None:
        self.host.say(words)
        self._canvas = None

    def notify(self, words: str) -> None:
        self.host.notify(words)
        self._canvas = None

    def clear_messages(self) -> None:
        self.host.caption = self.host.notice = None
        self._canvas = None

    def press(self, code: int) -> None:
        self._shows_focus = False
        self._press(code)

    def _press(self, code: int) -> None:
        if self._interrupt(code):
            return
        host = self.host
        if code == Key.QUIT:
            self._quit()
        elif code == Key.AID and host.top.help_topic:
            host.open(Help(host, self.canvas().backdrop))
        else:
            host.top.press(code)
        self._canvas = None

    def _interrupt(self, code: int | None) -> bool:
        self._canvas = None
        self.host.caption = None
        return self.host.top.interrupt(code)

    def _quit(self) -> None:
        if not any(screen.objects_to_quit() for screen in reversed(self.host.screens)):
            self.host.close(TITLE_DEPTH)

    def click(self, column: int, row: int) -> None:
        spent_column, spent_row = self._spent_click
        if self._spent_frames and abs(column - spent_column) <= 1 and abs(row - spent_row) <= 1:
            return
        self._shows_focus = False
        spot = self._activate(lambda spots: _under(spots, column, row))
        self._spent_click = (column, row)
        self._spent_frames = _DOUBLE_CLICK_FRAMES if spot and not spot.repeats else 0

    def push_stick(self, stick: Stick) -> None:
        self._shows_focus = True
        host = self.host
        if stick is Stick.FIRE:
            self._activate(lambda spots: joystick.focused(spots, host.focus))
            return
        if self._interrupt(None):
            return
        hotspots = self.canvas().hotspots
        start = joystick.focused(hotspots, host.focus)
        if start and (spot := joystick.neighbour(hotspots, start.cells, stick.value)):
            host.focus = (spot.cells.column, spot.cells.row)
            if spot.on_arrival:
                spot.on_arrival()
        elif stick in (Stick.LEFT, Stick.RIGHT):
            host.top.nudge(stick.value[0])
        self._canvas = None

    def _activate(self, choose: Callable[[list[Hotspot]], Hotspot | None]) -> Hotspot | None:
        """Work the chosen hotspot, which like a key first ends any animation."""
        spot = choose(self.canvas().hotspots)
        if not (spot and isinstance(spot.action, int)):
            if self._interrupt(None):
                return None
            spot = choose(self.canvas().hotspots)
        if spot and isinstance(spot.action, int):
            self._press(spot.action)
        elif spot and callable(spot.action):
            spot.action()
        self._canvas = None
        return spot

    def tick(self) -> None:
        host = self.host
        self._spent_frames = max(self._spent_frames - 1, 0)
        messages = (host.notice, host.caption)
        host.notice, host.caption = (message and message.aged() for message in messages)
        has_expired = any(message and not message.frames for message in messages)
        if host.top.tick() or has_expired:
            self._canvas = None

    def canvas(self) -> Canvas:
        if self._canvas is None:
            canvas, host = Canvas(), self.host
            host.top.draw(canvas)
            messages = filter(None, (host.notice, host.caption))
            draw_messages(canvas, [(line, ink) for lines, ink, _ in messages for line in lines])
            spot = joystick.focused(canvas.hotspots, host.focus) if self._shows_focus else None
            if spot and not isinstance(host.top, Title):
                joystick.draw_focus(canvas, spot.cells)
            self._canvas = canvas
        return self._canvas

    def refresh(self, vdp: Vdp) -> bool:
        """Bring VRAM up to date, and tell whether anything had to be written."""
        if self.canvas() is self._shown:
            return False
        self._shown = self.canvas()
        show(self._shown, vdp)
        return True


def _under(hotspots: list[Hotspot], column: int, row: int) -> Hotspot | None:
    return next((spot for spot in reversed(hotspots) if spot.cells.contains(column, row)), None)
