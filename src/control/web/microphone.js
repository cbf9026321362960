// Push to talk, for the control room and the salon.

const RATE = 16_000;
const LONGEST_MS = 29_000;

/** @param {Blob} recorded */
async function toWav(recorded) {
  const samples = (
    await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await recorded.arrayBuffer())
  ).getChannelData(0);
  const bytes = 2 * samples.length;
  // After the tags: 16 bytes of format; PCM and mono; the rate; bytes a second; 2 bytes and 16 bits a sample.
  const header = [
    "RIFF",
    Uint32Array.of(36 + bytes),
    "WAVEfmt ",
    Uint32Array.of(16, 0x1_0001, RATE, 2 * RATE, 0x10_0002),
    "data",
    Uint32Array.of(bytes),
  ];
  return new Blob([
    ...header,
    Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 32_767),
  ]);
}

/**
 * Records while `button` is held, by pointer or by keyboard.
 * @param {HTMLElement} button
 * @param {{ started?: () => unknown, ended: (wav: Blob | null) => Promise<unknown> }} on `wav` is null when nothing could be recorded.
 */
export function pushToTalk(button, on) {
  /** @type {(() => void) | undefined} */
  let release;
  async function record() {
    if (release) return;
    const released = new Promise((resolve) => (release = () => resolve(undefined)));
    const limit = setTimeout(() => release?.(), LONGEST_MS);
    const starting = on.started?.();
    /** @type {MediaStream | undefined} */
    let stream;
    let wav = null;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      const recorder = new MediaRecorder(stream);
      /** @type {Promise<Blob>} */
      const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      recorder.start();
      button.ariaPressed = "true";
      await released;
      recorder.stop();
      wav = await toWav(await recorded);
    } catch {
      // `wav` stays null, and the caller reports the failure.
    }
    clearTimeout(limit);
    stream?.getTracks().forEach((track) => track.stop());
    [button.ariaPressed, button.ariaBusy] = ["false", "true"];
    await starting;
    await on.ended(wav);
    [button.ariaBusy, release] = [null, undefined];
  }
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    record();
  };
  button.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && record());
  button.onpointerup = button.onpointercancel = button.onkeyup = button.onblur = () => release?.();
  button.oncontextmenu = () => false;
}
