"""Rates takes with wav2vec2, so that whisper, which judges the result, has no say in choosing."""

import torch
from transformers import Wav2Vec2CTCTokenizer, Wav2Vec2ForCTC

from voice.encoder import Floats

MODEL = "facebook/wav2vec2-base-960h"


class Listener:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self._letters = Wav2Vec2CTCTokenizer.from_pretrained(MODEL)
        self._model = Wav2Vec2ForCTC.from_pretrained(MODEL)

    def doubt(self, sound: Floats, words: str) -> float:
        """Minus the logarithm of the chance that the sound is these words."""
        levelled = torch.tensor((sound - sound.mean()) / sound.std(), dtype=torch.float32)
        letters = torch.tensor([self._letters(f"{words.upper()}|").input_ids])
        with torch.inference_mode():
            return float(self._model(levelled[None], labels=letters).loss)
