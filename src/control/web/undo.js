// Deleting with a way back: the row stays for a few seconds with an Undo button, and only then is the deletion sent.

import { attempt } from "./actions.js";
import { ask } from "./api.js";

/** @import { Row } from "./list.js" */

const UNDO_MS = 8000;

/** @type {Map<string, { timer: number, send: () => void, isSent: boolean }>} */
const pending = new Map();

/**
 * Gives a row its Delete button, or its Undo button while the deletion waits.
 * @param {Row} row
 * @param {string} name The API's call that deletes it.
 * @param {number} id
 * @param {() => Promise<unknown>} redraw
 * @returns {Row}
 */
export function deletable(row, name, id, redraw) {
  const key = `${name} ${id}`;
  const waiting = pending.get(key);
  const undo = () => {
    if (waiting?.isSent) throw new Error("That is deleted already.");
    clearTimeout(waiting?.timer);
    pending.delete(key);
    return redraw();
  };
  const start = () => {
    const send = async () => {
      if (deletion.isSent) return;
      deletion.isSent = true;
      await attempt(document.body, () => ask(name, { id }));
      pending.delete(key);
      await redraw();
    };
    const deletion = { timer: setTimeout(send, UNDO_MS), send, isSent: false };
    pending.set(key, deletion);
    return redraw();
  };
  if (waiting) return { ...row, mark: "deleted", actions: { Undo: undo } };
  return { ...row, actions: { ...row.actions, Delete: start } };
}

// A page that is hidden may be closed or frozen before its timers run.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) for (const { send } of pending.values()) send();
});
