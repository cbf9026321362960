const SMALLEST_PERCENT = 32;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Lowers the box's `--fit`, by which the style sheet scales its texts, until nothing overflows.
 * @param {HTMLElement} box
 */
export function shrinkToFit(box) {
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 4) {
    box.style.setProperty("--fit", String(percent / 100));
    if (box.scrollHeight <= box.clientHeight) return;
  }
}
