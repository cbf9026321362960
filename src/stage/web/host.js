// The host's face: a drawing that a style sheet animates, a streamer's pictures, or a 3D model.

/** @import { FaceLook, Look, PoseAddresses } from "../../page-types.js" */
/** @import { Model } from "./model.js" */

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
  /** @type {SVGElement | null} */
  #drawnFace = null;
  /** @type {Model | undefined} */
  #model;
  #shown = "";
  #peak = QUIETEST_PEAK;
  #closing = 0;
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
  async dress({ face, place, size }) {
    const { dataset, style } = this.#stage;
    dataset.place = place;
    style.setProperty("--chosen-size", String(size));
    const wanted = JSON.stringify(face);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    this.#model?.dispose();
    this.#model = undefined;
    this.#avatar.replaceChildren();
    this.#poses = face.kind === "pictures" ? face.poses : [];
    Object.assign(dataset, { face: face.kind, loading: "true", trouble: "" });
    const { parts, model, trouble } = await this.#load(face).catch((error) => ({
      trouble: String(error),
      parts: [],
      model: undefined,
    }));
    if (wanted !== this.#shown) return model?.dispose();
    this.#model = model;
    this.#avatar.replaceChildren(...parts);
    this.#drawnFace = this.#avatar.querySelector("svg .face");
    // Viewers must not see an error, so it is left for the set-up page to read. The next look tries again.
    Object.assign(dataset, { loading: "false", trouble: trouble ?? "" });
    if (trouble) this.#shown = "";
    this.#showPicture();
  }

  /**
   * @param {FaceLook} face
   * @returns {Promise<{ parts: Node[], model?: Model, trouble?: string }>}
   */
  async #load(face) {
    if (face.kind === "model") {
      const { Model } = await import("./model.js");
      const model = await Model.load(face.address, this.#stage.dataset);
      return { parts: [model.canvas], model };
    }
    if (face.kind === "drawing") {
      const sheet = Object.assign(document.createElement("link"), {
        rel: "stylesheet",
        href: `/stage/${face.name}.css`,
      });
      const styled = new Promise((resolve, reject) =>
        Object.assign(sheet, { onload: resolve, onerror: reject }),
      );
      document.head.append(sheet);
      const [drawing] = await Promise.all([
        fetch(`/stage/${face.name}.svg`).then((file) => file.text()),
        styled,
      ]);
      return { parts: [document.createRange().createContextualFragment(drawing)] };
    }
    // Every picture is in the page from the start, so that none flickers in at its first use.
    const sources = new Set(this.#poses.flatMap((pose) => [pose.closed, pose.open]));
    return { parts: [...sources].map((src) => Object.assign(new Image(), { src, alt: "" })) };
  }

  /** @param {string | undefined} attitude Without one, the host goes back to rest. */
  pose(attitude) {
    this.#stage.dataset.attitude = attitude ?? this.#poses[0]?.attitude ?? "calm";
    this.#showPicture();
  }

  /**
   * @param {number} level
   * @param {number} vowel
   */
  voice(level, vowel = 0) {
    this.#peak = Math.max(level, this.#peak * PEAK_DECAY, QUIETEST_PEAK);
    const opening = level / this.#peak < OPEN ? 0 : Math.sqrt(level / this.#peak);
    // `--mouth` is set on the face, and the attribute only on a change, to avoid repainting the whole host.
    const mouth = opening > 0 ? "open" : "closed";
    this.#drawnFace?.style.setProperty("--mouth", opening.toFixed(1));
    this.#model?.speak(opening, vowel);
    if (this.#stage.dataset.mouth !== mouth) this.#stage.dataset.mouth = mouth;
    this.#showPicture();
    clearTimeout(this.#closing);
    if (opening > 0) this.#closing = setTimeout(() => this.voice(0), MOUTH_HOLD_MS);
  }

  #showPicture() {
    const { attitude, mouth } = this.#stage.dataset;
    const pose = this.#poses.find((known) => known.attitude === attitude) ?? this.#poses[0];
    const source = mouth === "open" ? pose?.open : pose?.closed;
    for (const picture of this.#avatar.querySelectorAll("img")) {
      picture.classList.toggle("shown", picture.getAttribute("src") === source);
      picture.classList.toggle("still", pose?.open === pose?.closed);
    }
  }

  #blink() {
    this.#stage.dataset.blinking = "true";
    setTimeout(() => (this.#stage.dataset.blinking = "false"), BLINK_MS);
    setTimeout(() => this.#blink(), 2000 + 4000 * Math.random());
  }
}
