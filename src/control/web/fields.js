// Settings, the persona, the opening, the closing and the running order: the fields that the save bar looks after.

import { attempt, onClick, order } from "./actions.js";
import { ask, call } from "./api.js";
import { all, drawChildren, element, field, labelOf, make, write } from "./dom.js";
import { Draft } from "./drafts.js";
import { notify } from "./notices.js";
import { play } from "./player.js";
import { keepThroughRestarts } from "./restarts.js";
import { addToSaveBar, deliverEdit, drawSaveBar } from "./saving.js";
import { onState } from "./sync.js";

/**
 * Plays a text in this page only.
 * @param {{ text?: string, voice?: string }} sample
 */
async function hear(sample) {
  await play(await (await call("audition", sample)).blob());
  notify("Playing here only, not on air.");
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 */
function valueOf(input, text) {
  if (input.type === "checkbox") return text === "true";
  if (input.type === "range") return Number(text);
  if (input.inputMode !== "decimal") return text.trim() || null;
  // A comma before three digits could be a thousands mark, so it is refused.
  const [, number] = /^\s*(\d*\.\d+|\d+(?:,\d\d?)?)\s*s?\s*$/.exec(text) ?? [];
  if (!number) throw new Error(`“${labelOf(input)}” takes a number of seconds, such as 2 or 0.5.`);
  return Number(number.replace(",", "."));
}

/** @param {HTMLInputElement} input */
function showPercent(input) {
  const output = input.parentElement?.querySelector("output");
  if (output) write(output, `${Math.round(100 * input.valueAsNumber)}%`);
}

/**
 * A setting takes effect as soon as it is changed, so that it can be tried before it is saved.
 * @param {HTMLInputElement} input
 */
function wireSetting(input) {
  const key = input.dataset.setting ?? "";
  const draft = new Draft(input, key);
  const savable = addToSaveBar({
    draft,
    deliver: async (text) => order("set", { key, value: valueOf(input, text) }),
  });
  const apply = () =>
    deliverEdit(savable).catch((error) => {
      // A switch must not look set when it is not. Typed text stays, so that it can be mended.
      if (input.type !== "text") draft.discard();
      throw error;
    });
  input.addEventListener("input", () => showPercent(input));
  // The voice waits for Save, since a name is typed there to hear it in private first.
  if (key !== "voice.name") input.addEventListener("change", () => attempt(input, apply));
  return draft;
}

/**
 * Each language has a field of its own, so that one's text can never be saved as another's.
 * @param {string} language
 * @param {string} name
 */
function wirePersona(language, name) {
  element("language").append(new Option(name, language));
  const box = make("textarea", { id: `persona-${language}`, rows: "15", lang: language });
  const label = element("personas").appendChild(
    make("label", {}, make("span", {}, `Persona (${name})`), box),
  );
  const draft = new Draft(field(box.id), `persona:${language}`);
  // Personas are saved before the settings, in case one of those is a change of language that takes long.
  addToSaveBar({ draft, deliver: (text) => order("persona", { text, language }), goesFirst: true });
  return { language, label, draft };
}

/**
 * @param {"opening" | "closing"} which
 * @param {string} airCall
 * @param {string} done
 */
function wireScript(which, airCall, done) {
  const draft = new Draft(field(which), which);
  const savable = addToSaveBar({ draft, deliver: (text) => order("script", { which, text }) });
  onClick(element(`${which}-hear`), () => hear({ text: draft.text }));
  onClick(element(`${which}-draft`), async () => {
    const { text } = await ask("draft", { which });
    // The model's text is appended, so that nothing the operator wrote is lost.
    draft.write(`${draft.text}\n\n${text}`.trim());
    drawSaveBar();
  });
  // No text goes with the call: the daemon says the one that it has saved, never this page's copy.
  onClick(element(`${which}-air`), async () => {
    await deliverEdit(savable);
    await order(airCall);
    notify(done);
  });
  return draft;
}

/** @type {ReturnType<typeof wirePersona>[]} */
const personas = [];
const opening = wireScript("opening", "go-live", "The show is open.");
const closing = wireScript("closing", "close", "The host stays paused after the closing.");
const runningOrder = new Draft(field("running-order"), "running-order");
addToSaveBar({ draft: runningOrder, deliver: (text) => order("running-order", { text }) });
const settings = /** @type {HTMLInputElement[]} */ (all("[data-setting]")).map(wireSetting);

onState((status, setup) => {
  for (const [code, name] of Object.entries(setup.languages)) {
    if (!personas.some(({ language }) => language === code)) personas.push(wirePersona(code, name ?? code));
  }
  for (const draft of settings) {
    draft.follow(String(setup.settings[draft.input.dataset.setting ?? ""] ?? ""));
    showPercent(draft.input);
  }
  for (const { language, label, draft } of personas) {
    const isInUse = language === setup.settings["persona.language"];
    draft.follow(setup.personas[language] ?? "");
    label.hidden = !isInUse && !draft.isEdited;
  }
  opening.follow(setup.opening);
  closing.follow(setup.closing);
  runningOrder.follow(setup.running_order);
  element("pause-skipped").hidden = status.mode !== "rehearsal" || setup.unkept.includes("pacing.pause_s");
  drawChildren(element("avatars"), setup.avatars);
  drawSaveBar(setup.unkept);
});

// Typed settings come back as unsaved text. A switch or a slider would look as if it were in effect, so it does not.
keepThroughRestarts(
  "settings",
  (_, setup) => Object.fromEntries(setup.unkept.map((key) => [key, String(setup.settings[key] ?? "")])),
  (lost) => {
    for (const draft of settings.filter(({ input, isEdited }) => input.type === "text" && !isEdited)) {
      draft.write(lost[draft.input.dataset.setting ?? ""] ?? draft.saved);
    }
    drawSaveBar();
  },
);

onClick(element("audition"), () => hear({ voice: field("voice").value }));
write(element("stage-address"), `${location.origin}/stage`);
