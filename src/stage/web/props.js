// What tools put beside the host: a page, and the music that is playing.

import { element } from "./dom.js";

/** @import { OnAir, ShownPage, StageWords } from "../../page-types.js" */

/** The width that a page was laid out at. */
const PAGE_WIDTH = 900;
/** A new page shows its top for a moment before it moves. */
const SETTLE_MS = 900;

/** @type {ShownPage | null} */
let shown = null;
let settled = false;

function scroll() {
  const sheet = element("sheet");
  if (!shown || !settled) return;
  const { top, strips } = shown;
  const first = /** @type {HTMLElement[]} */ ([...sheet.children]).find(
    (block) => Number(block.dataset.y) >= top,
  );
  const offset =
    strips > 0 ? top / PAGE_WIDTH : top === 0 ? 0 : ((first?.offsetTop ?? 0) - 12) / sheet.offsetWidth;
  sheet.style.setProperty("--top", String(offset));
}

/** @param {ShownPage} page */
async function load({ id, strips }) {
  const address = `/stage/page/${id}`;
  if (strips > 0) {
    return Array.from({ length: strips }, (_, strip) =>
      Object.assign(new Image(), { src: `${address}/${strip}`, alt: "" }),
    );
  }
  /** @type {{ y: number, text: string, heading: boolean }[]} */
  const blocks = await fetch(`${address}/text`)
    .then((response) => response.json())
    .catch(() => []);
  return blocks.map(({ y, text, heading }) => {
    const block = Object.assign(document.createElement(heading ? "h2" : "p"), { textContent: text });
    block.dataset.y = String(y);
    return block;
  });
}

/** @param {ShownPage | null} page */
async function drawPage(page) {
  const isNew = page?.id !== shown?.id;
  shown = page;
  element("page").hidden = !page;
  if (!isNew) return scroll();
  settled = false;
  const sheet = element("sheet");
  // Replace the element, so that the new page starts at its top without a scroll animation.
  const fresh = Object.assign(document.createElement("div"), { id: "sheet" });
  sheet.replaceWith(fresh);
  element("page-site").textContent = page?.site ?? "";
  element("page-title").textContent = page?.title ?? "";
  if (!page) return;
  fresh.replaceChildren(...(await load(page)));
  setTimeout(() => {
    settled ||= fresh.isConnected;
    scroll();
  }, SETTLE_MS);
}

/**
 * @param {OnAir} onAir
 * @param {StageWords} words
 */
export function drawProps({ page, music, working }, words) {
  drawPage(page);
  element("music").hidden = !music;
  element("music-title").textContent = music?.title ?? "";
  element("music-artist").textContent = music?.artist ?? "";
  element("working").hidden = !working;
  element("working").textContent = words.working;
}
