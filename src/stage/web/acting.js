// How a 3D model moves: its rest pose, breathing, gaze, blinking, moods and mouth. A VRM file brings none of that.

import { Object3D, Vector3 } from "./three-vrm.js";

/** @import { VRM, VRMHumanBoneName } from "./three-vrm.js" */

/** VRM's mouth shapes, in the order in which antenne numbers them. */
const VOWELS = ["aa", "ih", "ou", "ee", "oh"];
const MOODS = ["happy", "relaxed", "sad", "angry", "surprised"];
/** At full strength, most models shut their eyes or gape. */
const MOOD_STRENGTH = 0.65;
/** How quickly each thing follows its cue. At 10, it is most of the way there in a tenth of a second. */
const QUICKNESS = { mouth: 28, eyelids: 45, mood: 6, body: 3, gaze: 12 };
const BREATH_S = 4.2;

export class Acting {
  #vrm;
  #cues;
  #viewer;
  #gaze = new Object3D();
  #glance = new Vector3();
  #nextGlance = 0;
  #time = 0;
  #opening = 0;
  #vowel = VOWELS[0];
  /** @type {Record<string, number>} */
  #eased = {};

  /**
   * @param {VRM} vrm
   * @param {DOMStringMap} cues
   * @param {Vector3} viewer Where the camera is.
   */
  constructor(vrm, cues, viewer) {
    this.#vrm = vrm;
    this.#cues = cues;
    this.#viewer = viewer;
    this.#gaze.position.copy(viewer);
    if (vrm.lookAt) vrm.lookAt.target = this.#gaze;
    // A model may ask that a mood hold its mouth still, but a host speaks in every mood.
    for (const expression of vrm.expressionManager?.expressions ?? []) expression.overrideMouth = "none";
    this.#moveBody(0);
    vrm.humanoid.update();
    vrm.springBoneManager?.reset();
  }

  /**
   * @param {number} opening
   * @param {number} vowel
   */
  speak(opening, vowel) {
    this.#opening = opening;
    this.#vowel = this.#vrm.expressionManager?.getExpression(VOWELS[vowel]) ? VOWELS[vowel] : VOWELS[0];
  }

  /** @param {number} seconds Since the last step. */
  step(seconds) {
    this.#time += seconds;
    this.#moveBody(seconds);
    this.#moveEyes(seconds);
    const { attitude, blinking } = this.#cues;
    /** @type {(name: string, goal: number, quickness: number) => void} */
    const express = (name, goal, quickness) =>
      this.#vrm.expressionManager?.setValue(name, this.#ease(name, goal, quickness, seconds));
    for (const vowel of VOWELS) express(vowel, vowel === this.#vowel ? this.#opening : 0, QUICKNESS.mouth);
    for (const mood of MOODS) {
      const share = mood === attitude ? 1 : mood === "happy" && attitude === "animated" ? 0.6 : 0;
      express(mood, share * MOOD_STRENGTH, QUICKNESS.mood);
    }
    express("blink", Number(blinking === "true"), QUICKNESS.eyelids);
  }

  /** @type {(name: string, goal: number, quickness: number, seconds: number) => number} */
  #ease(name, goal, quickness, seconds) {
    const now = this.#eased[name] ?? 0;
    return (this.#eased[name] = now + (goal - now) * (1 - Math.exp(-quickness * seconds)));
  }

  /** @param {number} seconds */
  #moveBody(seconds) {
    const { attitude, speaking, thinking } = this.#cues;
    /** @type {(name: string, holds: boolean) => number} */
    const share = (name, holds) => this.#ease(name, Number(holds), QUICKNESS.body, seconds);
    const talking = share("talking", speaking === "true");
    const lively = share("lively", attitude === "animated" || attitude === "happy");
    const pondering = share("pondering", thinking === "true" && speaking !== "true");
    const drooping = share("drooping", attitude === "sad");
    /** @param {number} period In seconds. Periods that share no factor keep the sway from looking like a loop. */
    const wave = (period) => Math.sin((2 * Math.PI * this.#time) / period);
    const breath = wave(BREATH_S);
    this.#turn("spine", 0.012 * breath, 0.03 * wave(11.3), 0.012 * wave(7.9));
    this.#turn("chest", -0.022 * breath, 0, 0);
    this.#turn(
      "head",
      0.035 * talking * wave(1.3) + 0.14 * drooping - 0.07 * pondering,
      0.05 * wave(6.7) + 0.04 * talking * wave(2.9),
      0.025 * wave(9.1) + 0.1 * pondering + 0.04 * lively * wave(2.3),
    );
    for (const [side, sign] of /** @type {const} */ ([
      ["left", 1],
      ["right", -1],
    ])) {
      const gesture = lively * (1.1 + 0.25 * wave(sign > 0 ? 1.7 : 2.1));
      // Models load in a T-pose.
      this.#turn(`${side}UpperArm`, 0, 0, -sign * (1.25 - 0.015 * breath - 0.1 * lively));
      this.#turn(`${side}LowerArm`, 0, -sign * (0.3 + gesture), 0);
    }
  }

  /** @type {(bone: VRMHumanBoneName, x: number, y: number, z: number) => void} */
  #turn(bone, x, y, z) {
    // A 0.x model faces the other way, so two of its axes are reversed.
    const sign = this.#vrm.meta.metaVersion === "0" ? -1 : 1;
    this.#vrm.humanoid.getNormalizedBoneNode(bone)?.rotation.set(sign * x, y, sign * z);
  }

  /**
   * The eyes rest on the viewer, with small glances away, and go up while the host thinks.
   * @param {number} seconds
   */
  #moveEyes(seconds) {
    if (this.#time > this.#nextGlance) {
      const reach = Math.random() < 0.6 ? 0.02 : 0.2;
      this.#glance.set(2 * Math.random() - 1, Math.random() - 0.5, 0).multiplyScalar(reach);
      this.#nextGlance = this.#time + 0.8 + 2.5 * Math.random();
    }
    const up = new Vector3(0.25, 0.3, 0).multiplyScalar(this.#eased.pondering ?? 0);
    const goal = up.add(this.#glance).multiplyScalar(this.#viewer.z).add(this.#viewer);
    this.#gaze.position.lerp(goal, 1 - Math.exp(-QUICKNESS.gaze * seconds));
  }
}
