"""Piper's voice en_US-john-medium, which says the words that are then coded."""

import json
from pathlib import Path

import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.patch_voice_with_alignment import add_alignment_output
from scipy.signal import resample_poly

from voice.encoder import RECORDING_RATE, Floats

REPOSITORY, MODEL = "rhasspy/piper-voices", "en/en_US/john/medium/en_US-john-medium.onnx"
VARIETY = 0.4


class Speaker:
    def __init__(self) -> None:
        model = onnx.load(hf_hub_download(REPOSITORY, MODEL))
        add_alignment_output(model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        config = json.loads(Path(hf_hub_download(REPOSITORY, f"{MODEL}.json")).read_bytes())
        self._voice = PiperVoice(session, PiperConfig.from_dict(config))

    def say(self, words: str, slowness: float, ending: str) -> Floats:
        """The words, cut from a sentence that goes on with `ending`. No two takes are the same."""
        wanted = self._phonemes(words)
        sentence = self._voice.phonemes_to_ids([*wanted, *ending])
        manner = SynthesisConfig(length_scale=slowness, noise_scale=VARIETY, noise_w_scale=VARIETY)
        sound, lengths = self._voice.phoneme_ids_to_audio(sentence, manner, include_alignments=True)
        if ending.startswith(" "):
            # The start mark and each phoneme are followed by a blank. The space is kept too.
            sound = sound[: lengths[: 2 * len(wanted) + 3].sum()]
        return resample_poly(sound.astype(float), RECORDING_RATE, self._voice.config.sample_rate)

    def _phonemes(self, words: str) -> list[str]:
        (phonemes,) = self._voice.phonemize(words)
        return phonemes
