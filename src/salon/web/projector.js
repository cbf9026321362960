// Draws a film at any moment of it. The page and the saved file both use this, so they look the same.

import { blend, drawCandle, flicker, layer, paintFramed, paintGlow, paintRoom } from "./candlelight.js";
import { portrait, warnings } from "./parts.js";

/**
 * @import { Salon, Shot } from "../../page-types.js"
 * @import { Pen } from "./candlelight.js"
 * @import { Words } from "./parts.js"
 * @typedef {{ pen: Pen, salon: Salon, words: Words, room: HTMLCanvasElement, glow: HTMLCanvasElement, portraits: HTMLCanvasElement[] }} Scenery
 * @typedef {{ size: number, colour?: string, style?: string, width?: number, rows?: number }} Lettering
 */

const [WIDTH, HEIGHT] = [1280, 720];
const SERIF = 'Georgia, "Noto Serif", "DejaVu Serif", "Noto Serif CJK SC", serif';
const [GOLD, CREAM] = ["#e2b564", "#fbeccb"];
/** @type {Lettering} */
const CAPTION = { size: 32, width: 1080, rows: 2 };
const CAPTION_CHARS = 110;
/** The challenged guest is cut to this long before the words end, in seconds. */
const REACTION = 1.4;
const FADE = 0.7;

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} width
 */
function wrap(pen, text, width) {
  const rows = [""];
  // Chinese has no spaces, and may break after any character.
  for (const word of text.match(/[\u2E80-\uFFFF][，。！？、；：”]?\s*|[^\s\u2E80-\uFFFF]+(\s[?!;:»])?\s*/g) ??
    []) {
    const row = rows[rows.length - 1];
    if (row && pen.measureText((row + word).trim()).width > width) rows.push(word);
    else rows[rows.length - 1] += word;
  }
  return rows.map((row) => row.trim());
}

/**
 * Centres a text on a point, in rows of even length, and makes it smaller until it fits them.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {Lettering} lettering
 */
function write(pen, text, x, y, lettering) {
  const { size, colour = CREAM, style = "", width = 1100, rows: most = 1 } = lettering;
  Object.assign(pen, { font: `${style} ${size}px ${SERIF}`, textAlign: "center", textBaseline: "middle" });
  const count = wrap(pen, text, width).length;
  if (count > most && size > 11) return write(pen, text, x, y, { ...lettering, size: 0.92 * size });
  const even = wrap(pen, text, Math.min(width, pen.measureText(text).width / count + 3 * size));
  (even.length === count ? even : wrap(pen, text, width)).forEach((row, at) => {
    const rowY = y + 1.28 * size * (at - (count - 1) / 2);
    pen.fillStyle = "#000a";
    pen.fillText(row, x + 1.5, rowY + 2, width);
    pen.fillStyle = colour;
    pen.fillText(row, x, rowY, width);
  });
}

/**
 * The part of a shot's words that is being said: a sentence, or an even share of a long one.
 * @param {Shot} shot
 * @param {number} time From the shot's start.
 */
function captionAt({ text, spoken: [from, until] }, time) {
  const most = /[\u2E80-\uFFFF]/.test(text) ? CAPTION_CHARS / 2 : CAPTION_CHARS;
  const sentences = text.length <= most ? [text] : text.split(/(?<=[^\sA-Z][.!?…]\s|[。！？])/);
  const captions = sentences.flatMap((sentence) => {
    const length = Math.ceil(sentence.length / Math.ceil(sentence.length / most)) || 1;
    return sentence.match(new RegExp(`.{1,${length}}[^\\s\\u2E80-\\uFFFF]*[\\s，。！？]*`, "gu")) ?? [];
  });
  let left = (text.length * (time - from)) / (until - from);
  return captions.find((caption) => (left -= caption.length) < 0) ?? captions.at(-1) ?? "";
}

/**
 * @param {Scenery} set
 * @param {number} guest
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
function hang({ pen, portraits }, guest, x, y, height) {
  pen.drawImage(portraits[guest], x - height / 2.4, y - height / 2, height / 1.2, height);
}

/**
 * One guest, on their own side of the picture. The wall moves least and the candle most, which gives depth.
 * @param {Scenery} set
 * @param {number} guest
 * @param {{ heading: string, side: number, zoom: number, drift: number }} camera `side` is -1 or 1.
 * @param {number} time
 */
function drawCloseUp(set, guest, { heading, side, zoom, drift }, time) {
  const { pen, room, glow, salon, words } = set;
  const across = WIDTH / 2 - 290 * side;
  pen.drawImage(room, Math.round(-140 + 70 * side + 14 * drift), -80);
  hang(set, guest, WIDTH / 2 + side * 255 + 26 * drift, 345, 640 * zoom);
  drawCandle(pen, glow, { x: across + 60 * drift, y: 455, size: 1.15 * zoom }, time);
  const { name, has_cloned_voice } = salon.guests[guest];
  write(pen, name, across, 196, { size: 52, style: "italic", width: 520, rows: name.length > 24 ? 2 : 1 });
  pen.fillStyle = blend(
    pen.createLinearGradient(across - 170, 0, across + 170, 0),
    "#e2b56400",
    GOLD,
    "#e2b56400",
  );
  pen.fillRect(across - 170, 252, 340, 1.5);
  write(pen, heading, across, 284, { size: 27, colour: GOLD, width: 500 });
  if (has_cloned_voice) write(pen, words.synthetic, across, 130, { size: 22, colour: GOLD, width: 500 });
}

/**
 * All the guests in a row, with a candle between each two.
 * @param {Scenery} set
 * @param {number} zoom
 * @param {number} time
 */
