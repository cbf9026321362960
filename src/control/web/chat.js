// The chat, with what can be done about each message, and the made-up chat of a rehearsal.

import { onClick, order } from "./actions.js";
import { all, element } from "./dom.js";
import { drawList } from "./list.js";
import { sendTextOnSubmit } from "./message-form.js";
import { notify } from "./notices.js";
import { onState } from "./sync.js";

/** @import { ListedMessage } from "../../page-types.js" */

/** A finger cannot hover, so the list holds still for this long after each touch or key. */
const STILL_MS = 2000;
const PICKED = { answered: "answered", offered: "shown to the model" };

const list = element("messages");
let isMouseOnButton = false;
let touchedAt = -Infinity;

/** While the operator aims, a new message could move another viewer's button under the click. */
function isAiming() {
  return list.children.length > 0 && (isMouseOnButton || performance.now() - touchedAt < STILL_MS);
}

/** @param {ListedMessage} message */
function row({ id, login, name, platform, text, picked }) {
  const actions = {
    Answer: () => order("answer", { id }).then(() => notify(`${name} is answered next.`)),
    Ignore: () => order("ignore", { login }).then(() => notify(`${name} is ignored.`)),
  };
  const note = [platform, picked && PICKED[picked]].filter(Boolean).join(" · ");
  return { key: id, title: name, text, mark: picked ?? "", note, actions };
}

onState(({ mode, chat, ignored }) => {
  element("trial").hidden = mode !== "rehearsal";
  element("still").hidden = !isAiming();
  if (!isAiming()) drawList("messages", chat.map(row).reverse());
  element("ignoring").hidden = ignored.length === 0;
  drawList(
    "ignored",
    ignored.map((login) => ({
      key: login,
      title: login.startsWith("#") ? "An erased viewer" : login,
      actions: { Unignore: () => order("unignore", { login }) },
    })),
  );
});

list.addEventListener("pointermove", ({ pointerType, target }) => {
  isMouseOnButton = pointerType === "mouse" && target instanceof HTMLButtonElement;
});
list.addEventListener("pointerleave", () => (isMouseOnButton = false));
for (const gesture of ["touchstart", "touchmove", "wheel", "keyup"]) {
  list.addEventListener(gesture, () => (touchedAt = performance.now()), { passive: true });
}
sendTextOnSubmit("chat");
for (const button of all("[data-trial]")) {
  onClick(button, () => order("chat", { text: button.dataset.trial }));
}
