// The reply that waits for approval, and text that has outlived its reply or its order.

import { onClick, order } from "./actions.js";
import { element, field, write } from "./dom.js";
import { Draft } from "./drafts.js";
import { keepThroughRestarts } from "./restarts.js";
import { onState, refresh } from "./sync.js";

/** @import { ListedReply } from "../../page-types.js" */

const edit = new Draft(field("review-text"), "reply");
const leftover = new Draft(field("leftover-text"), "leftover");
/** @type {ListedReply | null} */
let held = null;

keepThroughRestarts(
  "orders",
  ({ orders }) => orders.filter(({ kind }) => kind !== "answer").map(({ text }) => text),
  (texts) => leftover.write([leftover.text, ...texts].join("\n").trim()),
);

onState((status) => {
  held = status.held;
  edit.follow(held?.text ?? "");
  // A reply can go while it is being edited: its message is deleted, or someone else decides on it.
  if (edit.isStale) {
    const isTyping = document.activeElement === edit.input;
    leftover.write(`${leftover.text}\n${edit.text}`.trimStart());
    edit.discard();
    element("leftover").hidden = false;
    if (isTyping) leftover.input.focus();
  }
  element("review").hidden = !held;
  element("leftover").hidden = !leftover.isEdited && document.activeElement !== leftover.input;
  write(element("review-about"), held?.answers.join(" · ") || "To the whole room");
});

onClick(element("approve"), () => {
  const [turn, isEdited] = [held?.turn, edit.isEdited];
  return edit.send((text) => order("approve", isEdited ? { turn, text } : { turn }));
});
onClick(element("drop"), () => edit.send(() => order("drop", { turn: held?.turn })));
onClick(element("leftover-say"), () => leftover.send((text) => order("say", { text })).then(refresh));
onClick(element("leftover-direct"), () => leftover.send((text) => order("direct", { text })).then(refresh));
onClick(element("leftover-discard"), () => {
  leftover.discard();
  return refresh();
});
