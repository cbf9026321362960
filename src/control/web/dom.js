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

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (element(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {Element} input */
export function labelOf(input) {
  return input.closest("label")?.querySelector("span")?.textContent ?? "";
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
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Gives `parent` one child for each name. While the names stay the same so do the children, and with them the focus.
 * @param {HTMLElement} parent
 * @param {string[]} names
 * @param {(name: string) => Node} makeChild
 */
export function drawChildren(parent, names, makeChild = (name) => new Option(name)) {
  const drawn = [...parent.children].map((child) => child.textContent);
  if (JSON.stringify(drawn) !== JSON.stringify(names)) parent.replaceChildren(...names.map(makeChild));
}

/**
 * Fills a list with one item for each note.
 * @param {string} id
 * @param {string[]} notes
 */
export function drawNotes(id, notes) {
  drawChildren(element(id), notes, (note) => make("li", {}, note));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const TITLE = document.title;
const flags = { care: "", muted: "" };

/**
 * Puts a word before the page's title, so that it shows from another tab. An empty one takes it away.
 * @param {keyof flags} name
 * @param {string} text
 */
export function flagTitle(name, text) {
  flags[name] = text;
  document.title = [flags.care, flags.muted, TITLE].filter(Boolean).join(" · ");
}
