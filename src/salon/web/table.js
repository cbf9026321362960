// The table view: portraits around the octagon, and a card for each line.

import { card, lessonCase, markedView, profile } from "./cards.js";
import { around, button, dialog, element, make, portrait, put } from "./parts.js";

/** @import { Said, Salon } from "../../page-types.js" */
/** @import { Words } from "./parts.js" */

const [seats, talk, cards, waiting] = ["seats", "talk", "cards", "waiting"].map(element);
/** @type {Salon} */
let latest;
/** The cards follow the talk until the visitor scrolls up, and again once they are back at the end. */
let follows = true;
let lastScrollTop = 0;

/**
 * @param {number} at
 * @param {Words} words
 */
function seat(at, words) {
  const guest = latest.guests[at];
  const [x, y] = around(at, latest.guests.length);
  const made = button(".seat", "", () =>
    dialog(words, make("div.profile", ...profile(latest, latest.guests[at], words))),
  );
  const tag = guest.has_cloned_voice ? make("small", words.synthetic) : "";
  made.append(portrait(guest), make("div", make("b", guest.name), tag, make("span")));
  return put(made, 50 + 36 * x, 52 + 33 * y);
}

/**
 * @param {Salon} salon
 * @param {Said | null} heard The line on the air.
 * @param {Words} words
 */
export function drawTable(salon, heard, words) {
  if (salon.id !== latest?.id) {
    [cards, seats].forEach((part) => part.replaceChildren());
    element("case").replaceChildren(...lessonCase(salon));
    follows = true;
  }
  latest = salon;
  if (seats.children.length !== salon.guests.length) {
    seats.replaceChildren(...salon.guests.map((_, at) => seat(at, words)));
  }
  salon.guests.forEach((guest, at) => {
    seats.children[at].classList.toggle("speaking", heard?.speaker === at);
    const view = seats.children[at].querySelector("span");
    if (view) view.textContent = markedView(guest, guest.view, words);
  });
  // Cards are only ever added, so none leaves in mid-sentence.
  const lines = heard ? [...salon.lines, heard] : salon.lines;
  if (!salon.speaking) [...cards.children].slice(lines.length).forEach((dropped) => dropped.remove());
  cards.append(...lines.slice(cards.children.length).map((said) => card(salon, said, words)));
  waiting.replaceChildren(...salon.waiting.map((said) => card(salon, said, words)));
  if (follows) talk.scrollTo({ top: talk.scrollHeight, behavior: "smooth" });
}

talk.onscroll = () => {
  if (talk.scrollHeight - talk.scrollTop - talk.clientHeight < 24) follows = true;
  else if (talk.scrollTop < lastScrollTop) follows = false;
  lastScrollTop = talk.scrollTop;
};
