// Draws what the daemon pushes. The page keeps no state of its own, so a reload loses nothing.

import { drawCards } from "./cards.js";
import { element } from "./dom.js";
import { Host } from "./host.js";
import { beat } from "./metronome.js";
import { drawPanel } from "./panel.js";
import { drawProps } from "./props.js";
import { Speaker, samplesIn } from "./speaker.js";

/** @import { Look, OnAir } from "../../page-types.js" */

const RECONNECT_MS = 1000;
/** The daemon sends something every few seconds, so a longer silence is a dead link. */
const SILENCE_MS = 12_000;
/** A caption stays this long after its speech ends, unless the speech was cut. */
const LINGER_MS = 700;
const LONG_CAPTION = 110;
/** @type {OnAir} */
const EMPTY = {
  scene: "",
  thinking: false,
  working: false,
  page: null,
  panel: null,
  music: null,
  cut: false,
  speech: null,
};

const options = new URLSearchParams(location.search);
const stage = element("stage");
const host = new Host(stage, element("avatar"));
const speaker = new Speaker(element("unmute"));
document.body.classList.toggle("transparent", options.has("transparent"));
const filmed = document.body.classList.toggle("filmed", options.has("filmed"));
if (filmed) beat();

/** @type {Look | undefined} */
let look;
let onAir = EMPTY;
let lingering = 0;

function drawScene() {
  const scenery = element("scenery");
  const source = look?.scenes[onAir.scene] ?? "";
  stage.dataset.scene = onAir.scene;
  if (scenery.dataset.source === source) return;
  scenery.dataset.source = source;
  if (!source) return scenery.replaceChildren();
  const picture = new Image();
  picture.alt = "";
  picture.onload = () => {
    if (scenery.dataset.source === source) {
      scenery.replaceChildren(...[...scenery.children].slice(-1), picture);
    }
  };
  picture.onerror = () => delete scenery.dataset.source;
  picture.onanimationend = () => picture.previousElementSibling?.remove();
  picture.src = source;
}

function drawSpeech() {
  const { speech } = onAir;
  const caption = element("caption");
  element("words").textContent = speech?.caption ?? "";
  element("speaker").textContent = speech?.speaker ?? "";
  caption.hidden = !speech?.caption || !look?.captions;
  caption.classList.toggle("long", (speech?.caption.length ?? 0) > LONG_CAPTION);
  host.pose(speech?.attitude);
}

function draw() {
  if (!look) return;
  if (onAir.panel || onAir.page) stage.dataset.beside = onAir.panel ? "panel" : "page";
  else delete stage.dataset.beside;
  drawScene();
  drawCards(onAir.speech, look);
  drawProps(onAir, look.words);
  drawPanel(onAir.panel, onAir.speech?.speaker);
  stage.dataset.thinking = String(onAir.thinking);
  stage.dataset.speaking = String(onAir.speech !== null && !onAir.speech.speaker);
  clearTimeout(lingering);
  if (onAir.speech || onAir.cut) drawSpeech();
  else lingering = setTimeout(drawSpeech, LINGER_MS);
}

/** @param {Look} next */
function dress(next) {
  // Reload after an update of the daemon, since OBS can keep a page open for weeks.
  if (look && look.version !== next.version) location.reload();
  look = next;
  document.documentElement.lang = look.language;
  element("name").textContent = look.name;
  element("role").textContent = look.words.role;
  host.dress(look);
  speaker.enable(look.sound && !options.has("muted"));
  drawSpeech();
  draw();
}

/** @param {MessageEvent<string | ArrayBuffer>} message */
function receive({ data }) {
  if (typeof data !== "string") {
    const [level] = new Float32Array(data, 0, 1);
    const [vowel] = new Uint16Array(data, 4, 1);
    const delay = speaker.play(samplesIn(data));
    setTimeout(() => {
      host.voice(onAir.speech?.speaker ? 0 : level, vowel);
      if (filmed) beat();
    }, delay);
    return;
  }
  /** @type {{ look?: Look, on_air?: OnAir }} */
  const news = JSON.parse(data);
  if (news.look) dress(news.look);
  if (news.on_air) {
    // Queued sound is dropped on a cut, but not while music plays, which would get a gap.
    if (news.on_air.cut && !onAir.cut && !news.on_air.music) speaker.hush();
    onAir = news.on_air;
    draw();
  }
}

function connect() {
  const socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/stage/socket${options.has("muted") ? "?muted" : ""}`,
  );
  socket.binaryType = "arraybuffer";
  const giveUp = () => {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    // Only the scene stays, since a frozen countdown or page would look like a show that goes on.
    onAir = { ...EMPTY, scene: onAir.scene, cut: true };
    draw();
    setTimeout(connect, RECONNECT_MS);
  };
  let watchdog = setTimeout(giveUp, SILENCE_MS);
  socket.onclose = giveUp;
  socket.onmessage = (message) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, SILENCE_MS);
    receive(message);
  };
}

connect();
