"""How a TI's files are kept on a PC: raw, or behind 128 bytes of TIFILES or V9T9 header."""

import re

SECTOR, HEADER = 256, 128


def promised_length(data: bytes) -> int | None:
    """The length that the header gives, or None for a raw file."""
    header = data[:HEADER].ljust(HEADER, b"\0")
    if header.startswith(b"\x07TIFILES"):
        sectors, in_last_sector = int.from_bytes(header[8:10]), header[12]
    elif _is_v9t9(header, len(data)):
        sectors, in_last_sector = int.from_bytes(header[14:16]), header[16]
    else:
        return None
    return max((sectors - 1) * SECTOR + (in_last_sector or SECTOR), 0)


def _is_v9t9(header: bytes, length: int) -> bool:
    """It has no mark. Its sectors explain the length or, in a cut file, it has a name."""
    sectors = int.from_bytes(header[14:16])
    has_name = re.match(rb"[!-~][ -~]{9}..[\x01\x09]", header, re.DOTALL)
    return sectors > 0 and (length == HEADER + sectors * SECTOR or bool(has_name and sectors < 256))


def without_padding(data: bytes, length: int) -> bytes:
    """Cut to this length, if all beyond it is the 1A with which XMODEM and DOS fill a file up."""
    return data if data[length:].strip(b"\x1a") else data[:length]
