// The hall: the evenings by question, and each guest's first and last views side by side across them.

import { markedView } from "./cards.js";
import { button, element, make, portrait } from "./parts.js";

/** @import { HallEvening, HallGuest } from "../../page-types.js" */
/** @import { Words } from "./parts.js" */
/** @typedef {{ evening: HallEvening, guest: HallGuest }[]} Visits */

/** The guest whom the visitor has picked. Until then, the most frequent one is shown. */
let chosenGuest = "";

/** @param {HallGuest} guest */
const picture = ({ portrait: file, credit }) => portrait({ portrait: { file, credit } });

/**
 * @param {HallEvening} evening
 * @param {Words} words
 */
function facts({ date, is_imported, is_lesson, is_whole }, words) {
  const all = [date, is_imported && words.shared, is_lesson && words.lesson, !is_whole && words.unfinished];
  return make("small", all.filter(Boolean).join(" · "));
}

/**
 * @param {HallEvening} evening
 * @param {Words} words
 * @param {HTMLElement[]} controls
 */
export function eveningRow(evening, words, controls) {
  const names = evening.guests.map(({ name, has_cloned_voice }) =>
    has_cloned_voice ? `${name} (${words.synthetic})` : name,
  );
  return make(
    "li.evening",
    make("div.faces", ...evening.guests.map(picture)),
    make("h3", evening.question),
    make("p", names.join(", ")),
    facts(evening, words),
    make("div.row", ...controls),
  );
}

/**
 * Each guest's visits, the most frequent guest first.
 * @param {HallEvening[]} evenings
 */
function visitsByGuest(evenings) {
  /** @type {Map<string, Visits>} */
  const visits = new Map();
  for (const evening of evenings) {
    for (const guest of evening.guests) {
      visits.set(guest.identity, [...(visits.get(guest.identity) ?? []), { evening, guest }]);
    }
  }
  return [...visits.values()].sort((one, other) => other.length - one.length);
}

/**
 * @param {Visits[number]} visit
 * @param {Words} words
 * @param {HTMLElement} replay
 */
function viewsOn({ evening, guest }, words, replay) {
  const view = (/** @type {string} */ word, /** @type {string} */ text) =>
    make("p", make("small", words[word]), markedView(guest, text, words));
  return make(
    "li",
    make(
      "div",
      make("h3", evening.question),
      facts(evening, words),
      guest.has_cloned_voice ? make("small.tag", words.synthetic) : "",
      replay,
    ),
    view("at-first", guest.first_view),
    view(guest.view === guest.first_view ? "unchanged" : "at-last", guest.view),
  );
}

/**
 * @param {HallEvening[]} evenings
 * @param {Words} words
 * @param {(evening: HallEvening) => HTMLElement[]} controlsFor The first opens its replay.
 */
export function drawHall(evenings, words, controlsFor) {
  const hall = element("hall");
  if (evenings.length === 0) {
    return hall.replaceChildren(make("i.taper"), make("p.hint", words["hall-empty"]));
  }
  const [all, views, sitters] = [visitsByGuest(evenings), make("ul.views"), make("div.sitters")];
  /** @param {Visits} visits */
  const choose = (visits) => {
    [...sitters.children].forEach((sitter, at) => (sitter.ariaPressed = String(all[at] === visits)));
    views.replaceChildren(...visits.map((visit) => viewsOn(visit, words, controlsFor(visit.evening)[0])));
  };
  for (const visits of all) {
    const sitter = button(".sitter", "", () => {
      chosenGuest = visits[0].guest.identity;
      choose(visits);
    });
    sitter.append(
      picture(visits[0].guest),
      make("b", visits[0].guest.name),
      make("small", `× ${visits.length}`),
    );
    sitters.append(sitter);
  }
  choose(all.find(([{ guest }]) => guest.identity === chosenGuest) ?? all[0]);
  // Evenings on one question hang together.
  const firstAsked = (/** @type {HallEvening} */ { question }) =>
    evenings.findIndex((other) => other.question.toLowerCase() === question.toLowerCase());
  const rows = [...evenings]
    .sort((one, other) => firstAsked(one) - firstAsked(other))
    .map((evening) => eveningRow(evening, words, controlsFor(evening)));
  hall.replaceChildren(
    make("h2", words["by-guest"]),
    sitters,
    views,
    make("h2", words["by-question"]),
    make("ul.evenings", ...rows),
  );
}

/**
 * The hall as a site of its own.
 * @param {HallEvening[]} evenings
 * @param {Words} words
 */
export function drawPublishedHall(evenings, words) {
  document.title = element("question").textContent = words.hall;
  element("simulated").textContent = words.simulated;
  drawHall(evenings, words, ({ key }) => [
    Object.assign(make("a.button", words.replay), { href: `evenings/${encodeURIComponent(key)}.html` }),
  ]);
}
