// What the views share. It imports nothing, so that the exported replay can carry it.

/** @import { Guest, Salon } from "../../page-types.js" */
/** @typedef {Record<string, string>} Words */

/** Stands in for a portrait whose file is gone. */
const SILHOUETTE = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="500" height="600"><path fill="#4a2c14" d="M0 0h500v600H0z"/>' +
    '<g fill="#1a0d07"><circle cx="250" cy="230" r="105"/><circle cx="250" cy="600" r="230"/></g></svg>',
)}`;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Text only ever becomes a text node.
 * @param {string} selector A tag, with its classes after dots.
 * @param {(Node | string)[]} children
 */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

/**
 * @param {string} selector As for `make`, without the tag.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function button(selector, label, onclick) {
  return Object.assign(make(`button${selector}`, label), { type: "button", onclick });
}

/** @param {Pick<Guest, "portrait">} guest */
export function portrait({ portrait: { file, credit } }) {
  const src = file.includes("/") ? file : `/salon/portrait/${file}`;
  const picture = Object.assign(new Image(), { src, alt: "", title: credit, draggable: false });
  picture.addEventListener("error", () => (picture.src = SILHOUETTE), { once: true });
  return picture;
}

/**
 * A modal box, which removes itself when it is closed.
 * @param {Words} words
 * @param {(Node | string)[]} children
 */
export function dialog(words, ...children) {
  const box = /** @type {HTMLDialogElement} */ (make("dialog"));
  const close = Object.assign(
    button(".close", "×", () => box.close()),
    { ariaLabel: words.close },
  );
  box.append(close, make("div", ...children, Object.assign(make("p.problem"), { role: "alert" })));
  box.onclose = () => box.remove();
  // The second click of a double click lands on the box that the first one opened, and must do nothing there.
  const isSecondClick = (/** @type {MouseEvent} */ event) =>
    event.detail > 1 && event.timeStamp - openedAt < 600;
  const openedAt = performance.now();
  box.addEventListener(
    "click",
    (event) => isSecondClick(event) && (event.preventDefault(), event.stopPropagation()),
    true,
  );
  box.addEventListener("click", ({ target }) => target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * What must be said wherever this salon is shown.
 * @param {Salon} salon
 * @param {Words} words
 */
export function warnings({ guests, lesson }, words) {
  const cloned = guests
    .filter((guest) => guest.has_cloned_voice)
    .map(({ name }) => `${name}: ${words.synthetic}.`);
  return [words.simulated, ...cloned, ...(lesson ? [words.teaching] : [])].join(" ");
}

/**
 * @param {Salon} salon
 * @param {Words} words
 */
export function drawHeading(salon, words) {
  document.title = element("question").textContent = salon.question;
  element("simulated").textContent = warnings(salon, words);
}

/**
 * Evenly around a circle, from the top, as shares of its radius.
 * @param {number} at
 * @param {number} count
 */
export function around(at, count) {
  const angle = (2 * Math.PI * at) / count + (count === 4 ? Math.PI / 4 : 0);
  return [Math.sin(angle), -Math.cos(angle)];
}

/**
 * @param {HTMLElement} target
 * @param {number} x In percent.
 * @param {number} y
 */
export function put(target, x, y) {
  Object.assign(target.style, { left: `${x}%`, top: `${y}%` });
  return target;
}
