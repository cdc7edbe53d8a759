"""The cartridge's faces, beside the console's own, and how any name is spelt in them."""

from ti99roll.machine.chips.font import FONT, Font, read_font

PLAIN = FONT
_SMALL_CAPITALS = {sign: rows[1:] + b"\0" for sign, rows in PLAIN.items() if sign.islower()}
COMPACT: Font = PLAIN | _SMALL_CAPITALS | read_font("compact.txt", lines_below=1)
BOLD: Font = COMPACT | read_font("compact.txt", "bold", lines_below=1)
SMALL: Font = COMPACT | read_font("compact.txt", "small", lines_below=1)

CHARACTER_OF_PATTERN = {
    pattern: character
    for font in (PLAIN, COMPACT, BOLD, SMALL)
    for character, pattern in font.items()
    if character.isascii()
}


def transliterate(text: str) -> str:
    """The nearest that the font has: Zoë is Zoe, and Иван is Ivan."""
    if not text.isascii():
        from anyascii import anyascii  # seldom needed, so kept out of start-up

        text = anyascii(text)
    return "".join(character if character in PLAIN else "?" for character in text)


def spell_name(name: str, width: int = 10) -> str:
    """A name in capitals, shortened to fit. A closing number stays: PLAYER 2 becomes P2."""
    spelt = " ".join(transliterate(name).upper().split()) or "?"
    if len(spelt) <= width:
        return spelt
    stem = spelt.rstrip("0123456789")
    number = spelt[len(stem) :]
    if stem and 0 < len(number) < width:
        return (stem[0] if width <= 5 else stem[: width - len(number)]) + number
    return spelt[:width].rstrip()


def spell_names(names: list[str], width: int) -> list[str]:
    """Names that would read alike end in their seat numbers instead."""
    spelt = [spell_name(name, width) for name in names]
    return [
        name if spelt.count(name) == 1 else f"{name[: width - 1]}{seat}"
        for seat, name in enumerate(spelt, start=1)
    ]
