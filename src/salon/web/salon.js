// The salon's frame: following the daemon, the three views, and asking a guest.

// @ts-expect-error The daemon serves the other pages' modules at these addresses.
import { pushToTalk } from "/control/microphone.js";
// @ts-expect-error The same.
import { Speaker } from "/stage/speaker.js";
import { element } from "./parts.js";
import { drawReplay } from "./replay.js";
import { drawTable } from "./table.js";
import { drawWalk } from "./walk.js";
import { openWardrobe } from "./wardrobe.js";

/** @import { Salon } from "../../page-types.js" */
/** @import { Words } from "./parts.js" */

const POLL_MS = 400;
const NOTICE_MS = 6000;
const TOKEN = "antenne-token";

/** @type {{ salon: Salon | null, running: boolean, language: string, words: Words, voiced: boolean } | undefined} */
let state;
/** @type {string | null} */
let onAir = null;
/** The server's last answer, so that an unchanged one draws nothing. */
let lastAnswer = "";
let noticeShownAt = 0;
const guest = /** @type {HTMLSelectElement} */ (element("guest"));
const text = /** @type {HTMLInputElement} */ (element("text"));

/** @param {string} key */
function notify(key, detail = "") {
  element("notice").textContent = `${state?.words[key] ?? ""} ${detail}`.trim();
  noticeShownAt = Date.now();
}

/**
 * @param {string} name
 * @param {object} body
 */
async function call(name, body = {}) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${localStorage.getItem(TOKEN)}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => notify("lost"));
  if (response && !response.ok) notify("refused", (await response.json()).error);
  return response?.ok ? response : undefined;
}

function draw() {
  if (!state) return;
  const { salon, running, language, words } = state;
  document.documentElement.lang = language;
  for (const target of document.querySelectorAll("[data-word]")) {
    target.textContent = words[target.getAttribute("data-word") ?? ""];
  }
  for (const target of document.querySelectorAll("[data-label]")) {
    target.ariaLabel = words[target.getAttribute("data-label") ?? ""];
  }
  text.placeholder = words["your-question"];
  element("ask").hidden = element("end").hidden = !running || !salon?.guests.length;
  element("export").hidden = !salon?.lines.length;
  if (!salon) return;
  document.title = element("question").textContent = salon.question;
  if (
    [...guest.options].map((option) => option.text).join() !== salon.guests.map(({ name }) => name).join()
  ) {
    guest.replaceChildren(...salon.guests.map(({ name }) => new Option(name)));
  }
  const { speaking } = salon;
  const heard =
    speaking && speaking.speaker !== null && salon.guests[speaking.speaker].name === onAir ? speaking : null;
  drawTable(salon, heard, words);
  drawWalk(salon, heard, words);
  if (!element("replay").hidden) drawReplay(salon, words);
}

/** @param {string} view */
function show(view) {
  for (const tab of document.querySelectorAll("nav button")) {
    const name = tab.getAttribute("data-view") ?? "";
    [tab.ariaCurrent, element(name).hidden] = [name === view ? "page" : null, name !== view];
  }
  document.body.dataset.view = view;
  draw();
}

async function poll() {
  const answer = await (await call("salon/state"))?.text().catch(() => undefined);
  if (answer && answer !== lastAnswer) {
    const wasRunning = state?.running ?? true;
    state = JSON.parse(answer);
    lastAnswer = answer;
    if (wasRunning && !state?.running && state?.salon?.synthesis) show("replay");
    draw();
  }
  if (state && Date.now() - noticeShownAt > NOTICE_MS) {
    const standing = !state.salon
      ? "none"
      : state.salon.guests.length === 0
        ? "convening"
        : state.running && !state.voiced
          ? "captions"
          : "";
    element("notice").textContent = state.words[standing] ?? "";
  }
  setTimeout(poll, POLL_MS);
}

/** The stage's socket says who is being heard, and carries the sound when that plays in a page. */
function listen(speaker = new Speaker(element("unmute"))) {
  const socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/stage/socket${location.search.includes("muted") ? "?muted" : ""}`,
  );
  socket.binaryType = "arraybuffer";
  socket.onclose = () => setTimeout(listen, 2000, speaker);
  socket.onmessage = ({ data }) => {
    if (typeof data !== "string") return speaker.play(new Int16Array(data, 4));
    const { look, on_air } = JSON.parse(data);
    if (look) speaker.enable(look.sound);
    if (on_air) onAir = on_air.speech?.speaker ?? null;
    if (on_air) draw();
  };
}

/** @param {string} question */
async function ask(question) {
  if (!(await call("salon/ask", { guest: guest.selectedIndex, text: question }))) return;
  text.value = "";
  notify("asked", question);
}

for (const tab of document.querySelectorAll("nav button")) {
  tab.addEventListener("click", () => show(tab.getAttribute("data-view") ?? ""));
}
element("ask").onsubmit = (event) => {
  event.preventDefault();
  ask(text.value);
};
pushToTalk(element("speak"), {
  ended: async (/** @type {Blob | null} */ wav) => {
    if (!wav) return notify("no-microphone");
    const heard = await call("hear", wav);
    if (heard) await ask((await heard.json()).text);
  },
});
element("candle").onclick = async () =>
  (element("candle").ariaBusy = (await call("salon/candle")) ? "true" : null);
// An ended evening cannot be resumed, so it takes a second click.
element("end").onclick = async () => {
  const isSure = element("end").ariaPressed === "true";
  element("end").ariaPressed = String(!isSure);
  if (!isSure) notify("sure");
  else if (await call("salon/end")) notify("ending");
};
element("end").onblur = () => (element("end").ariaPressed = "false");
element("export").onclick = async () => {
  const replay = await (await call("salon/export"))?.blob();
  if (replay) {
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(replay),
      download: "salon.html",
    }).click();
  }
};
if (location.hash.startsWith("#token=")) {
  localStorage.setItem(TOKEN, location.hash.replace(/.*=|\W/g, ""));
  history.replaceState(null, "", location.pathname + location.search);
}
openWardrobe(notify);
listen();
poll();
