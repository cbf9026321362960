// The walk view. Positions are in percent of the ballroom, which is 16 by 9.

import { around, element, make, portrait, put } from "./parts.js";

/**
 * @import { Said, Salon } from "../../page-types.js"
 * @import { Words } from "./parts.js"
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { goal: Point, pawn: HTMLElement }} Walker
 */

const WIDE = 16 / 9;
const TABLE = { x: 50, y: 55, reach: 19 };
const WALLS = { left: 7, right: 88, top: 22, bottom: 92 };
const FIRE = { x: 85, y: 52 };
const CORNERS = [
  { x: 14, y: 30 },
  { x: 13, y: 84 },
  { x: 27, y: 88 },
  { x: 10, y: 58 },
  { x: 28, y: 26 },
];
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

const room = element("ballroom");
/** @type {Walker} */
const player = { x: 36, y: 90, goal: { x: 36, y: 90 }, pawn: element("player") };
/** @type {Walker[]} */
let walkers = [];
/** @type {Salon | undefined} */
let shown;
/** @type {Set<string>} */
const held = new Set();
/** How many of the candle's omens have been shown. It is -1 before the first draw, which shows no old one. */
let omens = -1;
let omenTimer = 0;
let lastFrameAt = 0;

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot((a.x - b.x) * WIDE, a.y - b.y);

/**
 * @param {Salon} salon
 * @param {number} at
 * @returns {Point}
 */
function goalOf(salon, at, facing = true) {
  const { place } = salon.guests[at];
  if (place.at === "apart") return CORNERS[at];
  if (place.at === "fire") return { x: FIRE.x, y: FIRE.y + (salon.whispers[0]?.[0] === at ? -9 : 11) };
  if (place.at === "facing" && facing) {
    const other = goalOf(salon, place.guest, false);
    return {
      x: other.x + (other.x > 75 || (other.x < TABLE.x && other.x > 25) ? -7.5 : 7.5),
      y: other.y + 3 * (at % 3),
    };
  }
  const [x, y] = around(at, salon.guests.length);
  return { x: TABLE.x + (25 * x) / WIDE, y: TABLE.y + 25 * y };
}

/**
 * One step toward the goal, around the table and within the walls.
 * @param {Walker} walker
 * @param {number} length
 */
function step(walker, length) {
  const left = distance(walker, walker.goal);
  walker.pawn.classList.toggle("walking", left > 0.5);
  if (left < 0.01) return;
  const share = Math.min(1, length / left);
  let x = walker.x + (walker.goal.x - walker.x) * share;
  let y = walker.y + (walker.goal.y - walker.y) * share;
  if (distance({ x, y }, TABLE) < TABLE.reach) {
    // The straight way crosses the table, so follow its edge, the shorter way round.
    const bearing = (/** @type {Point} */ point) => Math.atan2(point.y - TABLE.y, (point.x - TABLE.x) * WIDE);
    const turn = Math.atan2(
      Math.sin(bearing(walker.goal) - bearing(walker)),
      Math.cos(bearing(walker.goal) - bearing(walker)),
    );
    const angle = bearing(walker) + Math.sign(turn) * Math.min(Math.abs(turn), length / TABLE.reach);
    x = TABLE.x + (TABLE.reach * Math.cos(angle)) / WIDE;
    y = TABLE.y + TABLE.reach * Math.sin(angle);
  }
  walker.x = Math.min(WALLS.right, Math.max(WALLS.left, x));
  walker.y = Math.min(WALLS.bottom, Math.max(WALLS.top, y));
}

/**
 * @param {HTMLElement} bubble
 * @param {Point | undefined} above
 * @param {[string, string][]} lines Each with who it is from.
 */
function say(bubble, above, lines) {
  bubble.hidden = !above || lines.length === 0;
  if (above) {
    put(bubble, Math.min(82, Math.max(17, above.x)), above.y).classList.toggle("below", above.y < 42);
  }
  if (bubble.dataset.said !== String(lines)) {
    bubble.replaceChildren(...lines.map(([name, text]) => make("span", make("b", name), text)));
  }
  bubble.dataset.said = String(lines);
}

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = Math.min(0.25, (now - lastFrameAt) / 1000);
  lastFrameAt = now;
  if (!shown || element("walk").hidden) return;
  const [dx, dy] = [...held].reduce(([x, y], key) => [x + KEYS[key][0], y + KEYS[key][1]], [0, 0]);
  if (held.size > 0) player.goal = { x: player.x + (6 * dx) / WIDE, y: player.y + 6 * dy };
  for (const walker of [player, ...walkers]) {
    step(walker, seconds * (walker === player ? STRIDE : STROLL));
    put(walker.pawn, walker.x, walker.y).style.zIndex = String(Math.round(walker.y));
  }
  const { guests, whispers } = shown;
  const overhears =
    whispers.length > 0 &&
    whispers.every(([at]) => guests[at].place.at === "fire") &&
    distance(player, FIRE) < EARSHOT;
  say(
    element("whisper"),
    overhears ? { x: FIRE.x - 6, y: FIRE.y - 9 } : undefined,
    whispers.map(([at, text]) => [guests[at].name, text]),
  );
  const nearest = walkers
    .filter((walker) => distance(walker, player) < NEAR)
    .sort((a, b) => distance(a, player) - distance(b, player))[0];
  const guest = guests[walkers.indexOf(nearest)];
  say(element("thought"), overhears ? undefined : nearest, guest ? [[guest.name, guest.thought]] : []);
}

/**
 * @param {Salon} salon
 * @param {Said | null} heard
 * @param {Words} words
 */
export function drawWalk(salon, heard, words) {
  if (salon.id !== shown?.id || salon.guests.length !== walkers.length) {
    walkers = salon.guests.map((guest, at) => ({
      ...goalOf(salon, at),
      goal: FIRE,
      pawn: make(`div.pawn.cloak-${at}`, make("i", portrait(guest)), make("b", guest.name)),
    }));
    element("walkers").replaceChildren(...walkers.map(({ pawn }) => pawn));
  }
  shown = salon;
  walkers.forEach((walker, at) => {
    walker.goal = goalOf(salon, at);
    walker.pawn.classList.toggle("speaking", heard?.speaker === at);
  });
  element("spoken").hidden = !heard;
  if (heard) {
    element("spoken").replaceChildren(
      make("b", heard.speaker === null ? words.visitor : salon.guests[heard.speaker].name),
      heard.text || words.withheld,
    );
  }
  if (omens >= 0 && salon.candle.length > omens) {
    say(element("omen"), { x: TABLE.x, y: TABLE.y + 6 }, [[words.candle, salon.candle.at(-1) ?? ""]]);
    element("candle").ariaBusy = null;
    clearTimeout(omenTimer);
    omenTimer = setTimeout(() => (element("omen").hidden = true), OMEN_MS);
  }
  omens = salon.candle.length;
}

room.onpointerdown = (/** @type {PointerEvent} */ { target, clientX, clientY }) => {
  if (target instanceof Element && target.closest("#candle")) return;
  const box = room.getBoundingClientRect();
  player.goal = { x: (100 * (clientX - box.x)) / box.width, y: (100 * (clientY - box.y)) / box.height };
};
addEventListener("keydown", (event) => {
  if (
    !(event.code in KEYS) ||
    element("walk").hidden ||
    (event.target instanceof Element && event.target.matches("input, select"))
  ) {
    return;
  }
  event.preventDefault();
  held.add(event.code);
  player.goal = { x: player.x + (6 * KEYS[event.code][0]) / WIDE, y: player.y + 6 * KEYS[event.code][1] };
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
requestAnimationFrame(frame);
