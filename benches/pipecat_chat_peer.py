"""The whole peer: a Pipecat pipeline with its OpenAI and Piper services, at their defaults.

Usage: pipecat_chat_peer.py VOICE.onnx BASE_URL SYSTEM_PROMPT
Reads one chat message a line, and prints the seconds from it to the first audible sample of its answer.
"""

import asyncio
import sys
import time
from pathlib import Path

from loguru import logger
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.workers.runner import WorkerRunner
from pipecat_peer import Speaker

MAX_TOKENS = 80


class Transcript(FrameProcessor):  # type: ignore[misc]
    """Gathers one reply's text as the model wrote it, so that the server finds it in its cache next time."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.LLMTextFrame):
            self.text += frame.text
        await self.push_frame(frame, direction)


async def main(voice: Path, base_url: str, system: str) -> None:
    logger.remove()
    settings = OpenAILLMService.Settings(model="default", max_tokens=MAX_TOKENS)
    model = OpenAILLMService(api_key="none", base_url=base_url, settings=settings)
    piper = PiperTTSService(settings=PiperTTSService.Settings(voice=voice.stem), download_dir=voice.parent)
    # The voice also stops between two sentences of a slow model, and the second must not count for the next reply.
    transcript, speaker = Transcript(), Speaker(last_frame=frames.LLMFullResponseEndFrame)
    pipeline = Pipeline([model, transcript, piper, speaker])
    worker = PipelineWorker(pipeline, enable_rtvi=False, idle_timeout_secs=None)
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    running = asyncio.create_task(runner.run())
    context = LLMContext([{"role": "system", "content": system}])

    async def answer(message: str) -> float:
        transcript.text, speaker.sound = "", b""
        speaker.ended.clear()
        context.add_message({"role": "user", "content": message})
        started = time.perf_counter()
        await worker.queue_frame(frames.LLMContextFrame(context))
        await speaker.ended.wait()
        context.add_message({"role": "assistant", "content": transcript.text})
        delay = speaker.first_audible() - started
        print(f"  {delay:.2f} s: {transcript.text!r}", file=sys.stderr)
        return delay

    await answer("Guest: hello")
    print("ready", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        print(await answer(line.strip()), flush=True)
    await worker.stop_when_done()
    await running


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2], sys.argv[3]))