function drawCompany(set, zoom, time) {
  const { pen, room, glow, salon } = set;
  const gap = zoom * Math.min(330, 1160 / salon.guests.length);
  pen.drawImage(room, -140, -80);
  const xOf = (/** @type {number} */ at) => WIDTH / 2 + gap * (at - (salon.guests.length - 1) / 2);
  salon.guests.forEach((_, at) => hang(set, at, xOf(at), 375, 1.08 * gap));
  salon.guests
    .slice(1)
    .forEach((_, at) => drawCandle(pen, glow, { x: xOf(at + 0.5), y: 470, size: 0.5 }, time + 3 * at));
  salon.guests.forEach(({ name }, at) =>
    write(pen, name, xOf(at), 385 + 0.54 * gap, { size: 22, colour: GOLD, width: gap - 50, rows: 2 }),
  );
}

/**
 * @param {Scenery} set
 * @param {number} time
 */
function drawLastCard({ pen, glow, salon, words }, time) {
  pen.fillStyle = "#0b0504";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  drawCandle(pen, glow, { x: WIDTH / 2, y: 400, size: 0.8 }, time);
  write(pen, salon.question, WIDTH / 2, 180, { size: 40, style: "italic", rows: 3 });
  const credits = salon.guests.flatMap(({ name, portrait: { credit } }) =>
    credit ? [`${name}: ${credit}`] : [],
  );
  write(pen, `${warnings(salon, words)} ${salon.lesson?.notice ?? ""}`, WIDTH / 2, 600, {
    size: 25,
    colour: GOLD,
    rows: 3,
  });
  write(pen, credits.join(" · "), WIDTH / 2, 680, { size: 15, colour: "#c9ad7c", rows: 2 });
}

/**
 * Returns its caption.
 * @param {Scenery} set
 * @param {Shot} shot
 * @param {number} number Its place in the film.
 * @param {number} time From the film's start.
 */
function drawShot(set, shot, number, time) {
  const { kind, guest, challenged, heading, start, seconds, spoken } = shot;
  const share = Math.min(1, (time - start) / seconds);
  const caption = captionAt(shot, time - start);
  if (kind === "end") drawLastCard(set, time);
  else if (guest === null) {
    drawCompany(set, kind === "title" ? 0.94 + 0.08 * share : 1.04 - 0.1 * share, time);
    const lettering =
      kind === "title" ? { size: 54, style: "italic", rows: 2 } : { size: 38, style: "italic", colour: GOLD };
    write(set.pen, kind === "title" ? shot.text : heading, WIDTH / 2, 140, lettering);
  } else {
    const side = guest % 2 ? 1 : -1;
    const drift = (number % 2 ? 1 : -1) * (2 * share - 1);
    if (challenged !== null && time - start > Math.max(spoken[1] - REACTION, spoken[1] / 2)) {
      drawCloseUp(set, challenged, { heading: "", side: -side, zoom: 1.02 + 0.2 * share, drift }, time);
      return `${set.salon.guests[guest].name}: ${caption}`;
    }
    const zoom = kind === "entrance" ? 1.04 - 0.1 * share : 0.98 + (kind === "shift" ? 0.2 : 0.1) * share;
    drawCloseUp(set, guest, { heading, side, zoom, drift }, time);
  }
  return kind === "title" ? (set.salon.lesson?.notice ?? "") : caption;
}

/**
 * Returns a function that draws the film at a time in seconds, and returns the caption there.
 * @param {HTMLCanvasElement} canvas
 * @param {Salon} salon
 * @param {Shot[]} shots
 * @param {Words} words
 */
export async function loadFilm(canvas, salon, shots, words) {
  const pictures = salon.guests.map(portrait);
  // A second try waits for the silhouette that replaces a missing picture.
  const nextTask = () => new Promise((resolve) => setTimeout(resolve));
  const decoded = (/** @type {HTMLImageElement} */ picture) =>
    picture.decode().catch(() => nextTask().then(() => picture.decode()));
  await Promise.allSettled(pictures.map(decoded));
  Object.assign(canvas, { width: WIDTH, height: HEIGHT });
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
  const set = {
    pen,
    salon,
    words,
    room: paintRoom(),
    glow: paintGlow(),
    portraits: pictures.map(paintFramed),
  };
  const shade = layer(WIDTH, HEIGHT, (shader) => {
    shader.fillStyle = blend(
      shader.createLinearGradient(0, 0, 0, HEIGHT),
      "#050201d0",
      ...Array(6).fill("#05020100"),
      "#05020170",
      "#050201d8",
      "#050201f0",
    );
    shader.fillRect(0, 0, WIDTH, HEIGHT);
  });
  return (/** @type {number} */ time) => {
    const number = shots.filter(({ start }) => start <= time).length - 1;
    const shot = shots[number];
    const caption = drawShot(set, shot, number, time);
    if (shot.kind !== "end") pen.drawImage(shade, 0, 0);
    // Shots of the whole company fade in and out. Between guests, the film cuts.
    const toEdge = Math.min(time - shot.start, shot.start + shot.seconds - time);
    const darkness = shot.guest === null ? 1 - toEdge / FADE : 0;
    write(pen, caption, WIDTH / 2, 650, CAPTION);
    pen.fillStyle = `rgb(5 2 1 / ${Math.max(darkness, 0.035 + 0.03 * flicker(time))})`;
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    if (shot.kind !== "end") {
      write(pen, warnings(salon, words), WIDTH / 2, 28, {
        size: 18,
        colour: "#d9bf8e",
        width: 1220,
        rows: 2,
      });
    }
    return caption;
  };
}
