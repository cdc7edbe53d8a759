"""Measure how well the speech is understood: whisper-base's word errors on phrases of real games.

    pip install torch transformers scipy
    python tools/judge_words.py            # the development phrases, to tune on
    python tools/judge_words.py --seed 2   # held-out phrases, none of them among those
    python tools/judge_words.py --basic    # a sample of CALL SAY's words, each alone

Whisper hears each phrase alone, with no prompt, set to English and decoding greedily. Both texts
are put in lower case, with digits spelt out as numbers and punctuation dropped. Nothing else is
forgiven: "for" is not "four", and "65" is not "six five". An error is a word changed, lost or
added.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import cycle, islice
from random import Random

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from ti99roll.dice.rules.variants import GAMES
from ti99roll.machine.chips.vocabulary import BASIC_WORDS, LARGEST, coded, recordings, spelt
from voice.basic_words import BASIC_ENTRIES, BASIC_RESPELT
from voice.encoder import RECORDING_RATE, Floats
from voice.games import Remark, remarks
from voice.playback import played

MODEL = "openai/whisper-base"
DEVELOPMENT_SEED = 1
GAMES_OF_EACH = 12
BASIC_SAMPLE = 60
PHRASES = {
    "five alike": 1,
    "bonus": 2,
    "turn": 4,
    "ending": 8,
    "held": 8,
    "dice": 16,
    "offer": 28,
    "scored": 20,
}


def chosen(seed: int, barred: Collection[Remark] = ()) -> list[Remark]:
    """Distinct phrases of each kind, drawn from each game in turn."""
    random = Random(seed)
    said: dict[str, dict[str, set[Remark]]] = defaultdict(lambda: defaultdict(set))
    for rules in [*GAMES.values()] * GAMES_OF_EACH:
        for remark in remarks(rules, random):
            said[remark.kind][rules.id].add(remark)
    picked: list[Remark] = []
    for kind, count in PHRASES.items():
        for pool in islice(cycle(said[kind].values()), count * len(GAMES)):
            fresh = sorted(pool.difference(barred, picked))
            if fresh and sum(remark.kind == kind for remark in picked) < count:
                picked.append(random.choice(fresh))
    return picked


def normalised(text: str) -> list[str]:
    joined = re.sub(r"(?<=\d),(?=\d{3}\b)|'", "", text.lower())  # as in 1,250 and it's
    words = []
    for word in re.findall(r"\d+|[^\W\d]+", joined):
        words += spelt(int(word)) if word.isdecimal() and int(word) <= LARGEST else [word]
    return words


def word_errors(said: list[str], heard: list[str]) -> int:
    costs = list(range(len(heard) + 1))
    for row, word in enumerate(said, start=1):
        above, costs = costs, [row]
        for place, other in enumerate(heard):
            costs.append(min(above[place] + (word != other), above[place + 1] + 1, costs[-1] + 1))
    return costs[-1]


def whisper() -> Callable[[Floats], str]:
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)

    def transcribe(sound: Floats) -> str:
        heard = processor(sound.astype(np.float32), sampling_rate=RECORDING_RATE)
        tokens = model.generate(
            torch.tensor(np.array(heard.input_features)),
            language="en",
            task="transcribe",
            do_sample=False,
            num_beams=1,
            max_new_tokens=60,
        )
        return processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()

    return transcribe


def basic_sample(seed: int) -> list[Remark]:
    """Entries of CALL SAY that are spelt as they sound, so no letters."""
    plain = [entry for entry in BASIC_ENTRIES if entry not in BASIC_RESPELT]
    return [Remark("alone", entry) for entry in Random(seed).sample(plain, BASIC_SAMPLE)]


def judge(phrases: list[Remark], code: Callable[[str], list[bytes]] = coded) -> None:
    transcribe, errors, words, exact = whisper(), Counter[str](), Counter[str](), 0
    for kind, phrase in phrases:
        heard = transcribe(played(code(phrase)))
        wrong = word_errors(normalised(phrase), normalised(heard))
        errors[kind] += wrong
        words[kind] += len(normalised(phrase))
        exact += not wrong
        if wrong:
            print(f"{wrong:2}  {phrase}  ->  {heard}", flush=True)
    print(", ".join(f"{kind} {errors[kind]}/{words[kind]}" for kind in words))
    print(
        f"{errors.total()} errors in {words.total()} words: {errors.total() / words.total():.1%}."
        f" {exact} of {len(phrases)} phrases exact."
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=DEVELOPMENT_SEED)
    parser.add_argument("--basic", action="store_true")
    options = parser.parse_args()
    seed = options.seed
    torch.set_num_threads(1)
    if options.basic:
        judge(basic_sample(seed), lambda entry: [recordings(BASIC_WORDS)[entry]])
        return
    development = chosen(DEVELOPMENT_SEED)
    judge(development if seed == DEVELOPMENT_SEED else chosen(seed, barred=development))


if __name__ == "__main__":
    main()
