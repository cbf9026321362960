// The rule for actions: each happens once, shows that it is under way, and says why if it fails.

import { ask } from "./api.js";
import { dialog, element, write } from "./dom.js";
import { clearError, showError } from "./notices.js";
import { refresh } from "./sync.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = { mouse: 12, touch: 44 };
let movedAt = -Infinity;
let lastClick = { x: 0, y: 0, timeStamp: -Infinity };
/** @type {HTMLElement | undefined} */
let lastControl;

/**
 * Changes something in the daemon, and resolves with its answer once the page shows the result.
 * @param {string} name
 * @param {object} body
 */
export async function order(name, body = {}) {
  const answer = await ask(name, body);
  await refresh();
  return answer;
}

/**
 * Runs `work`, and reports what it throws.
 * @param {Element} control
 * @param {() => unknown} work
 */
export async function attempt(control, work) {
  try {
    await work();
    clearError(control);
  } catch (error) {
    showError(error instanceof Error ? error.message : String(error), control);
  }
}

/**
 * Runs `work`, unless this control's last action is still under way.
 * @param {Element} control
 * @param {() => unknown} work
 */
export async function act(control, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  await attempt(control, work);
  control.ariaBusy = null;
}

/**
 * @param {HTMLElement} button
 * @param {() => unknown} work
 */
export function onClick(button, work) {
  button.onclick = () => act(button, work);
}

/**
 * @param {HTMLElement} form
 * @param {() => unknown} work
 */
export function onSubmit(form, work) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act(form.querySelector("button:not([type=button])") ?? form, work);
  };
}

/**
 * Asks before something that cannot be undone.
 * @param {{ title: string, text: string, yes: string }} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes }) {
  const box = dialog("confirm");
  write(element("confirm-title"), title);
  write(element("confirm-text"), text);
  write(element("confirm-yes"), yes);
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => (box.onclose = () => resolve(box.returnValue === "yes")));
}

/** The page has just moved under the pointer, so the next click there would not land where it was aimed. */
export function distrustClicks() {
  movedAt = performance.now();
}

// An action is often over before a double click is, and by then another button may lie under the pointer. So the
// second click is dropped by its time and place, whatever it lands on.
document.addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("button, [type=checkbox]");
    if (!(control instanceof HTMLElement) || event.detail === 0) return;
    // With the focus left on it, a space typed later would press it again.
    control.blur();
    const { x, y, timeStamp } = event;
    const reach = DOUBLE_CLICK_PX[event.pointerType === "touch" ? "touch" : "mouse"];
    const isSecond =
      !(control === lastControl && control.hasAttribute("data-repeats")) &&
      Math.hypot(x - lastClick.x, y - lastClick.y) < reach &&
      timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS;
    if (isSecond || (timeStamp - movedAt < DOUBLE_CLICK_MS && control.closest("main .list"))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastClick = { x, y, timeStamp };
      lastControl = control;
    }
  },
  { capture: true },
);
