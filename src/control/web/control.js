// The control room's frame: signing in, following the daemon, the sections and the keys.

import { Unauthorised, call, hasToken, notify, order, rememberToken } from "./api.js";
import { drawCare } from "./care.js";
import { all, element, field, onSubmit, write } from "./dom.js";
import { drawLive } from "./live.js";
import { loadMemory } from "./memory.js";
import { loadSetup } from "./setup.js";
import { drawShows } from "./shows.js";
import { drawStream } from "./stream.js";
import "./talk.js";
import { drawTools } from "./tools.js";

/** @import { Status } from "../../page-types.js" */

const POLL_MS = 400;
/** @type {Record<string, string>} */
const KEYS = { i: "interrupt", p: "pause", r: "resume", a: "approve", d: "drop" };
let revision = "";
let polls = 0;
let nextPoll = 0;

/**
 * @param {string} state
 * @param {string} label
 * @param {string} detail
 * @param {number | null} countdown
 */
function drawHeader(state, label, detail, countdown = null) {
  element("lamp").dataset.state = state;
  write(element("lamp"), label);
  write(element("activity"), detail.charAt(0).toUpperCase() + detail.slice(1));
  write(element("countdown"), countdown === null ? "" : `${Math.ceil(countdown)} s`);
}

/** @param {Status} status */
async function draw(status) {
  const on = { live: "On air", rehearsal: "Rehearsal", replay: "Replay", salon: "Salon" }[status.mode];
  drawHeader(status.on_air ? "on" : "off", status.on_air ? on : "Off air", status.detail, status.countdown_s);
  element("resume").classList.toggle("primary", status.paused);
  if (!element("preview").hasAttribute("src")) element("preview").setAttribute("src", "/stage?muted");
  if (revision !== status.revision) await loadSetup();
  revision = status.revision;
  drawCare(status.care);
  drawLive(status);
  drawTools(status.tools);
  drawShows(status.shows, status.show);
  drawStream(status.stream);
  element("room").hidden = false;
}

async function poll() {
  clearTimeout(nextPoll);
  const mine = ++polls;
  element("sign-in").hidden = hasToken();
  if (!hasToken()) {
    element("room").hidden = true;
    return drawHeader("", "Locked", "");
  }
  try {
    const status = await (await call("status")).json();
    if (mine === polls) await draw(status);
  } catch (error) {
    if (error instanceof Unauthorised) notify(error.message, "error");
    else drawHeader("lost", "No link", "antenne does not answer; this page keeps trying");
  }
  if (mine === polls) nextPoll = setTimeout(poll, POLL_MS);
}

/** Saves the token from the URL fragment, and clears the address bar at once, since it may be on stream. */
function takeTokenFromAddress() {
  if (location.hash.startsWith("#token=")) {
    rememberToken(location.hash);
    history.replaceState(null, "", location.pathname);
  }
  poll();
}

for (const button of all("[data-call]")) button.onclick = () => order(button.dataset.call ?? "");
for (const tab of all("[data-section]")) {
  tab.onclick = () => {
    for (const other of all("[data-section]")) {
      other.ariaCurrent = other === tab ? "page" : null;
      element(other.dataset.section ?? "").hidden = other !== tab;
    }
    if (tab.dataset.section === "memory") loadMemory();
  };
}
document.addEventListener("keydown", (event) => {
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.repeat ||
    document.querySelector("dialog[open]") ||
    !event.key
  ) {
    return;
  }
  const typing =
    event.target instanceof Element &&
    event.target.matches("textarea, select, input:not([type=checkbox], [type=range])");
  const id = event.key === "Escape" ? "interrupt" : typing ? undefined : KEYS[event.key.toLowerCase()];
  if (id && element(id).checkVisibility()) element(id).click();
});
onSubmit("sign-in", (form) => {
  rememberToken(field("token").value);
  form.reset();
  poll();
});
document.addEventListener("ordered", poll);
addEventListener("hashchange", takeTokenFromAddress);
takeTokenFromAddress();
