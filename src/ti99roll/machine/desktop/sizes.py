"""The window's size: one that fits the screen, and the one that a person chose."""

Size = tuple[int, int]

_TITLE_BAR = 48  # points, at the most
_SHARE_OF_SCREEN = 0.85  # leaves room for the title bar and a task bar
# News of a change of state and of the size that comes with it arrive apart, in either order.
_FRAMES_TO_SETTLE = 30


def fitted(size: Size, screen: Size, density: float = 1) -> Size:
    """The size itself if it fits, or else a smaller one of the same shape.

    The size is in points, the screen is in pixels, and `density` is the pixels to a point.
    """
    width, height = size
    screen_width, screen_height = screen[0] / density, screen[1] / density
    if width <= screen_width and height + _TITLE_BAR <= screen_height:
        return size
    scale = _SHARE_OF_SCREEN * min(screen_width / width, screen_height / height)
    return max(round(width * scale), 1), max(round(height * scale), 1)


class ChosenSize:
    """Tells the sizes that a person dragged the window to from those that it merely took."""

    def __init__(self, size: Size, opened_at: Size) -> None:
        self.size = self._settled = size
        self._last_offer = opened_at
        self._frames_unsettled = 0
        self._frames_deaf = 0

    def offer(self, size: Size) -> None:
        """The window has this size, and is not known to be maximised or full screen."""
        if size != self._last_offer and not self._frames_deaf:
            self.size = self._last_offer = size
            self._frames_unsettled = _FRAMES_TO_SETTLE

    def take_back(self) -> None:
        """The window is maximised, so that is what any size just offered came from."""
        self.size = self._settled

    def expect_other_sizes(self) -> None:
        """The window is on its way to or from full screen."""
        self._settled = self.size
        self._frames_deaf = _FRAMES_TO_SETTLE

    def end_frame(self) -> None:
        self._frames_deaf = max(self._frames_deaf - 1, 0)
        self._frames_unsettled = max(self._frames_unsettled - 1, 0)
        if not self._frames_unsettled:
            self._settled = self.size
