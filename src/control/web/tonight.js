// What belongs to tonight: the notes, the counters, the running order and the report.

import { onClick, onSubmit, order } from "./actions.js";
import { call } from "./api.js";
import { element, field, make, write } from "./dom.js";
import { Draft } from "./drafts.js";
import { drawList } from "./list.js";
import { sendTextOnSubmit } from "./message-form.js";
import { onState } from "./sync.js";

/** @import { ListedNote, ListedSegment } from "../../page-types.js" */

const KINDS = { chat: "Free chat", subject: "", promise: "A promise: ", scene: "Scene: ", show: "Show: " };
const counter = new Draft(field("count-name"), "counter");
let current = -1;

/** @param {ListedNote} note */
function noteRow({ id, text }) {
  return { key: `note ${id}`, text, actions: { Remove: () => order("unpin", { id }) } };
}

/** @param {[string, number | undefined]} counter */
function counterRow([name, count]) {
  const change = (/** @type {string} */ change) => () => order("count", { name, change });
  const actions = { "+1": change("+1"), "−1": change("-1"), Remove: change("off") };
  return { key: `counter ${name}`, title: name, text: String(count), actions };
}

/**
 * @param {ListedSegment} segment
 * @param {number} index
 * @param {ListedSegment[]} segments
 */
function segmentRow({ kind, text, minutes, is_current, due }, index, segments) {
  // Nobody knows when a show with no length will end.
  const time = due && due === segments[index - 1]?.due ? "Then" : (due ?? "");
  return {
    key: String(index),
    title: is_current ? "Now" : time,
    text: KINDS[kind] + text + (minutes ? ` · ${minutes} min` : ""),
    mark: is_current ? "answered" : due ? "" : "past",
  };
}

async function downloadReport() {
  const href = URL.createObjectURL(await (await call("report")).blob());
  make("a", { href, download: "stream-report.html" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

onState(({ tonight: { notes, counters, segments, is_draft } }) => {
  drawList("pinned", [...notes.map(noteRow), ...Object.entries(counters).map(counterRow)]);
  drawList("segments", segments.map(segmentRow));
  write(
    element("plan-title"),
    is_draft && segments.length > 0 ? "The host's own running order" : "Running order",
  );
  element("next-segment").hidden = !segments.some(({ due }) => due);
  const [list, now] = [element("segments"), segments.findIndex(({ is_current }) => is_current)];
  if (now !== current && list.children[now] && list.clientHeight > 0) {
    current = now;
    list.scrollTop += list.children[now].getBoundingClientRect().top - list.getBoundingClientRect().top;
  }
});

sendTextOnSubmit("note");
// Adding nothing makes a new counter, and leaves one that exists as it is.
onSubmit(element("count"), () => counter.send((name) => order("count", { name, change: "+0" })));
onClick(element("next-segment"), () => order("next"));
onClick(element("report"), downloadReport);
