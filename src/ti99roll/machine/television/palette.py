"""The video chip's sixteen colours as red, green and blue, from its data manual's signal levels.

>>> from ti99roll import PALETTE
>>> len(PALETTE), PALETTE[7]
(16, (66, 235, 245))
"""

PALETTE_BYTES = bytes.fromhex(
    "000000 000000 21C842 5EDC78 5455ED 7D76FC D4524D 42EBF5"
    "FC5554 FF7978 D4C154 E6CE80 21B03B C95BBA CCCCCC FFFFFF"
)

PALETTE: tuple[tuple[int, int, int], ...] = tuple(
    zip(PALETTE_BYTES[0::3], PALETTE_BYTES[1::3], PALETTE_BYTES[2::3], strict=True)
)
