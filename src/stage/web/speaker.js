// Plays the programme in the page, when audio.output is "stage".

const RATE = 48_000;
/** Sound is queued this far ahead, so that a late block leaves no gap. */
const CUSHION_S = 0.09;
/** A longer queue means that the page was frozen, so it is dropped rather than played late. */
const MAX_LAG_S = 0.6;
const FADE_S = 0.015;

/**
 * A packet's samples follow its level and its vowel.
 * @param {ArrayBuffer} packet
 */
export function samplesIn(packet) {
  return new Int16Array(packet, 6);
}

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {GainNode | undefined} */
  #output;
  #nextSample = 0;
  #button;

  /** @param {HTMLElement} button Shown while a browser waits for a click before it plays sound. OBS never does. */
  constructor(button) {
    this.#button = button;
    button.onclick = () => this.#context?.resume();
  }

  /** @param {boolean} enabled */
  enable(enabled) {
    if (enabled && !this.#context) this.#context = new AudioContext({ sampleRate: RATE });
    const offer = () => (this.#button.hidden = !enabled || this.#context?.state !== "suspended");
    if (this.#context) this.#context.onstatechange = offer;
    // Wait before showing the button, since even a context that may autoplay starts out suspended.
    setTimeout(offer, 1000);
  }

  /**
   * @param {Int16Array} samples
   * @returns {number} How many milliseconds from now they will be heard.
   */
  play(samples) {
    const context = this.#context;
    if (samples.length === 0 || context?.state !== "running") return 0;
    const ahead = this.#nextSample / RATE - context.currentTime;
    if (ahead > MAX_LAG_S) this.hush();
    if (ahead < 0.005 || ahead > MAX_LAG_S) {
      this.#nextSample = Math.ceil((context.currentTime + CUSHION_S) * RATE);
    }
    if (!this.#output) (this.#output = new GainNode(context)).connect(context.destination);

    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 32_768),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer });
    const start = this.#nextSample / RATE;
    source.connect(this.#output);
    source.start(start);
    this.#nextSample += samples.length;
    return (start - context.currentTime) * 1000;
  }

  /** Fades out what is queued. */
  hush() {
    const output = this.#output;
    if (!output) return;
    output.gain.setTargetAtTime(0, output.context.currentTime, FADE_S / 3);
    setTimeout(() => output.disconnect(), 1000 * MAX_LAG_S);
    this.#output = undefined;
    this.#nextSample = 0;
  }
}
