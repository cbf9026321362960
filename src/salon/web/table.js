// The table view: portraits around the octagon, and a card for each line.

import { around, card, element, make, portrait, put } from "./parts.js";

/** @import { Said, Salon } from "../../page-types.js" */
/** @import { Words } from "./parts.js" */

/**
 * @param {Salon} salon
 * @param {Said | null} heard The line on the air.
 * @param {Words} words
 */
export function drawTable(salon, heard, words) {
  const seats = element("seats");
  const cards = element("cards");
  if (seats.dataset.salon !== `${salon.id} ${salon.guests.length}`) {
    seats.dataset.salon = `${salon.id} ${salon.guests.length}`;
    cards.replaceChildren();
    seats.replaceChildren(
      ...salon.guests.map((guest, at) => {
        const [x, y] = around(at, salon.guests.length);
        return put(
          make(
            "figure",
            portrait(guest),
            make(
              "figcaption",
              make("b", guest.name),
              make("span"),
              make("small", guest.grounding.title ? guest.portrait.credit : words.ungrounded),
            ),
          ),
          50 + 36 * x,
          50 + 32 * y,
        );
      }),
    );
  }
  [...seats.children].forEach((seat, at) => {
    seat.classList.toggle("speaking", heard?.speaker === at);
    const view = seat.querySelector("span");
    if (view) view.textContent = salon.guests[at].view;
  });
  // Cards are only ever added, so none leaves in mid-sentence.
  const lines = heard ? [...salon.lines, heard] : salon.lines;
  if (!salon.speaking) [...cards.children].slice(lines.length).forEach((dropped) => dropped.remove());
  const fresh = lines.slice(cards.children.length).map((said) => card(salon, said, words));
  cards.append(...fresh);
  if (fresh.length > 0) cards.scrollTo({ top: cards.scrollHeight, behavior: "smooth" });
}
