// The top of the page grows and shrinks with what needs the operator. This keeps the rest from moving under their hand.

import { distrustClicks } from "./actions.js";
import { element } from "./dom.js";

/** On a touch screen, the click comes a little after the finger has lifted. */
const CLICK_DELAY_MS = 100;
const [top, attention] = [element("top"), element("attention")];
let height = top.offsetHeight;
let isAiming = false;

// `:hover` would not do: a browser may move it with the page before the page is put back, and a finger leaves it behind.
addEventListener("pointermove", ({ pointerType, target }) => {
  isAiming = pointerType === "mouse" && target instanceof Element && target.closest("main .list") !== null;
});
document.documentElement.addEventListener("pointerleave", () => (isAiming = false));

// The page is scrolled by as much as the top has grown, so what was under the pointer stays there. The browser's own
// anchoring is off, since it does nothing for a page that is not scrolled.
new ResizeObserver(() => {
  const growth = top.offsetHeight - height;
  height = top.offsetHeight;
  document.documentElement.style.scrollPaddingTop = `${height + 12}px`;
  const wanted = scrollY + growth;
  if (scrollY > 0 || isAiming) scrollBy(0, growth);
  if (Math.abs(scrollY - wanted) > 1) distrustClicks();
}).observe(top);

// Nor may it change in mid-click, as when leaving a field brings up an error.
addEventListener("pointerdown", () => (attention.style.height = `${attention.offsetHeight}px`));
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => setTimeout(() => attention.style.removeProperty("height"), CLICK_DELAY_MS));
}
