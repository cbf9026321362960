// The top of the page grows and shrinks with what needs the operator. This keeps the rest from moving under their hand.

import { distrustClicks } from "./actions.js";
import { all, element } from "./dom.js";

/** On a touch screen, the click comes a little after the finger has lifted. */
const CLICK_DELAY_MS = 100;
const [top, attention, [main]] = [element("top"), element("attention"), all("main")];
let height = top.offsetHeight;
let isMouse = false;

// What a finger last touched counts as hovered over, though nobody aims at it.
addEventListener("pointerover", ({ pointerType }) => (isMouse = pointerType === "mouse"));

// The page is scrolled by as much as the top has grown, so what was under the pointer stays there. The browser's own
// anchoring is off, since it does nothing for a page that is not scrolled.
new ResizeObserver(() => {
  const growth = top.offsetHeight - height;
  height = top.offsetHeight;
  document.documentElement.style.scrollPaddingTop = `${height + 12}px`;
  const isAiming = isMouse && main.querySelector(".list:hover") !== null;
  const wanted = scrollY + growth;
  if (scrollY > 0 || isAiming) scrollBy(0, growth);
  if (Math.abs(scrollY - wanted) > 1) distrustClicks();
}).observe(top);

// Nor may it change in mid-click, as when leaving a field brings up an error.
addEventListener("pointerdown", () => (attention.style.height = `${attention.offsetHeight}px`));
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => setTimeout(() => attention.style.removeProperty("height"), CLICK_DELAY_MS));
}
