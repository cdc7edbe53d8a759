"""The TMS9918A video chip: 16 KiB of VRAM, eight registers and four ports.

`registers` has the register map. Not modelled: timing within a frame, the interrupt line, 4 KiB
addressing, external video and the ghost sprites of Graphics II.
"""

import copy
import operator
from collections.abc import Callable

import numpy as np

from ti99roll.machine.chips.drawing import (
    EdgeSprite,
    SpriteReport,
    cell_patterns,
    draw_plane,
    draw_sprites,
    find_edge_sprites,
)
from ti99roll.machine.chips.registers import (
    DISPLAY_ON,
    HEIGHT,
    VRAM_SIZE,
    WIDTH,
    Bytes,
    Registers,
)

_FRAME_FLAG, _FIFTH_FLAG, COLLISION, _FIFTH_NUMBER = 0x80, 0x40, 0x20, 0x1F
_TO_REGISTER, _FOR_WRITING = 0x80, 0x40


class Vdp:
    """One chip, with VRAM and registers all zero, and so blanked.

    >>> from ti99roll import Vdp
    >>> vdp = Vdp()
    >>> vdp.write_register(7, 0x17)
    >>> frame = vdp.render()
    >>> frame.shape, int(frame[0, 0])
    ((192, 256), 7)
    """

    def __init__(self) -> None:
        self._vram = np.zeros(VRAM_SIZE, np.uint8)
        self._registers = Registers(8)
        self._status = 0
        self._address = 0
        self._read_ahead = 0
        self._awaits_second_byte = False

    @property
    def registers(self) -> bytes:
        """The eight registers as they were written, which the real chip cannot tell.

        >>> vdp = Vdp()
        >>> vdp.write_register(1, 0xE0)
        >>> vdp.registers.hex(" ")
        '00 e0 00 00 00 00 00 00'
        """
        return bytes(self._registers)

    def read_vram(self, address: int, count: int) -> bytes:
        """Copy bytes out of VRAM, leaving the ports as they are. They must lie below 0x4000.

        >>> vdp = Vdp()
        >>> vdp.write_vram(0x1800, b"ROLL FIVE")
        >>> vdp.read_vram(0x1805, 4)
        b'FIVE'
        """
        start = _checked("VRAM address", address, VRAM_SIZE - 1)
        end = start + _checked("count of bytes", count, VRAM_SIZE)
        if end > VRAM_SIZE:
            raise _overrun(start, count)
        return self._vram[start:end].tobytes()

    def write_register(self, number: int, value: int) -> None:
        """Set a register, leaving the ports as they are."""
        self._registers[_checked("register number", number, 7)] = _checked("byte", value, 0xFF)

    def write_vram(self, address: int, data: bytes) -> None:
        """Copy bytes into VRAM, leaving the ports as they are. They must fit below 0x4000."""
        start = _checked("VRAM address", address, VRAM_SIZE - 1)
        block = _checked_bytes(data)
        if start + len(block) > VRAM_SIZE:
            raise _overrun(start, len(block))
        self._vram.data[start : start + len(block)] = block

    def write_control(self, byte: int) -> None:
        """The control port: an address's low byte or a register's value, then a command."""
        byte = _checked("byte", byte, 0xFF)
        self._awaits_second_byte = not self._awaits_second_byte
        if self._awaits_second_byte:
            self._address = self._address & 0x3F00 | byte
            return
        low = self._address & 0xFF
        self._address = (byte & 0x3F) << 8 | low
        if byte & _TO_REGISTER:
            self._registers[byte & 7] = low
        elif not byte & _FOR_WRITING:
            self.read_data()

    def write_data(self, byte: int) -> None:
        """The data port: store a byte and step the address."""
        self._vram[self._address] = _checked("byte", byte, 0xFF)
        self.read_data()

    def read_data(self) -> int:
        """The data port: return the byte read ahead, fetch the next and step the address."""
        byte, self._read_ahead = self._read_ahead, int(self._vram[self._address])
        self._address = (self._address + 1) % VRAM_SIZE
        self._awaits_second_byte = False
        return byte

    def read_status(self) -> int:
        """The status port: return the frame, fifth-sprite and collision flags, and clear them."""
        status, self._status = self._status, self._status & _FIFTH_NUMBER
        self._awaits_second_byte = False
        return status

    def render(self) -> Bytes:
        """Draw one frame: a new 192 x 256 array of colour indices, transparency resolved."""
        frame = plane_of(self)
        if self._registers.shows_sprites:
            self._raise_flags(draw_sprites(frame, self._vram, self._registers))
        self._status |= _FRAME_FLAG
        return frame

    def _raise_flags(self, report: SpriteReport) -> None:
        if report.fifth is not None and not self._status & (_FRAME_FLAG | _FIFTH_FLAG):
            self._status = self._status & COLLISION | _FIFTH_FLAG | report.fifth
        if report.collided:
            self._status |= COLLISION


