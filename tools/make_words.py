"""Record the vocabulary with piper, code it for the speech chip and write it in assets/.

    pip install piper-tts onnx scipy torch transformers
    python tools/make_words.py                      # only the entries that the file lacks
    python tools/make_words.py "full house" twelve  # more takes of these
    python tools/make_words.py --all                # more takes of everything
    python tools/make_words.py --basic ...          # the same for the words of CALL SAY

Of an entry's takes, the one in the file included, the one that is clearest among its
neighbours in real phrases is kept. CALL SAY's words are heard alone, and a lone take is not heard
at all. Piper never says a thing the same way twice, so the files cannot be made again bit for bit.
Piper is under the GPL, and is no part of the product.
"""

import argparse
from base64 import b64encode
from collections.abc import Sequence
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

import numpy as np

from ti99roll.dice.rules.setup import MAX_SEATS
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.narration import SUIT_NAMES
from ti99roll.machine.chips.vocabulary import (
    BASIC_WORDS,
    DICE_WORDS,
    PAUSES,
    entries,
    recordings,
    spelt,
)
from voice.basic_words import BASIC_ENTRIES, BASIC_RESPELT
from voice.encoder import RECORDING_RATE, encode
from voice.games import remarks
from voice.listener import Listener
from voice.packing import packed
from voice.playback import played
from voice.speaker import Speaker

ASSETS = Path(__file__).parents[1] / "assets"
HEADER = """\
The words of the speech chip, made by tools/make_words.py. After the blank line, each line has
an entry, a colon, and its TMS5200 frames in base64. The voice is the synthetic en_US-john-medium
from rhasspy/piper-voices, which was trained on LibriVox recordings in the public domain.
"""

UNITS = [spelt(number)[0] for number in range(20)]
TENS = [spelt(number)[0] for number in range(20, 100, 10)]
SEATS = UNITS[1 : MAX_SEATS + 1]
LEADING = [
    *TENS,
    *(f"{unit} hundred" for unit in UNITS[1:10]),
    *("thousand", "keeping", "scores", "one point in", "points in", "total"),
    *("wins with", "and", "share the win with"),
]
CLOSING = [
    *UNITS,
    *(f"{who} {seat}" for who in ("player", "computer") for seat in SEATS),
    *dict.fromkeys(box.spoken for rules in GAMES.values() for box in rules.boxes),
    *(f"of {suit}" for suit in SUIT_NAMES.values()),
    *("card one", "card two", "card three"),
    *("your turn", "is playing", "last roll", "keeping nothing"),
    *("one point", "points", "bonus points", "game over"),
]
ENTRIES = LEADING + CLOSING

# The phonemes of "people came" and "took part". Their first sound is a gap, in which to cut.
# CALL SAY's words all run on, since piper babbles on a short word that is a whole sentence.
RUNNING_ON = (" pˈiːpəl kˈeɪm.", " tˈʊk pˈɑːt.")  # noqa: RUF001
RESPELT = BASIC_RESPELT | {"yahtzee": "yacht see"}  # or piper puts an R in it
SLOWNESSES = (1.5, 1.35, 1.2)
CONTEXTS = 3
DOUBT_A_SECOND = 1  # what a second's length is worth, so that a drawl does not win


def takes(speaker: Speaker, entry: str, count: int, runs_on: bool) -> list[bytes]:
    endings = RUNNING_ON if runs_on else (",", ".")
    manners = islice(cycle(product(SLOWNESSES, endings)), count)
    return [packed(encode(speaker.say(RESPELT.get(entry, entry), *manner))) for manner in manners]


def contexts(entry: str) -> list[tuple[str, ...]]:
    """A few places in which real games say the entry: it, with the entries on either side."""
    random, found = Random(0), set()
    for rules in [*GAMES.values()] * 4:
        for remark in remarks(rules, random):
            said = list(entries(remark.phrase))
            found |= {tuple(said[max(n - 2, 0) : n + 3]) for n, e in enumerate(said) if e == entry}
    return random.sample(sorted(found), min(CONTEXTS, len(found)))


def fault(listener: Listener, said: Sequence[str], words: dict[str, bytes]) -> float:
    sound = played((words | PAUSES)[entry] for entry in said)
    text = " ".join(RESPELT.get(entry, entry) for entry in said if entry not in PAUSES)
    doubt = listener.doubt(np.pad(sound, RECORDING_RATE // 8), text)
    return doubt + DOUBT_A_SECOND * len(sound) / RECORDING_RATE


def write(file: Path, wanted: list[str], words: dict[str, bytes]) -> None:
    lines = (f"{entry}: {b64encode(words[entry]).decode()}\n" for entry in wanted)
    file.write_text(f"{HEADER}\n{''.join(lines)}", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("entries", nargs="*")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--basic", action="store_true")
    parser.add_argument("--takes", type=int, default=12)
    options = parser.parse_args()
    name, wanted = (BASIC_WORDS, BASIC_ENTRIES) if options.basic else (DICE_WORDS, ENTRIES)
    if unknown := set(options.entries).difference(wanted):
        parser.error(f"not among the entries: {', '.join(sorted(unknown))}")
    words = dict(recordings(name)) if (ASSETS / name).exists() else {}
    speaker, listener = Speaker(), Listener()
    for entry in wanted:
        if options.all or entry in options.entries or entry not in words:
            codes = takes(speaker, entry, options.takes, options.basic or entry in LEADING)
            codes += [words[entry]] if entry in words else []
            if len(codes) == 1:
                words[entry] = codes[0]
                continue
            known, places = {*words, *PAUSES, entry}, [] if options.basic else contexts(entry)
            heard = [said for said in places if known.issuperset(said)] or [(entry,)]
            least, words[entry] = min(
                (sum(fault(listener, said, words | {entry: code}) for said in heard), code)
                for code in codes
            )
            print(f"{entry}: {least:.1f}", flush=True)
    write(ASSETS / name, wanted, words)


if __name__ == "__main__":
    main()
