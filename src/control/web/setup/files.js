// Files that are chosen in a field, or dropped anywhere on the page.

import { act } from "../actions.js";
import { showError } from "../notices.js";

/** @type {{ input: HTMLInputElement, work: (files: File[]) => unknown }[]} */
const takers = [];

/**
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => unknown} work
 */
export function onFiles(input, work) {
  takers.push({ input, work });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // The same file can then be chosen again, once it is mended.
    input.value = "";
    if (files.length > 0) act(input, () => work(files));
  };
}

/** @param {File} file */
function takerOf(file) {
  const ending = file.name.slice(file.name.lastIndexOf(".")).toLowerCase();
  const fitting = takers.filter(({ input }) =>
    input.accept.split(",").some((kind) => kind === ending || file.type.startsWith(kind.replace("*", ""))),
  );
  /** @param {(typeof takers)[0]} taker */
  const isInSight = ({ input }) => !input.closest(".step[hidden]");
  // A PNG may be a card or a face, so the open step decides.
  return fitting.find(isInSight) ?? fitting[0] ?? takers.find(isInSight);
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  // The browser would leave the page to show the file.
  event.preventDefault();
  const taker = takerOf(files[0]);
  if (!taker) {
    return showError(`${files[0].name} is not a character card, a VRM model, a picture or a recording.`);
  }
  location.hash = `#step=${taker.input.closest(".step")?.id}`;
  taker.input.closest("details")?.setAttribute("open", "");
  act(taker.input, () => taker.work(files));
});
