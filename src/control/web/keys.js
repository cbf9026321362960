// Keyboard shortcuts. Each needs a modifier, so that typing can never fire one.

import { all, write } from "./dom.js";

// On a Mac, Option alone types accents. Elsewhere, Ctrl with Alt is AltGr, which does.
const IS_MAC = /Mac|iPad/.test(navigator.userAgent);
const buttons = all("[data-shortcut]");

for (const button of buttons) {
  const letter = button.dataset.shortcut;
  button.ariaKeyShortcuts = `${IS_MAC ? "Control+" : ""}Alt+${letter}`;
  write(all("kbd", button)[0], `${IS_MAC ? "⌃⌥" : "Alt+"}${letter}`);
}

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey, repeat } = event;
  const hasDialog = document.querySelector("dialog[open]") !== null;
  if (key === "Escape" && !hasDialog && !event.isComposing && target instanceof HTMLElement) {
    // A search field would otherwise empty itself.
    event.preventDefault();
    target.blur();
  }
  if (!altKey || ctrlKey !== IS_MAC || metaKey || repeat) return;
  const button = buttons.find((one) => one.dataset.shortcut === key.toUpperCase());
  // Nobody should approve a reply that a dialog hides, but the host can always be stopped.
  if (!button?.offsetParent || (hasDialog && !button.closest("header"))) return;
  event.preventDefault();
  button.click();
});
