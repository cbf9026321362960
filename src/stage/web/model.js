// Loads a VRM model and draws it, from the waist up. The page fetches this file and three.js only when it has one.

import { Acting } from "./acting.js";
import { beats } from "./metronome.js";
import {
  AmbientLight,
  Box3,
  DirectionalLight,
  GLTFLoader,
  PerspectiveCamera,
  Scene,
  VRMLoaderPlugin,
  VRMUtils,
  Vector3,
  WebGLRenderer,
} from "./three-vrm.js";

/** @import { VRM } from "./three-vrm.js" */

/** A little under a thirtieth of a second, so that a 60 Hz screen draws every other frame. */
const FRAME_MS = 30;
/** Hair and clothes would fly off if they made up for a long pause in one step. */
const LONGEST_STEP_S = 0.1;
const FIELD_OF_VIEW = 20;
/** The canvas's width over its height, as the style sheet sets them. */
const ASPECT = 1.08;
/** Without a graphics card, each pixel costs processor time that the voice and the model need. */
const MOST_ROWS = { card: 1440, software: 540 };

function hasGraphicsCard() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw new Error("this browser has no WebGL 2; turn on its hardware acceleration");
  const names = context.getExtension("WEBGL_debug_renderer_info");
  const renderer = String(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

/**
 * A camera that looks straight at the model, from its hips to just above its head.
 * @param {VRM} vrm
 */
function cameraFor(vrm) {
  vrm.scene.updateMatrixWorld(true);
  const { min, max } = new Box3().setFromObject(vrm.scene);
  const hips = vrm.humanoid.getRawBoneNode("hips")?.getWorldPosition(new Vector3()) ?? new Vector3();
  // A mascot's hips may be anywhere, so at least the upper two fifths of it are shown.
  const bottom = Math.max(min.y, Math.min(hips.y, max.y - 0.4 * (max.y - min.y)));
  const height = 1.12 * (max.y - bottom) || 1;
  const distance = height / 2 / Math.tan((FIELD_OF_VIEW / 2) * (Math.PI / 180));
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, ASPECT, distance / 10, distance * 10);
  camera.position.set(hips.x, bottom + height / 2, hips.z + distance);
  return camera;
}

export class Model {
  #vrm;
  #renderer;
  #camera;
  #acting;
  #mostRows;
  #scene = new Scene();
  #drawnAt = 0;
  #life = new AbortController();

  /**
   * @param {string} address
   * @param {DOMStringMap} cues The stage's own state: the attitude, and whether the host speaks, thinks or blinks.
   */
  static async load(address, cues) {
    const hasCard = hasGraphicsCard();
    const file = await new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).loadAsync(address);
    /** @type {VRM | undefined} */
    const vrm = file.userData.vrm;
    if (!vrm) throw new Error("the model has no humanoid skeleton");
    return new Model(vrm, cues, hasCard);
  }

  /**
   * @param {VRM} vrm
   * @param {DOMStringMap} cues
   * @param {boolean} hasCard
   */
  constructor(vrm, cues, hasCard) {
    VRMUtils.removeUnnecessaryVertices(vrm.scene);
    VRMUtils.combineSkeletons(vrm.scene);
    VRMUtils.combineMorphs(vrm);
    VRMUtils.rotateVRM0(vrm);
    // A mesh's bounds are those of its T-pose, so a posed one could be taken for out of sight.
    vrm.scene.traverse((part) => (part.frustumCulled = false));
    const light = new DirectionalLight(0xffffff, 2.2);
    light.position.set(0.6, 1, 1.5);
    this.#scene.add(vrm.scene, light, new AmbientLight(0xffffff, 0.9));
    this.#vrm = vrm;
    this.#camera = cameraFor(vrm);
    this.#acting = new Acting(vrm, cues, this.#camera.position);
    this.#renderer = new WebGLRenderer({ alpha: true, antialias: hasCard });
    this.#mostRows = hasCard ? MOST_ROWS.card : MOST_ROWS.software;
    this.canvas = this.#renderer.domElement;
    const drawIfDue = () => performance.now() - this.#drawnAt >= FRAME_MS && this.#draw();
    if (document.body.classList.contains("filmed")) {
      beats.addEventListener("beat", drawIfDue, { signal: this.#life.signal });
    } else this.#renderer.setAnimationLoop(drawIfDue);
  }

  /**
   * @param {number} opening From 0 to 1.
   * @param {number} vowel
   */
  speak(opening, vowel) {
    this.#acting.speak(opening, vowel);
  }

  dispose() {
    this.#life.abort();
    this.#renderer.setAnimationLoop(null);
    VRMUtils.deepDispose(this.#vrm.scene);
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #draw() {
    const rows = Math.min(Math.round(this.canvas.clientHeight * devicePixelRatio), this.#mostRows);
    if (rows === 0) return;
    if (rows !== this.canvas.height) this.#renderer.setSize(Math.round(rows * ASPECT), rows, false);
    const now = performance.now();
    const seconds = Math.min((now - this.#drawnAt) / 1000, LONGEST_STEP_S);
    this.#drawnAt = now;
    this.#acting.step(seconds);
    this.#vrm.update(seconds);
    this.#renderer.render(this.#scene, this.#camera);
  }
}
