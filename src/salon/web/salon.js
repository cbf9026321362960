// The salon's frame: following antenne, and choosing the view and the evening that it shows.

// @ts-expect-error antenne serves the other pages' modules at these addresses.
import { Speaker, samplesIn } from "/stage/speaker.js";
import { Locked, attempt, call, download, notify, onFiles, onPress, inBase64, words } from "./api.js";
import { drawConvening, drawPast } from "./convene.js";
import { closeFilm, openFilm } from "./film.js";
import { drawHall } from "./hall.js";
import { button, dialog, drawHeading, element, make } from "./parts.js";
import { drawReplay } from "./replay.js";
import { drawTable } from "./table.js";
import { drawVisiting } from "./visiting.js";
import { drawWalk } from "./walk.js";

/** @import { HallEvening, Salon, SalonPage } from "../../page-types.js" */

const POLL_MS = 400;
const PLACE = "antenne-salon-place";
const LIVE_VIEWS = ["table", "walk"];
const MAX_REPLAY_MIB = 32;

/** @type {SalonPage | undefined} */
let state;
/** A stored evening that is shown in place of the latest. @type {{ key: string, salon: Salon } | undefined} */
let opened;
let view = "";
/** Who is being heard. @type {string | null} */
let onAir = null;
/** The last answer, so that an unchanged one draws nothing. */
let lastAnswer = "";

function shown() {
  const { key, salon } = opened ?? state ?? {};
  return key && salon ? { key, salon, isRunning: Boolean(state?.running) && key === state?.key } : undefined;
}

/** @param {SalonPage} state */
function standingNotice({ salon, running, voiced, is_ready, is_leaving }) {
  if (is_leaving) return words.left;
  if (!is_ready) return words["refuse-loading"];
  if (!running || !LIVE_VIEWS.includes(view)) return "";
  if (!salon?.guests.length) return words.convening;
  if (salon.phase === "closing") return words.ending;
  if (salon.arriving) return words.arriving.replace("%s", () => salon.arriving ?? "");
  return salon.phase === "questions" ? words.questions : voiced ? "" : words.captions;
}

/** @param {SalonPage} state */
function offeredViews({ running, is_leaving }) {
  const evening = shown();
  const hasLines = Boolean(evening?.salon.lines.length);
  const isOver = hasLines && !evening?.isRunning && !is_leaving;
  const offered = {
    table: running,
    walk: running,
    replay: hasLines,
    film: isOver,
    sheet: isOver && evening?.salon.lesson,
    hall: !is_leaving,
    convene: !running && !is_leaving,
  };
  return Object.entries(offered).flatMap(([name, isOffered]) => (isOffered ? [name] : []));
}

function draw() {
  if (!state) return;
  const [evening, offered] = [shown(), offeredViews(state)];
  for (const tab of document.querySelectorAll("nav button")) {
    const name = tab.getAttribute("data-view") ?? "";
    Object.assign(tab, { ariaCurrent: name === view ? "page" : null, hidden: !offered.includes(name) });
    element(name).hidden = name !== view;
  }
  for (const part of document.querySelectorAll("[data-views]")) {
    const isForThisView = part.getAttribute("data-views")?.split(" ").includes(view);
    part.toggleAttribute("hidden", !isForThisView || state.is_leaving);
  }
  element("standing").textContent = standingNotice(state);
  if (view === "convene") drawConvening(state);
  if (!evening || ["convene", "hall"].includes(view)) {
    document.title = element("question").textContent = words[view === "hall" ? "hall" : "salon"];
    element("simulated").textContent = words.simulated;
    return;
  }
  const { salon } = evening;
  drawHeading(salon, words);
  const { speaking } = salon;
  const heard =
    speaking && speaking.speaker !== null && salon.guests[speaking.speaker].name === onAir ? speaking : null;
  if (LIVE_VIEWS.includes(view)) drawVisiting(salon);
  if (view === "table") drawTable(salon, heard, words);
  if (view === "walk") drawWalk(salon, heard, words);
  if (view === "replay") drawReplay(salon, words, evening.isRunning);
  element("resume").hidden = state.running || salon.is_imported || Boolean(salon.finished && salon.synthesis);
  element("questions").hidden =
    salon.is_imported || !salon.lines.some(({ speaker, text }) => speaker === null && text);
}

/** @param {string} name */
function show(name) {
  view = name;
  if (LIVE_VIEWS.includes(view)) opened = undefined;
  const evening = shown();
  sessionStorage.setItem(PLACE, JSON.stringify({ view, key: opened?.key }));
  document.body.dataset.view = view;
  element("notice").textContent = "";
  closeFilm();
  draw();
  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (view === "film" && evening) openFilm(evening.key, evening.salon);
  if (view === "sheet" && evening) attempt(element("sheet"), () => loadSheet(evening.key));
  if (["convene", "hall"].includes(view)) loadEvenings().catch((error) => notify(error.message));
}

