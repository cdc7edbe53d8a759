"""CALL INIT, PEEK and LOAD: plain memory, and the few addresses that games use."""

from ti99roll.basic import errors
from ti99roll.basic.effects.sprites import Sprites
from ti99roll.basic.errors import BasicError
from ti99roll.basic.values import Value, whole_argument

_SIZE = 2**16
# Addresses are signed, as programs write them.
_INIT_MARK, _MARK = 8198, b"\xaa\x55"
_SPEECH_STATUS, _SPEECH_IS_THERE = -28_672, 96
_RANDOM_BYTE, _RANDOM_WORD = -31_880, -31_808
_MOVING_SPRITES = -31_878
_SWITCHES, _STOPS_SPRITES = -31_806, 0b1100_0000
_INTERRUPT_HOOK = range(-31_804, -31_802)  # where machine code is named, to be run in every frame
_LINE_TABLE = range(-31_952, -31_948)  # through which a program would read or change its own tokens


class Addresses:
    """The console's 64K of addresses. They outlast a RUN, so programs can hand values on."""

    def __init__(self, sprites: Sprites) -> None:
        self._sprites = sprites
        self.clear()

    def clear(self) -> None:
        self._bytes = bytearray(_SIZE)
        self._is_ready = False
        self._sprites.stop_all(False)

    def init(self) -> None:
        self._is_ready = True
        self._bytes[_INIT_MARK : _INIT_MARK + len(_MARK)] = _MARK

    def randomize(self, seed: int) -> None:
        """Leave the bytes that games PEEK after RANDOMIZE, because RND is slow."""
        rest, self._bytes[_RANDOM_BYTE] = divmod(seed, 100)
        self._bytes[_RANDOM_WORD : _RANDOM_WORD + 2] = (rest % _SIZE).to_bytes(2)

    def peek(self, first: Value, offset: int) -> int:
        return self._read(_address(first, offset))

    def load(self, *values: Value) -> None:
        """Store the bytes that follow an address. After an empty string comes another address."""
        if any(value and isinstance(value, str) for value in values):  # an object file's name
            raise _machine_code()
        if not self._is_ready:
            raise BasicError(errors.SYNTAX)
        first, offset = None, 0
        for value in values:
            if value == "":
                first, offset = None, 0
            elif first is None:
                first = value
            else:
                self._write(_address(first, offset), _word(value) % 256)
                offset += 1

    def _read(self, address: int) -> int:
        if address in _LINE_TABLE:
            raise BasicError(errors.unsupported("CALL PEEK OF THE PROGRAM"))
        if address == _MOVING_SPRITES:
            return self._sprites.last_to_move
        return _SPEECH_IS_THERE if address == _SPEECH_STATUS else self._bytes[address]

    def _write(self, address: int, byte: int) -> None:
        if byte and address in _INTERRUPT_HOOK:
            raise _machine_code()
        if address in _LINE_TABLE:
            raise BasicError(errors.unsupported("CALL LOAD INTO THE PROGRAM"))
        self._bytes[address] = byte
        if address == _MOVING_SPRITES:
            self._sprites.move_only_up_to(byte)
        elif address == _SWITCHES:
            self._sprites.stop_all(bool(byte & _STOPS_SPRITES))


def _word(value: Value) -> int:
    return whole_argument("PEEK or LOAD", "a number", value, (-_SIZE // 2, _SIZE // 2 - 1))


def _address(first: Value, offset: int) -> int:
    return (_word(first) + offset + _SIZE // 2) % _SIZE - _SIZE // 2


def _machine_code() -> BasicError:
    return BasicError(errors.unsupported("CALL LOAD OF MACHINE CODE"))
