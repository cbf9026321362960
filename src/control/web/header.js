// The header: what the host is doing, and the buttons that take over.

import { onClick, order } from "./actions.js";
import { element, write } from "./dom.js";
import { dismissError } from "./notices.js";
import { onLink, onState } from "./sync.js";

const MODES = { live: "On air", rehearsal: "Rehearsal", replay: "Replay", salon: "Salon" };

/**
 * @param {"on" | "off" | "fault" | ""} state
 * @param {string} label
 * @param {string} detail
 * @param {number | null} countdown
 */
function draw(state, label, detail = "", countdown = null) {
  element("lamp").dataset.state = state;
  write(element("lamp"), label);
  write(element("activity"), detail.charAt(0).toUpperCase() + detail.slice(1));
  write(element("countdown"), countdown === null ? "" : `${Math.ceil(countdown)} s`);
}

onState(({ mode, on_air, holds, health, detail, countdown_s }) => {
  const paused = holds.includes("operator") || holds.includes("moderator");
  const label = on_air ? MODES[mode] : paused ? "Paused" : "Off air";
  if (Object.values(health).some(Boolean)) draw("fault", `${label} · fault`, detail, countdown_s);
  else draw(on_air ? "on" : "off", label, detail, countdown_s);
  element("resume").classList.toggle("primary", paused);
});
onLink((link) => {
  // Whatever failed meanwhile has kept its text, and the error would say that the link is still down.
  if (link === "connected" && !element("lost").hidden) dismissError();
  element("lost").hidden = link !== "lost";
  if (link === "lost") draw("fault", "Not connected");
  else if (link !== "connected") draw("", "Locked");
});
for (const name of ["interrupt", "pause", "resume"]) onClick(element(name), () => order(name));