/** @param {string} id */
async function loadSheet(id) {
  element("sheet").replaceChildren();
  const page = await (await call("salon/sheet", { id })).text();
  const sheet = new DOMParser().parseFromString(page.slice(page.indexOf("<article")), "text/html");
  element("sheet").replaceChildren(...sheet.body.children);
}

/** @param {string} key */
async function open(key, name = "replay") {
  opened =
    key === state?.key ? undefined : { key, salon: await (await call("salon/open", { id: key })).json() };
  show(name);
}

/** @param {HallEvening} evening */
function controlsFor({ key, question, is_whole, is_imported }) {
  const control = (/** @type {string} */ word, /** @type {() => Promise<unknown>} */ work) =>
    onPress(
      button("", words[word], () => {}),
      work,
    );
  const remove = async () => {
    const box = dialog(
      words,
      make("h3", question),
      make("p", words["remove-sure"]),
      control("remove", async () => {
        await call("salon/remove", { id: key });
        box.close();
        if (opened?.key === key) opened = undefined;
        show(view);
      }),
    );
  };
  return [
    control("replay", () => open(key)),
    ...(is_whole || is_imported || state?.running
      ? []
      : [control("resume", () => call("salon/resume", { id: key }))]),
    ...(is_imported ? [control("remove", remove)] : []),
  ];
}

async function loadEvenings() {
  /** @type {HallEvening[]} */
  const evenings = await (await call("salon/list")).json();
  drawPast(evenings, controlsFor);
  drawHall(evenings, words, controlsFor);
}

/** Shows where the visitor was before a reload, if that is still there. @param {SalonPage} state */
async function restorePlace(state) {
  const place = JSON.parse(sessionStorage.getItem(PLACE) ?? "{}");
  if (place.key) await open(place.key, place.view).catch(() => {});
  const offered = offeredViews(state);
  if (!view) {
    show(offered.includes(place.view) ? place.view : (offered.find((name) => name !== "hall") ?? "hall"));
  }
}

/** @param {SalonPage} next */
async function follow(next) {
  const before = state;
  state = next;
  Object.assign(words, next.words);
  if (next.language !== before?.language) translate(next.language);
  if (!before) await restorePlace(next);
  else if (next.running && !before.running) show(view === "walk" ? view : "table");
  else if (!next.running && before.running && LIVE_VIEWS.includes(view)) {
    const offered = offeredViews(next);
    show(
      ["sheet", "replay", "convene"].find(
        (name) => offered.includes(name) && (name !== "sheet" || next.salon?.finished),
      ) ?? view,
    );
  } else if (!offeredViews(next).includes(view) && !next.is_leaving) show(next.running ? "table" : "convene");
  else draw();
}

/** @param {string} language */
function translate(language) {
  document.documentElement.lang = language;
  for (const [attribute, property] of [
    ["word", "textContent"],
    ["label", "ariaLabel"],
    ["hint", "placeholder"],
  ]) {
    for (const target of document.querySelectorAll(`[data-${attribute}]`)) {
      Object.assign(target, { [property]: words[target.getAttribute(`data-${attribute}`) ?? ""] });
    }
  }
  if (view === "convene") show(view);
}

async function poll() {
  try {
    const answer = await (await call("salon/state")).text();
    element("locked").hidden = true;
    if (answer !== lastAnswer) await follow(JSON.parse((lastAnswer = answer)));
  } catch (error) {
    lastAnswer = "";
    element("locked").hidden = !(error instanceof Locked);
    if (state && !state.is_leaving && !(error instanceof Locked)) {
      element("standing").textContent = words.lost;
    }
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
    if (typeof data !== "string") return speaker.play(samplesIn(data));
    const { look, on_air } = JSON.parse(data);
    if (look) speaker.enable(look.sound);
    if (on_air) onAir = on_air.speech?.speaker ?? null;
    if (on_air && LIVE_VIEWS.includes(view)) draw();
  };
}

for (const tab of document.querySelectorAll("nav button")) {
  tab.addEventListener("click", () => tab.ariaCurrent || show(tab.getAttribute("data-view") ?? ""));
}
onPress(element("resume"), () => call("salon/resume", { id: shown()?.key }));
onPress(element("export"), async () => {
  const [id, with_questions] = [shown()?.key, Boolean(element("questions").querySelector(":checked"))];
  await download(await call("salon/export", { id, with_questions }), `salon-${id}.html`);
});
onFiles(element("import"), async (file) => {
  await call("salon/import", { file: await inBase64(file, MAX_REPLAY_MIB) });
  await loadEvenings();
  notify(words.imported);
});
element("print").onclick = () => print();
listen();
poll();
