// The walk view. Where the room is larger than its window, the window follows the visitor. Words stand beside it.

import { citations } from "./cards.js";
import { FIRE, WIDE, beside, distance, goals, step } from "./floor.js";
import { element, make, portrait, put } from "./parts.js";

/**
 * @import { Said, Salon } from "../../page-types.js"
 * @import { Point } from "./floor.js"
 * @import { Words } from "./parts.js"
 * @typedef {Point & { goal: Point, pawn: HTMLElement }} Walker
 */

/** Distances are in percent of the room's height, and speeds in that unit per second. */
const NEAR = 17;
const EARSHOT = 24;
const STROLL = 14;
const STRIDE = 42;
const OMEN_MS = 9000;
/** @type {Record<string, [number, number]>} */
const KEYS = {
  ArrowUp: [0, -1],
  KeyW: [0, -1],
  ArrowDown: [0, 1],
  KeyS: [0, 1],
  ArrowLeft: [-1, 0],
  KeyA: [-1, 0],
  ArrowRight: [1, 0],
  KeyD: [1, 0],
};

const [room, pane, overheard] = ["ballroom", "window", "overheard"].map(element);
/** @type {Walker} */
const player = { x: 50, y: 92, goal: { x: 50, y: 92 }, pawn: element("player") };
/** @type {Walker[]} */
let walkers = [];
/** @type {{ salon: Salon, words: Words } | undefined} */
let shown;
/** @type {Set<string>} */
const held = new Set();
let omenShownAt = -Infinity;
let lastFrameAt = 0;

/**
 * @param {"omen" | "whisper" | "thought" | "hint"} kind
 * @param {[string, string][]} lines Each with who it is from.
 */
function overhear(kind, lines) {
  if (overheard.dataset.said === String(lines)) return;
  overheard.dataset.said = String(lines);
  overheard.className = kind;
  overheard.replaceChildren(...lines.map(([name, text]) => make("p", name && make("b", name), text)));
}

/**
 * @param {Salon} salon
 * @param {Words} words
 */
function listenAround({ guests, whispers, candle }, words) {
  const near = walkers.filter((walker) => distance(walker, player) < NEAR);
  const nearest = near.sort((a, b) => distance(a, player) - distance(b, player))[0];
  const isByTheFire =
    whispers.length > 0 &&
    whispers.every(([at]) => guests[at].place.at === "fire") &&
    distance(player, FIRE) < EARSHOT;
  const guest = guests[walkers.indexOf(nearest)];
  walkers.forEach((walker) => walker.pawn.classList.toggle("thinking", walker === nearest && !isByTheFire));
  if (performance.now() - omenShownAt < OMEN_MS) overhear("omen", [[words.candle, candle.at(-1) ?? ""]]);
  else if (isByTheFire) {
    overhear(
      "whisper",
      whispers.map(([at, text]) => [`${guests[at].name} ${words.whispers}`, text]),
    );
  } else if (guest) overhear("thought", [[`${guest.name} ${words.thinks}`, guest.thought]]);
  else overhear("hint", [["", words.steps]]);
}

/**
 * How far the room is moved along one axis, to keep the visitor in the middle without showing what lies past a wall.
 * @param {number} percent The visitor's place.
 * @param {number} roomSize
 * @param {number} paneSize
 */
function offset(percent, roomSize, paneSize) {
  const spare = paneSize - roomSize;
  return spare > 0 ? spare / 2 : Math.max(spare, Math.min(0, paneSize / 2 - (roomSize * percent) / 100));
}

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = Math.min(0.25, (now - lastFrameAt) / 1000);
  lastFrameAt = now;
  if (!shown || element("walk").hidden) return;
  const across = offset(player.x, room.offsetWidth, pane.clientWidth);
  const down = offset(player.y - 6, room.offsetHeight, pane.clientHeight);
  room.style.translate = `${across}px ${down}px`;
  if (held.size > 0) walkByKeys();
  for (const walker of [player, ...walkers]) {
    const next = step(walker, walker.goal, seconds * (walker === player ? STRIDE : STROLL));
    walker.pawn.classList.toggle("walking", distance(next, walker) > 0.02);
    Object.assign(walker, next);
    put(walker.pawn, walker.x, walker.y).style.zIndex = String(Math.round(walker.y));
  }
  listenAround(shown.salon, shown.words);
}

function walkByKeys() {
  const [across, down] = [...held].reduce(([x, y], key) => [x + KEYS[key][0], y + KEYS[key][1]], [0, 0]);
  player.goal = { x: player.x + (6 * across) / WIDE, y: player.y + 6 * down };
}

/**
 * @param {Salon} salon
 * @param {Said | null} heard
 * @param {Words} words
 */
export function drawWalk(salon, heard, words) {
  const before = salon.id === shown?.salon.id ? shown.salon : undefined;
  if (!before) walkers = [];
  shown = { salon, words };
  const spots = goals(salon);
  if (!before || walkers.length !== spots.length) {
    walkers = salon.guests.map((guest, at) => {
      const pawn = make(`div.pawn.cloak-${at}`, make("i", portrait(guest)), make("b", guest.name));
      return walkers[at] ?? { ...spots[at], goal: spots[at], pawn };
    });
    element("walkers").replaceChildren(...walkers.map(({ pawn }) => pawn));
  }
  walkers.forEach((walker, at) => {
    walker.goal = spots[at];
    walker.pawn.classList.toggle("speaking", heard?.speaker === at);
  });
  const [said, spoken] = [heard ?? salon.lines.at(-1), element("spoken")];
  spoken.classList.toggle("over", !heard);
  if (spoken.dataset.said !== said?.text) {
    spoken.dataset.said = said?.text;
    const name = said && (said.speaker === null ? words.visitor : salon.guests[said.speaker].name);
    spoken.replaceChildren(
      ...(said ? [make("b", name ?? ""), said.text || words.withheld, ...citations(salon, said, words)] : []),
    );
  }
  if (before && salon.candle.length > before.candle.length) {
    omenShownAt = performance.now();
    element("candle").classList.remove("lit");
  }
}

room.onpointerdown = (/** @type {PointerEvent} */ { target, clientX, clientY }) => {
  if (target instanceof Element && target.closest("#candle")) return;
  const box = room.getBoundingClientRect();
  const aim = { x: (100 * (clientX - box.x)) / box.width, y: (100 * (clientY - box.y)) / box.height };
  player.goal = beside(aim, walkers);
  omenShownAt = -Infinity;
};
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (!(event.code in KEYS) || element("walk").hidden || isTyping) return;
  event.preventDefault();
  held.add(event.code);
  walkByKeys();
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
requestAnimationFrame(frame);
