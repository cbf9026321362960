// The replay view: a timeline, and the network of relations as it stood at each line.

import { around, card, element, make, portrait, put } from "./parts.js";

/** @import { Guest, Regard, Salon } from "../../page-types.js" */
/** @import { Words } from "./parts.js" */

const RADIUS = 35;
/** Arrows stop this far from a portrait's centre. */
const CLEARANCE = 11.5;
const FAINT = 0.04;

/** The line chosen on the timeline. `Infinity` follows the latest line. */
let chosen = Infinity;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {Guest[]} guests
 * @param {number[][]} valences
 */
function network(guests, valences) {
  const points = guests.map((_, at) => around(at, guests.length).map((share, axis) => (axis ? 51 : 50) + RADIUS * share));
  const drawing = shape("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  valences.forEach((row, from) => row.forEach((valence, to) => {
    if (from === to) return;
    const [[x, y], [toX, toY]] = [points[from], points[to]];
    const length = Math.hypot(toX - x, toY - y) - CLEARANCE;
    const [tone, width] = [Math.abs(valence) < FAINT ? "neutral" : valence > 0 ? "warm" : "cold", 0.25 + 1.3 * Math.abs(valence)];
    const arrow = shape("g", { class: tone, "data-tie": `${from}-${to}`, "data-valence": valence, transform: `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})` });
    arrow.append(shape("path", { d: `M${CLEARANCE} 2Q${(length + CLEARANCE) / 2} 4.5 ${length - 2} 2.2`, "stroke-width": width, fill: "none" }), shape("path", { d: `M${length} 2l-3.2 ${1.4 + width}l-.4 ${-2 - 2 * width}z`, stroke: "none" }));
    drawing.append(arrow);
  }));
  return make("div.network", drawing, ...guests.map((guest, at) => put(make("figure", portrait(guest), make("figcaption", guest.name)), points[at][0], points[at][1])));
}

/**
 * @param {Salon} salon
 * @param {Words} words
 */
function moment(salon, words) {
  const { guests, lines, reflections } = salon;
  const count = Math.min(chosen, lines.length);
  const [said, reflection] = [lines[count - 1], reflections.filter(({ after }) => after <= count).at(-1)];
  const valences = (reflection?.after === count ? reflection.regard.map((row) => row.map(({ valence }) => valence)) : said?.valences) ?? [];
  /** @param {Regard[]} row */
  const reasons = (row) => row.flatMap(({ valence, reason }, of) => (reason ? [make(`p.${valence < 0 ? "cold" : "warm"}`, `${guests[of].name} ${valence > 0 ? "+" : ""}${valence.toFixed(2)} · ${reason}`)] : []));
  const minds = guests.map((guest, at) => make("li", make("b", guest.name), make("p", reflection?.views[at] ?? guest.first_view), ...reasons(reflection?.regard[at] ?? [])));
  const legend = make("p.legend", make("span.warm", words.warm), make("span.cold", words.cold));
  return [make("div", network(guests, valences), legend), make("div", make("ol", ...(said ? [card(salon, said, words)] : [])), make("h2", reflection ? words.reflection : words["at-first"]), make("ul.minds", ...minds))];
}

/**
 * @param {Guest} guest
 * @param {Words} words
 */
function sources({ name, persona, grounding: { title, site, quotes }, portrait: { credit } }, words) {
  const origin = title ? `${quotes.length > 0 ? words.quotations : words.grounded}: ${title}, ${site}` : words.ungrounded;
  return make("li", make("b", name), make("p", persona), make("small", origin), ...quotes.map(({ text, source }) => make("blockquote", text, make("cite", source))), credit ? make("small", `${words.portrait}: ${credit}`) : "");
}

/**
 * @param {Salon} salon
 * @param {Words} words
 */
export function drawReplay(salon, words) {
  const root = element("replay");
  if (root.children.length === 0) root.append(Object.assign(make("input"), { id: "timeline", type: "range", min: "0" }), make("div.beads"), make("div.moment"), make("div.after"));
  const [timeline, beads, shown, after] = /** @type {[HTMLInputElement, ...Element[]]} */ ([...root.children]);
  /** @param {number} count */
  const choose = (count) => {
    chosen = count >= salon.lines.length ? Infinity : count;
    timeline.value = String(Math.min(count, salon.lines.length));
    shown.replaceChildren(...moment(salon, words));
  };
  Object.assign(timeline, { max: salon.lines.length, ariaLabel: words.timeline, oninput: () => choose(timeline.valueAsNumber) });
  beads.replaceChildren(...salon.lines.map(({ manner }, at) => {
    const bead = make(`i.${manner}`, salon.reflections.some(({ after }) => after === at + 1) ? "✦" : "");
    bead.title = words[manner];
    bead.onclick = () => choose(at + 1);
    return bead;
  }));
  after.replaceChildren(...(salon.synthesis ? [make("h2", words.synthesis), make("p.synthesis", salon.synthesis)] : []), make("h2", words.guests), make("ul.sources", ...salon.guests.map((guest) => sources(guest, words))));
  choose(chosen);
}
