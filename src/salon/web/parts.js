// What the three views share. It imports nothing, so that the exported replay can carry it.

/** @import { Guest, Said, Salon } from "../../page-types.js" */
/** @typedef {Record<string, string>} Words */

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

/** @param {Guest} guest */
export function portrait({ portrait: { file, credit } }) {
  return Object.assign(new Image(), {
    src: file.startsWith("data:") ? file : `/salon/portrait/${file}`,
    alt: "",
    title: credit,
    draggable: false,
  });
}

/**
 * @param {Salon} salon
 * @param {Said} said
 * @param {Words} words
 */
export function card({ guests }, { speaker, to, manner, text, stock }, words) {
  const heading = make(
    "p.who",
    make("b", speaker === null ? words.visitor : guests[speaker].name),
    to === null ? "" : ` ${words[manner]} ${guests[to].name}`,
    stock ? ` (${words.stock})` : "",
  );
  return make(
    `li.card.${manner}`,
    speaker === null ? "" : portrait(guests[speaker]),
    make("div", heading, make("p", text || words.withheld)),
  );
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