class ClockedVdp(Vdp):
    """The chip in a running console, where frames pass whether or not anybody looks at them.

    It draws a frame only when the status flags are read, and it counts `writes`, so that its owner
    can tell that the picture is unchanged. A frame in which nothing happens then costs nothing.
    """

    def __init__(self, draw: Callable[[Vdp], None]) -> None:
        """`draw` is called before a frame is drawn, to bring VRAM up to date."""
        super().__init__()
        self.writes = 0
        self._draw, self._has_unread_frame = draw, False

    def write_register(self, number: int, value: int) -> None:
        self.writes += 1
        super().write_register(number, value)

    def write_vram(self, address: int, data: bytes) -> None:
        self.writes += 1
        super().write_vram(address, data)

    def write_control(self, byte: int) -> None:
        self.writes += 1
        super().write_control(byte)

    def write_data(self, byte: int) -> None:
        self.writes += 1
        super().write_data(byte)

    def end_frame(self) -> None:
        self._has_unread_frame = True

    def catch_up(self) -> None:
        """Set the status flags for the frame that has ended, if that has not been done."""
        if self._has_unread_frame:
            self._has_unread_frame = False
            self._draw(self)
            self.render()

    def read_status(self) -> int:
        self.catch_up()
        return super().read_status()


def picture_of(vdp: Vdp) -> Bytes:
    """Draw the chip's picture without setting its status flags."""
    return copy.copy(vdp).render()


def plane_of(vdp: Vdp) -> Bytes:
    """Draw the chip's picture without its sprites."""
    if vdp._registers[1] & DISPLAY_ON:
        return draw_plane(vdp._vram, vdp._registers)
    return np.full((HEIGHT, WIDTH), vdp._registers.backdrop, np.uint8)


def edge_sprites_of(vdp: Vdp, left: int, right: int) -> list[EdgeSprite]:
    """Find the sprites that show dots before `left`, or from `right` on."""
    registers = vdp._registers
    return find_edge_sprites(vdp._vram, registers, left, right) if registers.shows_sprites else []


def patterns_of(vdp: Vdp) -> Bytes:
    """Return the eight bytes of pattern of each cell on the screen, by row and column."""
    return cell_patterns(vdp._vram, vdp._registers)


def dump_of(vdp: Vdp) -> bytes:
    """Return all that the picture depends on: VRAM, then the registers."""
    return vdp.read_vram(0, VRAM_SIZE) + vdp.registers


def load_dump(vdp: Vdp, dump: bytes) -> None:
    """Put what `dump_of` returned into a chip."""
    vdp.write_vram(0, dump[:VRAM_SIZE])
    for number, value in enumerate(dump[VRAM_SIZE:]):
        vdp.write_register(number, value)


def _overrun(start: int, count: int) -> ValueError:
    return ValueError(
        f"a count of {count} bytes at address {start:#06x} runs past the end of VRAM (0x3fff)"
    )


def _checked(what: str, value: int, highest: int) -> int:
    try:
        if 0 <= (number := operator.index(value)) <= highest:
            return number
    except TypeError:
        pass
    raise ValueError(f"a {what} is a whole number from 0 to {highest}, not {value!r}")


def _checked_bytes(data: bytes) -> bytes | bytearray:
    if isinstance(data, (bytes, bytearray)):
        return data
    try:
        # Item by item: `bytes` alone would take 5 as five zeros, and a wide array as raw memory.
        return bytes(iter(data.ravel() if isinstance(data, np.ndarray) else data))
    except (TypeError, ValueError) as error:
        raise ValueError(f"VRAM data must be bytes, each from 0 to 255 ({error})") from None
