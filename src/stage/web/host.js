// The host's avatar: the built-in Gaston, animated by the style sheet, or a streamer's own pictures.

/** @import { Look, PoseAddresses } from "../../page-types.js" */

/** The mouth closes after this long without a level. Levels come every 40 ms while there is sound. */
const MOUTH_HOLD_MS = 160;
const OPEN = 0.18;
/** The mouth is measured against the loudest recent sound, so that it works at any volume. */
const PEAK_DECAY = 0.99;
const QUIETEST_PEAK = 0.01;
const BLINK_MS = 120;

export class Host {
  /** @type {PoseAddresses[]} */
  #poses = [];
  #peak = QUIETEST_PEAK;
  #closing = 0;
  #face = /** @type {SVGElement | null} */ (document.querySelector("#gaston .face"));
  #stage;
  #avatar;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLElement} avatar
   */
  constructor(stage, avatar) {
    this.#stage = stage;
    this.#avatar = avatar;
    this.#blink();
  }

  /** @param {Look} look */
  dress({ poses, unseen, place, size }) {
    this.#poses = poses;
    this.#stage.dataset.avatar = poses.length > 0 || unseen ? "own" : "gaston";
    this.#stage.dataset.place = place;
    this.#stage.style.setProperty("--chosen-size", String(size));
    // Every picture is in the page from the start, so that none flickers in at its first use.
    const sources = new Set(poses.flatMap((pose) => [pose.closed, pose.open]));
    this.#avatar.replaceChildren(...[...sources].map((src) => Object.assign(new Image(), { src, alt: "" })));
  }

  /** @param {string | undefined} attitude Without one, he goes back to rest. */
  pose(attitude) {
    this.#stage.dataset.attitude = attitude ?? this.#poses[0]?.attitude ?? "calm";
    this.#showPicture();
  }

  /** @param {number} level */
  voice(level) {
    this.#peak = Math.max(level, this.#peak * PEAK_DECAY, QUIETEST_PEAK);
    const opening = level / this.#peak < OPEN ? 0 : Math.sqrt(level / this.#peak);
    // `--mouth` is set on the face, and the attribute only on a change, to avoid repainting the whole host.
    const mouth = opening > 0 ? "open" : "closed";
    this.#face?.style.setProperty("--mouth", opening.toFixed(1));
    if (this.#stage.dataset.mouth !== mouth) this.#stage.dataset.mouth = mouth;
    this.#showPicture();
    clearTimeout(this.#closing);
    if (opening > 0) this.#closing = setTimeout(() => this.voice(0), MOUTH_HOLD_MS);
  }

  #showPicture() {
    const { attitude, mouth } = this.#stage.dataset;
    const pose = this.#poses.find((known) => known.attitude === attitude) ?? this.#poses[0];
    const source = mouth === "open" ? pose?.open : pose?.closed;
    for (const picture of this.#avatar.children) {
      picture.classList.toggle("shown", picture.getAttribute("src") === source);
    }
  }

  #blink() {
    this.#stage.dataset.blinking = "true";
    setTimeout(() => (this.#stage.dataset.blinking = "false"), BLINK_MS);
    setTimeout(() => this.#blink(), 2000 + 4000 * Math.random());
  }
}
