// Push to talk, for the control room and the salon.

const RATE = 16_000;
const LONGEST_MS = 29_000;
/** A quarter of a second. */
const SHORTEST_BYTES = RATE / 2;

/** @param {Blob} recorded Any sound file that the browser can play. */
export async function toWav(recorded, rate = RATE) {
  const samples = (
    await new OfflineAudioContext(1, 1, rate).decodeAudioData(await recorded.arrayBuffer())
  ).getChannelData(0);
  const bytes = 2 * samples.length;
  // After the tags: 16 bytes of format; PCM and mono; the rate; bytes a second; 2 bytes and 16 bits a sample.
  const header = [
    "RIFF",
    Uint32Array.of(36 + bytes),
    "WAVEfmt ",
    Uint32Array.of(16, 0x1_0001, rate, 2 * rate, 0x10_0002),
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
 * @param {{ started?: () => unknown, ended: (wav: Blob | null) => Promise<unknown> }} on `wav` is null when there
 *   is no microphone, and empty when the button was let go too soon.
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
      wav = new Blob();
      const recorder = new MediaRecorder(stream);
      /** @type {Promise<Blob>} */
      const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      recorder.start();
      button.ariaPressed = "true";
      await released;
      recorder.stop();
      const made = await toWav(await recorded);
      if (made.size > SHORTEST_BYTES) wav = made;
    } catch {
      // The caller reports the failure, which `wav` tells.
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
