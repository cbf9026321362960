// The live section's stage, the operator's own lines, and what has been said, blocked or is still to be thanked.

import { onClick, onSubmit, order } from "./actions.js";
import { all, dialog, drawChildren, element, field, make } from "./dom.js";
import { Draft } from "./drafts.js";
import { drawList } from "./list.js";
import { sendTextOnSubmit } from "./message-form.js";
import { onState } from "./sync.js";

/** @import { Banner, BlockedReply, ListedReply } from "../../page-types.js" */

const GUARDS = {
  stale: "Too late",
  wrong_viewer: "Wrong viewer",
  deleted: "Message deleted",
  unsafe: "Unsafe",
  repeat: "A repeat",
  malformed: "Garbled",
};

const correction = new Draft(field("correction-text"), "correction");
let correcting = 0;

/** @param {string} name */
function sceneButton(name) {
  const button = make("button", { type: "button" }, name);
  onClick(button, () => order("scene", { name }));
  return button;
}

/**
 * @param {Banner} alert
 * @param {number} index
 */
function alertRow({ kind, names, people, total, reward }, index) {
  const who = [...names, ...(people > names.length ? [`${people - names.length} unnamed`] : [])];
  return {
    key: String(index),
    title: reward || kind,
    text: who.join(", ") + (total > people ? ` (${total})` : ""),
  };
}

/** @param {ListedReply} speech */
function speechRow({ turn, text, answers }) {
  const correct = () => {
    correcting = turn;
    correction.follow(text, `correction:${text}`);
    dialog("correction").showModal();
  };
  return { key: String(turn), text, note: answers.join(" · "), actions: { Correct: correct } };
}

/**
 * @param {BlockedReply} reply
 * @param {number} index
 */
function blockedRow({ guard, detail, text }, index) {
  return { key: String(index), title: GUARDS[guard], text: detail, note: text };
}

onState((status, setup) => {
  if (!element("preview").hasAttribute("src")) element("preview").setAttribute("src", "/stage?muted");
  drawChildren(element("scenes"), setup.scenes, sceneButton);
  for (const button of all("#scenes button")) {
    button.ariaPressed = String(button.textContent === status.scene);
  }
  drawList("alerts", status.alerts.map(alertRow));
  drawList("speeches", status.speeches.map(speechRow).reverse());
  drawList("blocked", status.blocked.map(blockedRow).reverse());
});

sendTextOnSubmit("say");
sendTextOnSubmit("direct");
onSubmit(element("correction-form"), async () => {
  await correction.send((text) => order("correct", { turn: correcting, text }));
  dialog("correction").close();
});
onClick(element("correction-cancel"), () => {
  correction.discard();
  dialog("correction").close();
});
