// Forms whose fields are settings. A field names its setting in `data-setting`.

import { attempt, onSubmit } from "../actions.js";
import { ask } from "../api.js";
import { all, labelOf } from "../dom.js";
import { Draft } from "../drafts.js";
import { notify } from "../notices.js";
import { change, onGuide } from "./guide.js";

/** @import { SettingHelp, SettingsSection } from "../../../page-types.js" */
/** @import { State } from "./guide.js" */

/** @type {{ draft: Draft, about: SettingHelp }[]} */
const fields = [];

/** @type {Promise<SettingsSection[]>} */
export const sections = new Promise((resolve) => {
  let isAsked = false;
  onGuide(() => {
    if (!isAsked) ask("guide/help", {}).then(resolve, () => (isAsked = false));
    isAsked = true;
  });
});

/**
 * A number as people type it. A comma before three digits could be a thousands mark, so it is refused.
 * @param {string} text
 * @param {string} label
 */
export function numberIn(text, label) {
  const [, number] = /^\s*\$?(\d*\.\d+|\d+(?:,\d\d?)?)\s*$/.exec(text) ?? [];
  if (!number) throw new Error(`“${label}” takes a number, such as 2 or 0.5.`);
  return Number(number.replace(",", "."));
}

/** @param {(typeof fields)[0]} field */
function valueOf({ draft: { text, input }, about }) {
  if (about.kind === "list") {
    return text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  }
  if (text.trim() === "" && input.ariaRequired) throw new Error(`“${labelOf(input)}” cannot be empty.`);
  if (text.trim() === "") return about.is_optional ? null : about.example;
  if (about.kind === "number") return numberIn(text, labelOf(input));
  return about.kind === "switch" ? text === "true" : text;
}

/**
 * The options of a setting that takes only some values, each with its words. `undefined` if it takes any.
 * @param {SettingHelp} about
 * @param {State["setup"]} [setup]
 * @returns {[string, string][] | undefined}
 */
export function optionsOf({ key, kind, choices, is_optional }, setup) {
  /** @type {(values: string[]) => [string, string][]} */
  const named = (values) => values.map((value) => [value, value[0].toUpperCase() + value.slice(1)]);
  /** @type {[string, string][]} */
  const unset = is_optional ? [["", "Automatic"]] : [];
  if (key === "persona.language") {
    return Object.entries(setup?.languages ?? {}).map(([code, name]) => [code, name ?? code]);
  }
  if (key === "stage.scene") return named(setup?.scenes ?? []);
  if (kind === "switch" && is_optional) return [...unset, ["true", "On"], ["false", "Off"]];
  return choices.length > 0 ? [...unset, ...named(choices)] : undefined;
}

/**
 * A form with a button is saved by it, since some settings only go together. Any other saves each change.
 * @param {HTMLElement} form
 */
export async function wireSettings(form) {
  const described = (await sections).flatMap((section) => section.settings);
  const own = all("[data-setting]", form).flatMap((input) => {
    const about = described.find(({ key }) => key === input.dataset.setting);
    return about
      ? [
          {
            draft: new Draft(
              /** @type {HTMLInputElement} */ (input),
              `setup:${form.dataset.settings}:${about.key}`,
            ),
            about,
          },
        ]
      : [];
  });
  fields.push(...own);
  /** @param {typeof own} chosen */
  const save = async (chosen) => {
    const edited = chosen.filter(({ draft }) => draft.isEdited);
    if (edited.length === 0) return;
    const sent = edited.map(({ draft }) => draft.text);
    const { waits_for_a_restart } = await change("save", {
      settings: Object.fromEntries(edited.map((field) => [field.about.key, valueOf(field)])),
    });
    // What was typed meanwhile stays.
    edited.forEach(({ draft }, at) => draft.text === sent[at] && draft.discard());
    notify(waits_for_a_restart ? "Saved. It takes effect when antenne next starts or goes live." : "Saved.");
  };
  onSubmit(form, () => save(own));
  if (form.querySelector("button:not([type=button])")) return;
  for (const field of own) {
    const { draft } = field;
    // A switch must not look set when it is not. Typed text stays, so that it can be mended.
    const saveIt = () =>
      draft
        .send(() => save([field]))
        .catch((error) => {
          if (draft.input.type !== "text") draft.discard();
          throw error;
        });
    // A change that is made while the last one is being saved waits its turn.
    let saving = Promise.resolve();
    draft.input.addEventListener("change", () => (saving = saving.then(() => attempt(draft.input, saveIt))));
  }
}

onGuide(({ setup, settings, guide }) => {
  for (const { draft, about } of fields) {
    const options = optionsOf(about, setup);
    const shown = all("option", draft.input).map((option) => option.getAttribute("value"));
    if (options && String(shown) !== String(options.map(([value]) => value))) {
      draft.input.replaceChildren(...options.map(([value, words]) => new Option(words, value)));
    }
    const value = settings[about.key] ?? "";
    // A name that was typed for one host is not offered for the next.
    const key = about.key === "persona.name" ? `setup:name:${guide.host}` : undefined;
    draft.follow(Array.isArray(value) ? value.join("\n") : String(value), key);
    draft.input.closest("label")?.classList.toggle("unsaved", draft.isEdited);
  }
});

for (const form of all("form[data-settings]")) wireSettings(form);
