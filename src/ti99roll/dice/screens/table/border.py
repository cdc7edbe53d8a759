"""The border takes the colour of whoever is to play, but never so quickly that it flashes."""

_LEAST_FRAMES = 24


class Border:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self._frames_lit = _LEAST_FRAMES

    def follow(self, seat: int) -> bool:
        """Let one frame pass, and tell whether the colour changed."""
        self._frames_lit += 1
        if seat == self.seat or self._frames_lit < _LEAST_FRAMES:
            return False
        self.seat, self._frames_lit = seat, 0
        return True
