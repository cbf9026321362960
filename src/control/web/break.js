// The break's card: leaving, coming back, and what happened meanwhile.

import { onClick, onSubmit, order } from "./actions.js";
import { element, field, write } from "./dom.js";
import { Draft } from "./drafts.js";
import { drawList } from "./list.js";
import { onState } from "./sync.js";

/** @import { ListedBreak } from "../../page-types.js" */

const NAMED = 12;
const minutes = new Draft(field("break-minutes"), "break");

/** @param {string} text */
function start(text) {
  const [, number] = /^\s*(\d*[.,]?\d*)\s*(m|min|minutes?)?\s*$/i.exec(text) ?? [];
  if (number === undefined) throw new Error("Give the break's length in minutes, such as 5.");
  return order("break", number ? { minutes: Number(number.replace(",", ".")) || 0 } : {});
}

/** @param {ListedBreak} pause */
function describe({ is_over, left_s, newcomers }) {
  const clock = `${Math.floor(Math.abs(left_s) / 60)}:${String(Math.abs(left_s) % 60).padStart(2, "0")}`;
  const state = is_over ? "The last break:" : left_s < 0 ? `You are ${clock} late.` : `${clock} left.`;
  const more = newcomers.length > NAMED ? ` and ${newcomers.length - NAMED} more` : "";
  return `${state} ${newcomers.length > 0 ? `${newcomers.slice(0, NAMED).join(", ")}${more} came.` : "Nobody new came."}`;
}

onState(({ tonight: { last_break } }) => {
  const isOn = last_break?.is_over === false;
  element("break").classList.toggle("on", isOn);
  element("away").hidden = !isOn;
  write(element("break-start"), isOn ? "Change" : "Take a break");
  const idle = "The host keeps the room, and tells you afterwards who came and what was asked.";
  write(element("break-state"), last_break ? describe(last_break) : idle);
  const questions = last_break?.questions ?? [];
  drawList(
    "break-questions",
    questions.map(({ name, text }) => ({ key: name + text, title: name, text })),
  );
});

onSubmit(element("break-form"), () => minutes.send(start));
onClick(element("break-end"), () => order("back"));
