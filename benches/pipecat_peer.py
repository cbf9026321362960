"""The peer: a Pipecat pipeline with its Piper service, at its defaults.

Usage: pipecat_peer.py VOICE.onnx FOLDER
Reads one JSON list of tokens a line, and streams it at the model's pace. Prints the seconds from the
first word to the first audible sample, and leaves each reply's sound in FOLDER.
"""

import asyncio
import json
import sys
import time
import wave
from pathlib import Path

import numpy as np
from loguru import logger
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.services.piper.tts import PiperTTSService
from pipecat.workers.runner import WorkerRunner

TOKEN_S = 1 / 30
AUDIBLE = 0.006 * 32768


class Speaker(FrameProcessor):  # type: ignore[misc]
    """Gathers one reply's sound."""

    def __init__(self, last_frame: type[frames.Frame] = frames.TTSStoppedFrame) -> None:
        super().__init__()
        self.last_frame = last_frame
        self.sound = b""
        self.rate = 0
        self.arrived = 0.0
        self.ended = asyncio.Event()

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.TTSAudioRawFrame):
            self.arrived = self.arrived if self.sound else time.perf_counter()
            self.sound += frame.audio
            self.rate = frame.sample_rate
        elif isinstance(frame, self.last_frame):
            self.ended.set()
        await self.push_frame(frame, direction)

    def first_audible(self) -> float:
        silent_samples = int(np.argmax(np.abs(np.frombuffer(self.sound, np.int16)) > AUDIBLE))
        return self.arrived + silent_samples / self.rate


async def delay(worker: PipelineWorker, speaker: Speaker, tokens: list[str]) -> float:
    speaker.sound = b""
    speaker.ended.clear()
    await worker.queue_frame(frames.LLMFullResponseStartFrame())
    started = time.perf_counter()
    for index, token in enumerate(tokens):
        await asyncio.sleep(started + index * TOKEN_S - time.perf_counter())
        await worker.queue_frame(frames.LLMTextFrame(token))
    await worker.queue_frame(frames.LLMFullResponseEndFrame())
    await speaker.ended.wait()
    return speaker.first_audible() - started


async def main(voice: Path, folder: Path) -> None:
    logger.remove()
    piper = PiperTTSService(settings=PiperTTSService.Settings(voice=voice.stem), download_dir=voice.parent)
    speaker = Speaker()
    worker = PipelineWorker(Pipeline([piper, speaker]), enable_rtvi=False, idle_timeout_secs=None)
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    running = asyncio.create_task(runner.run())
    await delay(worker, speaker, ["Warming", " up", "."])
    print("ready", flush=True)
    count = 0
    while line := await asyncio.to_thread(sys.stdin.readline):
        seconds = await delay(worker, speaker, json.loads(line))
        with wave.open(str(folder / f"{count}.wav"), "wb") as clip:
            clip.setparams((1, 2, speaker.rate, 0, "NONE", ""))
            clip.writeframes(speaker.sound)
        count += 1
        print(seconds, flush=True)
    await worker.stop_when_done()
    await running


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[2])))
