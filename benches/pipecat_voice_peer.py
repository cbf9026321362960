"""The peer that listens: Pipecat with Silero, Smart Turn, faster-whisper, its OpenAI service and Piper.

Usage: pipecat_voice_peer.py VOICE.onnx WHISPER_FOLDER [BASE_URL]
With no BASE_URL, it reads one WAV file's path a line, and prints its transcript. With one, it reads "MARGIN PATH", plays
the file in real time, and prints the seconds to the answer's first audible sample from MARGIN before the file's end.
Everything is at its default, but that Whisper runs in 8 bits, which is quicker on a processor.
"""

import asyncio
import sys
import time
import wave
from pathlib import Path

import numpy as np
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.workers.runner import WorkerRunner
from pipecat_peer import Speaker
from scipy.signal import resample_poly

RATE = 16_000
FRAME_S = 0.02
FRAME_BYTES = 640


def read(path: str) -> bytes:
    with wave.open(path) as clip:
        samples = np.frombuffer(clip.readframes(clip.getnframes()), np.int16)
        return bytes(resample_poly(samples, RATE, clip.getframerate()).astype(np.int16).tobytes())


async def transcribe(whisper: WhisperSTTService) -> None:
    print("ready", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        found = [frame async for frame in whisper.run_stt(read(line.strip()))]
        print(
            " ".join(frame.text for frame in found if isinstance(frame, frames.TranscriptionFrame)),
            flush=True,
        )


async def converse(whisper: WhisperSTTService, voice: Path, base_url: str) -> None:
    model = OpenAILLMService(
        api_key="none", base_url=base_url, settings=OpenAILLMService.Settings(model="default")
    )
    piper = PiperTTSService(settings=PiperTTSService.Settings(voice=voice.stem), download_dir=voice.parent)
    listening = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    user = LLMContextAggregatorPair(LLMContext([]), user_params=listening).user()
    speaker = Speaker()
    worker = PipelineWorker(
        Pipeline([whisper, user, model, piper, speaker]), enable_rtvi=False, idle_timeout_secs=None
    )
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    running = asyncio.create_task(runner.run())
    await asyncio.sleep(2)
    print("ready", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        margin, path = line.strip().split(" ", 1)
        # One second of the game before the question is enough.
        sound = read(path)[2 * int((float(margin) - 1) * RATE) :]
        started = time.perf_counter()
        ends = started + len(sound) / 2 / RATE - float(margin)
        for index, at in enumerate(range(0, len(sound), FRAME_BYTES), start=1):
            await asyncio.sleep(started + index * FRAME_S - time.perf_counter())
            if time.perf_counter() < ends:
                speaker.sound = b""
            await worker.queue_frame(frames.InputAudioRawFrame(sound[at : at + FRAME_BYTES], RATE, 1))
        print(speaker.first_audible() - ends if speaker.sound else -1, flush=True)
    await worker.cancel()
    await running


async def main() -> None:
    logger.remove()
    whisper = WhisperSTTService(settings=WhisperSTTService.Settings(model=sys.argv[2]), compute_type="int8")
    await (converse(whisper, Path(sys.argv[1]), sys.argv[3]) if sys.argv[3:] else transcribe(whisper))


if __name__ == "__main__":
    asyncio.run(main())
