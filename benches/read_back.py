"""How well each side of a benchmark is understood: Whisper's word error rate.

Usage: read_back.py FOLDER, which holds replies.txt and a folder of clips for each side
"""

import sys
import wave
from pathlib import Path

import jiwer
import numpy as np
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-base"
RATE = 16_000


def main(folder: Path) -> None:
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)

    def hear(clip: Path) -> str:
        with wave.open(str(clip)) as wav:
            samples = np.frombuffer(wav.readframes(wav.getnframes()), np.int16) / 32768
            sound = resample_poly(samples, RATE, wav.getframerate())
        features = processor(sound, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe")
        return str(processor.tokenizer.normalize(processor.batch_decode(tokens, skip_special_tokens=True)[0]))

    replies = (folder / "replies.txt").read_text(encoding="utf-8").splitlines()
    said = [processor.tokenizer.normalize(reply) for reply in replies]
    words = sum(len(text.split()) for text in said)
    for side in sorted(path.name for path in folder.iterdir() if path.is_dir()):
        heard = [hear(folder / side / f"{index}.wav") for index in range(len(said))]
        print(f"{side}: {jiwer.wer(said, heard):.1%} word errors over {words} words")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
