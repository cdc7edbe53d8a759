import pytest

from ti99roll import Console, DiceGames


@pytest.fixture
def prompt(data):
    """Opens BASIC from the selection list, in a window of its own, and types."""

    def open_it(typed="", data_dir=data):
        console = Console(DiceGames(data_dir=data_dir))
        console.press("SPACE B")
        console.type(typed)
        return console

    return open_it


@pytest.fixture
def file(tmp_path):
    """Writes bytes to a file whose name tells nothing of its kind."""

    def write(data):
        (tmp_path / "GAME").write_bytes(data)
        return tmp_path / "GAME"

    return write
