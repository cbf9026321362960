// The replay view: a timeline, and the network of relations as it stood at each line.

import { card, lessonCase, markedView, profile } from "./cards.js";
import { around, element, make, portrait, put } from "./parts.js";

/** @import { Guest, Regard, Salon } from "../../page-types.js" */
/** @import { Words } from "./parts.js" */

/** The portraits stand on this circle, in hundredths of the drawing. */
const CENTRE = { x: 50, y: 53 };
const RADIUS = 35;
/** Arrows stop this far from a portrait's centre. */
const CLEARANCE = 11.5;
/** A weaker liking than this is drawn as neutral. */
const FAINT = 0.04;

/** The line chosen on the timeline. `Infinity` follows the latest line. */
let chosen = Infinity;
let shownId = "";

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
 * A curved arrow for one guest's liking of another. It is drawn along the x axis and then turned towards its target.
 * It runs a little to one side, so that the arrow back does not cover it.
 * @param {number[]} start
 * @param {number[]} end
 * @param {number} valence
 */
function arrow([x, y], [toX, toY], valence) {
  const length = Math.hypot(toX - x, toY - y) - CLEARANCE;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const width = 0.25 + 1.3 * Math.abs(valence);
  const tone = Math.abs(valence) < FAINT ? "neutral" : valence > 0 ? "warm" : "cold";
  const shaft = `M${CLEARANCE} 2Q${(length + CLEARANCE) / 2} 4.5 ${length - 2} 2.2`;
  const head = `M${length} 2l-3.2 ${1.4 + width}l-.4 ${-2 - 2 * width}z`;
  const group = shape("g", {
    class: tone,
    "data-valence": valence,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
  group.append(
    shape("path", { d: shaft, "stroke-width": width, fill: "none" }),
    shape("path", { d: head, stroke: "none" }),
  );
  return group;
}

/**
 * @param {Guest[]} guests
 * @param {number[][]} valences
 */
function network(guests, valences) {
  const points = guests.map((_, at) => {
    const [x, y] = around(at, guests.length);
    return [CENTRE.x + RADIUS * x, CENTRE.y + RADIUS * y];
  });
  const drawing = shape("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  for (const [from, row] of valences.entries()) {
    for (const [to, valence] of row.entries()) {
      if (from === to) continue;
      const tie = arrow(points[from], points[to], valence);
      tie.setAttribute("data-tie", `${from}-${to}`);
      drawing.append(tie);
    }
  }
  const figures = guests.map((guest, at) => {
    const [x, y] = points[at];
    return put(
      make(y < CENTRE.y ? "figure.upper" : "figure", portrait(guest), make("figcaption", guest.name)),
      x,
      y,
    );
  });
  return make("div.network", drawing, ...figures);
}

/**
 * One guest's reasons for liking or disliking each of the others.
 * @param {Regard[]} row
 * @param {Guest[]} guests
 */
function reasons(row, guests) {
  return row.flatMap(({ valence, reason }, of) => {
    const text = `${guests[of].name} ${valence > 0 ? "+" : ""}${valence.toFixed(2)} · ${reason}`;
    return reason ? [make(valence < 0 ? "p.cold" : "p.warm", text)] : [];
  });
}

/**
 * The network and the guests' views, as they stood at the chosen line.
 * @param {Salon} salon
 * @param {Words} words
 */
function moment(salon, words) {
  const { guests, lines, reflections } = salon;
  const count = Math.min(chosen, lines.length);
  const said = lines[count - 1];
  const reflection = reflections.filter(({ after }) => after <= count).at(-1);
  const valences =
    reflection?.after === count
      ? reflection.regard.map((row) => row.map(({ valence }) => valence))
      : said?.valences;
  const views = guests.map((guest, at) => {
    if (guest.joined > count) return "";
    const view = make("p", markedView(guest, reflection?.views[at] ?? guest.first_view, words));
    return make("li", make("b", guest.name), view, ...reasons(reflection?.regard[at] ?? [], guests));
  });
  const legend = make("p.legend", make("span.warm", words.warm), make("span.cold", words.cold));
  const line = make("ol", said ? card(salon, said, words) : "");
  const heading = make("h2", reflection ? words.reflection : words["at-first"]);
  return [
    make("div", network(guests, valences ?? []), legend),
    make("div", line, heading, make("ul.minds", ...views)),
  ];
}

/**
 * @param {Salon} salon
 * @param {Words} words
 */
function afterword(salon, words) {
  const { synthesis, stock_synthesis, lesson } = salon;
  const heading = stock_synthesis ? `${words.synthesis} (${words["stock-text"]})` : words.synthesis;
  const questions = lesson?.discussion.map((question) => make("li", question)) ?? [];
  return [
    ...(synthesis ? [make("h2", heading), make("p.synthesis", synthesis)] : []),
    ...(questions.length > 0 ? [make("h2", words.discuss), make("ol.discussion", ...questions)] : []),
    make("h2", words.guests),
    make("ul.sources", ...salon.guests.map((guest) => make("li.profile", ...profile(salon, guest, words)))),
  ];
}

/**
 * @param {Salon} salon
 * @param {Words} words
 */
export function drawReplay(salon, words, isRunning = false) {
  const root = element("replay");
  if (salon.id !== shownId || root.children.length === 0) {
    [shownId, chosen] = [salon.id, Infinity];
    root.replaceChildren(
      make("div.before"),
      Object.assign(make("input"), { id: "timeline", type: "range", min: "0" }),
      make("div.beads"),
      make("div.moment"),
      make("div.after"),
    );
  }
  const [before, timeline, beads, shown, after] = /** @type {[Element, HTMLInputElement, ...Element[]]} */ ([
    ...root.children,
  ]);
  const isCutShort = !isRunning && !(salon.finished && salon.synthesis);
  before.replaceChildren(
    isCutShort ? make("p.case.cut-short", words["cut-short"]) : "",
    ...lessonCase(salon),
  );
  /** @param {number} count */
  const choose = (count) => {
    chosen = count >= salon.lines.length ? Infinity : count;
    timeline.value = String(Math.min(count, salon.lines.length));
    shown.replaceChildren(...moment(salon, words));
  };
  Object.assign(timeline, {
    max: salon.lines.length,
    ariaLabel: words.timeline,
    oninput: () => choose(timeline.valueAsNumber),
  });
  beads.replaceChildren(
    ...salon.lines.map(({ manner }, at) => {
      const bead = make(`i.${manner}`, salon.reflections.some(({ after }) => after === at + 1) ? "✦" : "");
      bead.title = words[manner];
      bead.onclick = () => choose(at + 1);
      return bead;
    }),
  );
  after.replaceChildren(...afterword(salon, words));
  choose(chosen);
}
