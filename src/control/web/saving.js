// The one way to save: a bar that names every unsaved field, and saves or discards them all.

import { confirmed, onClick, order } from "./actions.js";
import { element, labelOf, write } from "./dom.js";
import { drawList } from "./list.js";
import { dismissError, notify } from "./notices.js";

/** @import { Draft } from "./drafts.js" */
/**
 * @typedef {object} Savable
 * @property {Draft} draft
 * @property {(text: string) => Promise<unknown>} deliver Gives the text to the daemon.
 * @property {boolean} [goesFirst]
 * @property {Promise<unknown>} [delivery] The last one, which the next waits for.
 */

const QUOTED_CHARS = 300;

/** @type {Savable[]} */
const fields = [];
/**
 * The settings that are in effect, but not in the settings file.
 * @type {string[]}
 */
let unkept = [];

/** @param {Savable} field */
export function addToSaveBar(field) {
  fields.splice(field.goesFirst ? 0 : fields.length, 0, field);
  field.draft.input.addEventListener("input", () => drawSaveBar());
  return field;
}

/**
 * Gives the field's edit to the daemon, if it has one.
 * @param {Savable} field
 */
export function deliverEdit(field) {
  const { draft, deliver } = field;
  const send = async () => {
    if (draft.isStale) {
      throw new Error(
        `“${labelOf(draft.input)}” was changed elsewhere. Choose which version to keep, and try again.`,
      );
    }
    if (draft.isEdited) await draft.send(deliver);
  };
  field.delivery = (field.delivery ?? Promise.resolve()).then(send, send).finally(() => drawSaveBar());
  return field.delivery;
}

/** @param {Draft} draft */
function conflictRow(draft) {
  const name = labelOf(draft.input);
  /** @param {() => void} choose */
  const andRedraw = (choose) => () => (choose(), drawSaveBar());
  return {
    key: name,
    title: `“${name}” was changed elsewhere while you edited it.`,
    note: `It now reads: ${draft.saved.slice(0, QUOTED_CHARS) || "(nothing)"}${draft.saved.length > QUOTED_CHARS ? "…" : ""}`,
    actions: {
      "Keep mine": andRedraw(() => draft.rebase()),
      "Use that one": andRedraw(() => draft.discard()),
    },
  };
}

/** @param {string[]} keys The settings that are in effect, but not in the settings file. */
export function drawSaveBar(keys = unkept) {
  unkept = keys;
  const drafts = fields.map(({ draft }) => draft);
  const names = [];
  for (const { input, isEdited } of drafts) {
    const isUnsaved = isEdited || unkept.includes(input.dataset.setting ?? "");
    input.closest("label")?.classList.toggle("unsaved", isUnsaved);
    if (isUnsaved) names.push(labelOf(input));
  }
  const withoutField = unkept.filter((key) => !drafts.some(({ input }) => input.dataset.setting === key));
  names.push(...withoutField.map((key) => (key === "tools.off" ? "Tools" : key)));
  element("save-bar").hidden = names.length === 0;
  write(element("unsaved"), names.join(", "));
  drawList("conflicts", drafts.filter((draft) => draft.isStale).map(conflictRow));
}

// A field that is refused keeps its text and its mark, and does not hold the others back.
onClick(element("save"), async () => {
  /** @type {string[]} */
  const failures = [];
  for (const field of fields) await deliverEdit(field).catch((error) => failures.push(error.message));
  if (unkept.length > 0) await order("keep");
  if (failures.length > 0) throw new Error(`Not all is saved: ${failures.join(" · ")}`);
  notify("Saved.");
});

onClick(element("discard"), async () => {
  const text = `These go back to what is saved: ${element("unsaved").textContent}.`;
  if (!(await confirmed({ title: "Discard your changes?", text, yes: "Discard them" }))) return;
  await Promise.allSettled(fields.map(({ delivery }) => delivery));
  for (const { draft } of fields) draft.discard();
  dismissError();
  drawSaveBar();
  if (unkept.length > 0) await order("discard");
});
