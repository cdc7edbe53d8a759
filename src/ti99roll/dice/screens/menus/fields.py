"""The two things that are typed, a name and a game number, and which characters each takes."""

import unicodedata
from dataclasses import dataclass
from typing import ClassVar

from ti99roll.dice.rules.dice import MAX_SEED
from ti99roll.dice.screens.words.names import NAME_LENGTH, transliterate
from ti99roll.machine.chips.keyboard import Key


@dataclass
class NameField:
    text: str = ""
    board: ClassVar[str] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-'.&0123456789"  # what a pad can choose from

    @property
    def shown(self) -> str:
        return transliterate(self.text).upper()[:NAME_LENGTH]

    def press(self, code: int) -> str:
        """Rub out or type. Returns the reason, if the key is refused."""
        if code in (Key.LEFT, Key.DEL):
            self.text = self.text[:-1]
        elif code == Key.ERASE:
            self.text = ""
        else:
            # Codes past ASCII are those of CTRL and FCTN, and are no characters.
            return self.type(chr(code) if code < 128 else "\0")
        return ""

    def type(self, character: str) -> str:
        refusal = self._refusal(character)
        if not refusal:
            self.text += character.upper()
        return refusal

    def _refusal(self, character: str) -> str:
        """Letters, accents and digits of any script will do, and a few signs."""
        if unicodedata.category(character)[0] not in "LMN" and character not in " -'\u2019.&":
            return "use letters and digits"
        fits = len(self.text + character.upper()) <= NAME_LENGTH  # a capital may be two letters
        return "" if fits else f"{NAME_LENGTH} letters at most"


class NumberField(NameField):
    board = "0123456789"

    def _refusal(self, character: str) -> str:
        fits = character in self.board and len(self.text) < len(str(MAX_SEED))
        return "" if fits else "a number of up to 9 digits"
