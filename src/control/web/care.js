// The viewers in distress, above every section, with a chime for each new one.

import { onClick, order } from "./actions.js";
import { element, flagTitle, write } from "./dom.js";
import { drawList } from "./list.js";
import { notify } from "./notices.js";
import { onState } from "./sync.js";

/** @import { ListedConcern } from "../../page-types.js" */

/** The chime comes back this often until the operator has seen the message. */
const CHIME_EVERY_MS = 30_000;
const CHIME_HERTZ = [660, 880, 660];
const NOTE_S = 0.25;
let newest = 0;
let chimedAt = 0;
/** @type {AudioContext | undefined} */
let speaker;

function chime() {
  speaker ??= new AudioContext();
  // A browser keeps a page silent until it has been clicked once.
  if (speaker.state === "suspended") speaker.resume();
  if (speaker.state !== "running" && !navigator.userActivation.hasBeenActive) return;
  chimedAt = Date.now();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = speaker.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(speaker, { frequency });
    const volume = new GainNode(speaker, { gain: 0 });
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_S);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_S);
  }
}

/** @param {number} seconds */
function ago(seconds) {
  return seconds < 60 ? "just now" : `${Math.floor(seconds / 60)} min ago`;
}

/** @param {ListedConcern[]} concerns */
function draw(concerns) {
  const last = concerns.at(-1)?.id ?? 0;
  element("care").hidden = !last;
  flagTitle("care", last ? "A viewer needs you" : "");
  if (last > newest) {
    chimedAt = 0;
    element("attention").scrollTo(0, 0);
  }
  newest = last;
  if (last && Date.now() - chimedAt > CHIME_EVERY_MS) chime();
  write(element("care-title"), concerns.length > 1 ? "Viewers in distress" : "A viewer in distress");
  const rows = concerns.map(({ id, login, name, messages, answer, age_s }) => ({
    key: String(id),
    title: name,
    text: messages.join("\n"),
    note: ago(age_s) + (answer ? ` · Answered: ${answer}` : ""),
    actions: {
      "Ignore as a troll": () => order("ignore", { login }).then(() => notify(`${name} is ignored.`)),
    },
  }));
  drawList("concerns", rows.reverse());
}

onState(({ care }) => draw(care));
onClick(element("care-seen"), () => order("seen", { id: newest }));
