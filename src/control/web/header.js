// The header: what the host is doing, and the buttons that take over from him.

import { onClick, order } from "./actions.js";
import { element, write } from "./dom.js";
import { onLink, onState } from "./sync.js";

/** On a touch screen, the click comes a little after the finger has lifted. */
const CLICK_DELAY_MS = 100;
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
  element("lost").hidden = link !== "lost";
  if (link === "lost") draw("fault", "Not connected");
  else if (link !== "connected") draw("", "Locked");
});
for (const name of ["interrupt", "pause", "resume"]) onClick(element(name), () => order(name));

// The top of the page grows with what needs the operator, and a field that takes the focus must not end up under it.
new ResizeObserver(() => {
  document.documentElement.style.scrollPaddingTop = `${element("top").offsetHeight + 12}px`;
}).observe(element("top"));

// Nor may it grow or shrink in mid-click, as when leaving a field brings up an error: the button would move away.
const attention = element("attention");
addEventListener("pointerdown", () => (attention.style.height = `${attention.offsetHeight}px`));
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => setTimeout(() => attention.style.removeProperty("height"), CLICK_DELAY_MS));
}
