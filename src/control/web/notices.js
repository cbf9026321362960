// Tells the operator how an action went. An error stays until it is dismissed or the action is tried again.

import { all, element, labelOf, write } from "./dom.js";

const SHOWN_MS = 3500;
let clearing = 0;
/** @type {Element | undefined} */
let failedControl;

/**
 * The daemon names a setting by its key, but the operator knows it by its label.
 * @param {string} text
 */
export function inPageTerms(text) {
  const worded = text.replace(/`([^`]+)`/g, (_, key) => {
    const input = all("[data-setting]").find((one) => one.dataset.setting === key);
    return `“${input ? labelOf(input) : key}”`;
  });
  // Only a plain word takes a capital: an address, a path or a key would be changed by it.
  return worded.replace(/^(?!antenne)[a-z](?=[a-z]*(?: |$))/, (letter) => letter.toUpperCase());
}

/** @param {string} text */
export function notify(text) {
  write(element("notice"), text);
  clearTimeout(clearing);
  clearing = setTimeout(() => element("notice").replaceChildren(), SHOWN_MS);
}

/**
 * @param {string} text
 * @param {Element} [control] What was used. If it is in an open dialog, or a part that has a place for errors, the
 * error shows there.
 */
export function showError(text, control) {
  const beside = control?.closest("dialog[open], [data-errors]")?.querySelector(".error");
  write(beside ?? element("error-text"), inPageTerms(text));
  if (beside) return beside.scrollIntoView({ block: "nearest" });
  failedControl = control;
  element("error").hidden = false;
}

/** @param {Element} control Its error goes, and no other's, which may not have been read yet. */
export function clearError(control) {
  control.closest("dialog, [data-errors]")?.querySelector(".error")?.replaceChildren();
  if (control === failedControl) element("error").hidden = true;
}

export function dismissError() {
  element("error").hidden = true;
}

element("error-dismiss").onclick = dismissError;
for (const dialog of all("dialog")) dialog.addEventListener("close", () => clearError(dialog));
