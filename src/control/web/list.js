// Draws a list of rows, each with its buttons.

import { act, attempt } from "./actions.js";
import { all, element, make, write } from "./dom.js";

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} [title]
 * @property {string} [text]
 * @property {string} [note]
 * @property {string} [mark]
 * @property {Record<string, () => unknown>} [actions] By their buttons' labels.
 */

/**
 * @param {HTMLElement} item
 * @param {Row} row
 */
function drawRow(item, { key, title = "", text = "", note = "", mark = "", actions = {} }) {
  Object.assign(item.dataset, { key, mark });
  all("b, span, small", item).forEach((part, at) => write(part, [title, text, note][at]));
  const buttons = all("button", item);
  const wanted = Object.entries(actions);
  for (const spare of buttons.splice(0, Math.max(buttons.length - wanted.length, 0))) spare.remove();
  wanted.forEach(([label, work], at) => {
    const button = buttons[at] ?? item.appendChild(make("button", { type: "button" }));
    write(button, label);
    button.ariaLabel = `${label} ${title || text}`;
    // A counter's steps are meant to be pressed quickly, and each press counts.
    const isAStep = button.toggleAttribute("data-repeats", /^[+−]\d/.test(label));
    button.onclick = () => (isAStep ? attempt : act)(button, work);
  });
}

/**
 * Rows that stay are updated in place, so that the keyboard's focus stays too.
 * @param {string} id
 * @param {Row[]} rows
 */
export function drawList(id, rows) {
  const list = element(id);
  const wanted = new Set(rows.map((row) => row.key));
  const present = new Map(all("li", list).map((item) => [item.dataset.key ?? "", item]));
  for (const [key, item] of present) if (!wanted.has(key)) item.remove();
  rows.forEach((row, index) => {
    const item =
      present.get(row.key) ??
      make("li", {}, make("p", {}, make("b", {}), make("span", {}), make("small", {})));
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
    drawRow(item, row);
  });
}
