// The audition: its progress, each reply, and the verdict.

import { onClick } from "../actions.js";
import { drawNotes, element, write } from "../dom.js";
import { drawList } from "../list.js";
import { inPageTerms } from "../notices.js";
import { change, onGuide } from "./guide.js";
import { markStep } from "./steps.js";

/** @import { AuditionResult } from "../../../page-types.js" */

let isRunning = false;

/**
 * @param {AuditionResult} result
 * @param {number} price For a million tokens, or 0.
 */
function notesOn({ warnings, first_sound_s, tokens_per_evening }, price) {
  const cost = price ? `, or about $${((price * tokens_per_evening) / 1e6).toFixed(2)}` : "";
  return [
    ...(first_sound_s === null ? [] : [`An answer starts after ${first_sound_s.toFixed(1)} s.`]),
    `An evening of three hours takes about ${tokens_per_evening.toLocaleString("en")} tokens${cost}.`,
    ...warnings.map((warning) => inPageTerms(`${warning}.`)),
  ];
}

onGuide(({ guide: { audition }, settings }) => {
  const { is_running, exchanges, count, result, error } = audition;
  isRunning = is_running;
  const passed = exchanges.filter(({ problems }) => problems.length === 0).length;
  write(
    element("audition-switch"),
    is_running ? "Stop" : exchanges.length > 0 ? "Start again" : "Start the audition",
  );
  const bar = element("audition-progress");
  bar.hidden = !is_running;
  if (count > 0) bar.setAttribute("value", String(exchanges.length / count));
  else bar.removeAttribute("value");
  write(
    element("audition-count"),
    count > 0 ? `${passed} passed of ${exchanges.length} played` : is_running ? "Loading the model…" : "",
  );
  element("verdict").className = result?.is_fit ? "fine" : "warning";
  write(element("verdict"), result?.verdict ?? inPageTerms(error ?? ""));
  drawNotes("audition-notes", result ? notesOn(result, Number(settings["llm.price_per_million"])) : []);
  const rows = exchanges.map(({ moment, reply, problems, advice }, at) => ({
    key: String(at),
    title: moment,
    text: reply,
    note: problems.length > 0 ? inPageTerms(`${problems.join("; ")}. To change: ${advice}.`) : "",
    mark: problems.length > 0 ? "failing" : "",
  }));
  drawList("exchanges", rows.reverse());
  const mark = result?.is_fit ? "fine" : result || error ? "failing" : "";
  markStep("audition", mark, is_running ? "Under way…" : result ? `${passed} of ${count}` : "");
});

onClick(element("audition-switch"), () => change("audition", { on: !isRunning }));
