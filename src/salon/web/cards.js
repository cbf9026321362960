// A line as a card, a lesson's case and passages, and all that is known of a guest.

import { dialog, make, portrait } from "./parts.js";

/** @import { Grounding, Guest, Lesson, Said, Salon } from "../../page-types.js" */
/** @import { Words } from "./parts.js" */

/**
 * A link that opens the passage, amid the rest of its reading.
 * @param {Lesson} lesson
 * @param {number} cited
 * @param {Words} words
 */
function citation({ passages }, cited, words) {
  const { reading } = passages[cited];
  const link = Object.assign(make("a.citation", `§${cited + 1} ${reading}`), {
    href: `#passage-${cited + 1}`,
  });
  link.onclick = (event) => {
    event.preventDefault();
    const shown = passages.flatMap((passage, at) =>
      passage.reading === reading
        ? [make(at === cited ? "p.passage.cited" : "p.passage", make("b", `§${at + 1} `), passage.text)]
        : [],
    );
    dialog(words, make("h2", reading), ...shown)
      .querySelector(".cited")
      ?.scrollIntoView({ block: "center" });
  };
  return link;
}

/**
 * @param {Salon} salon
 * @param {Said} said
 * @param {Words} words
 */
export function citations({ lesson }, said, words) {
  return lesson ? said.citations.map((at) => citation(lesson, at, words)) : [];
}

/**
 * @param {Salon} salon
 * @param {Said} said
 * @param {Words} words
 */
export function card(salon, said, words) {
  const { guests } = salon;
  const { speaker, to, manner, text, stock } = said;
  const heading = make(
    "p.who",
    make("b", speaker === null ? words.visitor : guests[speaker].name),
    to === null ? "" : ` ${words[speaker === null ? "ask" : manner]} ${guests[to].name}`,
    stock ? ` (${words.stock})` : "",
  );
  return make(
    `li.card.${manner}`,
    speaker === null ? "" : portrait(guests[speaker]),
    make("div", heading, make("p", text || words.withheld), ...citations(salon, said, words)),
  );
}

/** @param {Salon} salon */
export function lessonCase({ lesson }) {
  return lesson?.case || lesson?.notice
    ? [make("div.case", make("b", lesson.notice), make("p", lesson.case))]
    : [];
}

/**
 * A guest's view, marked if a stock text stood in for it.
 * @param {Pick<Guest, "stock_view" | "first_view">} guest
 * @param {string} view
 * @param {Words} words
 */
export function markedView({ stock_view, first_view }, view, words) {
  return stock_view && view === first_view ? `${view} (${words["stock-text"]})` : view;
}

/**
 * Where a guest was found, with their quotations.
 * @param {Grounding} grounding
 * @param {Words} words
 */
export function sources({ title, site, quotes, is_unchecked }, words) {
  const origin = title ? `${quotes.length > 0 ? words.quotations : words.grounded}: ${title}, ${site}` : "";
  return [
    make("small", [is_unchecked ? words.unreachable : "", origin].join(" ").trim() || words.ungrounded),
    ...quotes.map(({ text, source }) => make("blockquote", text, make("cite", source))),
  ];
}

/**
 * @param {Salon} salon
 * @param {Guest} guest
 * @param {Words} words
 */
export function profile(salon, guest, words) {
  const { credit } = guest.portrait;
  return [
    portrait(guest),
    make("h3", guest.name),
    guest.has_cloned_voice ? make("small.tag", words.synthetic) : "",
    make("p", guest.persona),
    make("p", make("small", words["at-first"]), markedView(guest, guest.first_view, words)),
    guest.view === guest.first_view ? "" : make("p", make("small", words.reflection), guest.view),
    ...(salon.lesson ? [] : sources(guest.grounding, words)),
    credit ? make("small", `${words.portrait}: ${credit}`) : "",
  ];
}
