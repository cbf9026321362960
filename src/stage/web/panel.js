// A running show's panel. Every format is drawn by this one file, from the same few fields.

import { element, shrinkToFit } from "./dom.js";

/** @import { Board, Card, Panel, Row } from "../../page-types.js" */

const LONG_TEXT = 90;
const EMBLEMS = ["fairy", "shepherd", "queen", "guide"];

/**
 * Resizes a list to `count` children. Existing ones are reused, so that their bars animate.
 * @param {string} id
 * @param {number} count
 */
function fill(id, count) {
  const list = element(id);
  const template = /** @type {HTMLTemplateElement} */ (element(`${id}-template`));
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(template.content.cloneNode(true));
  return /** @type {HTMLElement[]} */ ([...list.children]);
}

/**
 * @param {Element} parent
 * @param {Record<string, string>} texts By selector.
 */
function write(parent, texts) {
  for (const [selector, text] of Object.entries(texts)) {
    const target = parent.querySelector(selector);
    if (target && target.textContent !== text) target.textContent = text;
  }
}

/**
 * @param {number} seconds
 * @param {string} show
 */
function countdown(seconds, show) {
  if (show !== "break") return String(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Row[]} rows */
function drawRows(rows) {
  fill("rows", rows.length).forEach((item, at) => {
    const { key, label, value, share, marked } = rows[at];
    write(item, { b: key, span: label, small: value });
    item.style.setProperty("--share", String(share));
    item.classList.toggle("marked", marked);
  });
}

/**
 * @param {Card[]} cards
 * @param {string | null | undefined} speaker
 */
function drawCast(cards, speaker) {
  fill("cast", cards.length).forEach((item, at) => {
    const { name, role, emblem } = cards[at];
    const source = emblem.startsWith("/") ? emblem : EMBLEMS.includes(emblem) ? `/stage/${emblem}.svg` : "";
    write(item, {
      b: name,
      small: role,
      i: source ? "" : ([...name.replace(/^(the|le|la|an?) /i, "")][0]?.toUpperCase() ?? ""),
    });
    item.style.setProperty("--picture", source ? `url(${JSON.stringify(source)})` : "none");
    item.classList.toggle("speaking", name === speaker);
  });
}

/** @param {Board | null | undefined} board */
function drawBoard(board) {
  element("board").hidden = !board;
  const { rows = [], votes = [], players = [] } = board ?? {};
  const width = rows[0]?.length ?? 0;
  fill("columns", width).forEach((item, at) => {
    write(item, { b: String(at + 1), small: votes[at] ? String(votes[at]) : "" });
    item.classList.toggle("leading", votes[at] > 0 && votes[at] === Math.max(...votes));
  });
  const cells = rows.join("");
  fill("cells", cells.length).forEach((item, at) => {
    item.dataset.disc = cells[at].toLowerCase();
    item.classList.toggle("marked", cells[at] !== item.dataset.disc);
    item.style.setProperty("--row", String(Math.floor(at / width)));
  });
  write(element("players"), { "[data-disc=h]": players[0] ?? "", "[data-disc=c]": players[1] ?? "" });
}

/**
 * @param {Panel | null} panel
 * @param {string | null | undefined} speaker
 */
export function drawPanel(panel, speaker) {
  const frame = element("panel");
  frame.hidden = !panel;
  element("stage").dataset.show = panel?.show ?? "";
  const [left, whole] = panel?.countdown ?? [0, 0];
  write(frame, {
    h2: panel?.title ?? "",
    "#step": panel?.step ?? "",
    "#asked": panel?.text ?? "",
    "#note": panel?.note ?? "",
    "#seconds": panel?.countdown ? countdown(left, panel.show) : "",
  });
  const rows = panel?.rows ?? [];
  const cast = panel?.cards ?? [];
  element("asked").classList.toggle("long", (panel?.text.length ?? 0) > LONG_TEXT || cast.length > 0);
  frame.classList.toggle("with-rows", rows.length > 0);
  frame.classList.toggle("with-cast", cast.length > 0);
  frame.classList.toggle(
    "with-speaker",
    cast.some((card) => card.name === speaker),
  );
  frame.style.setProperty("--left", String(whole > 0 ? left / whole : 0));
  drawRows(rows);
  drawCast(cast, speaker);
  drawBoard(panel?.board);
  shrinkToFit(frame);
}
