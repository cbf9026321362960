// Small helpers for the page. Whatever comes from outside only ever becomes a text node.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Leaves an unchanged text alone, so that it can be selected and is not read out again.
 * @param {Element} target
 * @param {string} text
 */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} id
 * @param {(form: HTMLFormElement) => unknown} handle
 */
export function onSubmit(id, handle) {
  const form = /** @type {HTMLFormElement} */ (element(id));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(form);
  });
}

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} [title]
 * @property {string} [text]
 * @property {string} [note]
 * @property {string} [mark]
 * @property {Record<string, () => unknown>} [actions] By their buttons' labels.
 */

/** @param {Row} row */
function makeRow({ key, actions = {} }) {
  const item = document.createElement("li");
  item.dataset.key = key;
  item
    .appendChild(document.createElement("p"))
    .append(...["b", "span", "small"].map((tag) => document.createElement(tag)));
  for (const label of Object.keys(actions)) {
    item.append(Object.assign(document.createElement("button"), { type: "button", textContent: label }));
  }
  return item;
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
    const item = present.get(row.key) ?? makeRow(row);
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
    item.dataset.mark = row.mark ?? "";
    all("b, span, small", item).forEach((part, at) => write(part, [row.title, row.text, row.note][at] ?? ""));
    for (const button of all("button", item)) {
      button.onclick = row.actions?.[button.textContent ?? ""] ?? null;
      button.ariaLabel = `${button.textContent} ${row.title || row.text}`;
    }
  });
}
