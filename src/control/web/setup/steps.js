// Which step is open, how each one stands, and the way from one to the next.

import { all, element, write } from "../dom.js";

const links = /** @type {HTMLAnchorElement[]} */ (all("nav a"));
/** @param {HTMLAnchorElement} link */
const stepOf = (link) => link.hash.replace("#step=", "");

export function openStep() {
  return element("room").dataset.step ?? "";
}

/** The open step is kept in the address, so that a reload and the browser's Back button both work. */
export function showStepInAddress() {
  const open = links.find((link) => link.hash === location.hash) ?? links[0];
  const isAMove = openStep() !== "" && openStep() !== stepOf(open);
  element("room").dataset.step = stepOf(open);
  for (const link of links) {
    link.ariaCurrent = link === open ? "step" : null;
    element(stepOf(link)).hidden = link !== open;
  }
  const inOrder = links.filter((link) => !link.classList.contains("apart"));
  const at = inOrder.indexOf(open);
  const [back, next] = at < 0 ? [] : [inOrder[at - 1], inOrder[at + 1]];
  Object.assign(element("back"), { hidden: !back, href: back?.hash ?? "" });
  Object.assign(element("next"), { hidden: !next, href: next?.hash ?? "" });
  write(element("next"), `Next: ${next?.firstChild?.textContent}`);
  if (!isAMove) return;
  element(stepOf(open)).querySelector("h2")?.focus({ preventScroll: true });
  open.scrollIntoView({ block: "nearest", inline: "center" });
  scrollTo(0, 0);
}

/**
 * @param {string} step
 * @param {"fine" | "failing" | ""} mark
 * @param {string} summary
 */
export function markStep(step, mark, summary) {
  const link = links.find((one) => stepOf(one) === step);
  if (!link?.lastElementChild) return;
  link.dataset.mark = mark;
  write(link.lastElementChild, summary);
}

// A double click on Next would skip a step.
element("next").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
