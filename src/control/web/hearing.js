// The open microphone: its mute, its level, and what the host made of it.

import { attempt, onClick, order } from "./actions.js";
import { ask } from "./api.js";
import { all, drawChildren, element, field, flagTitle, write } from "./dom.js";
import { drawList } from "./list.js";
import { onState } from "./sync.js";

/** @import { MicStatus } from "../../page-types.js" */

/** The meter shows this many decibels. */
const METER_RANGE = 60;
const [choice] = all('[data-setting="mic.input"]');
let isMuted = false;

/**
 * @param {MicStatus} mic
 * @param {string | null | undefined} fault Undefined until the microphone has opened.
 */
function describe({ muted, open, speaking, echoes }, fault) {
  if (muted) return "Muted.";
  if (fault === undefined) return "Loading the hearing. The first time, that is a download.";
  if (fault) return "The host cannot hear you.";
  if (!open) return "Closed while the stream is off.";
  if (echoes) return "The host's voice comes back into your microphone. Headphones would help.";
  return speaking ? "You are speaking." : "Listening.";
}

onState(({ mic, mic_level, health }, { settings }) => {
  isMuted = mic?.muted ?? false;
  element("mute").hidden = element("hearing").hidden = !mic;
  element("muted").hidden = !isMuted;
  element("mute").classList.toggle("primary", isMuted);
  write(element("mute-label"), isMuted ? "Unmute" : "Mute me");
  write(
    element("muted-detail"),
    settings["mic.broadcast"] ? "Neither the host nor your viewers hear you." : "The host does not hear you.",
  );
  flagTitle("muted", isMuted ? "Muted" : "");
  if (!mic) return;
  field("mic-level").value = String(Math.max(0, 1 + (20 * Math.log10(mic_level)) / METER_RANGE));
  write(element("mic-state"), describe(mic, health.mic));
  drawList(
    "heard",
    mic.heard.map(({ text, addressed }, at) => ({
      key: String(at),
      title: addressed ? "To the host" : "",
      text,
      mark: addressed ? "answered" : "",
    })),
  );
});

onClick(element("mute"), () => order(isMuted ? "unmute" : "mute"));
// Listing the devices takes the sound system a moment, so it waits until they are wanted.
choice.addEventListener("focus", () =>
  attempt(choice, async () =>
    drawChildren(element("microphones"), ["default", ...(await ask("microphones")).names]),
  ),
);
