// Every setting, each with its line of help.

import { attempt, onClick } from "../actions.js";
import { all, element, field, make, write } from "../dom.js";
import { notify } from "../notices.js";
import { optionsOf, sections, wireSettings } from "./forms.js";
import { change, onGuide } from "./guide.js";
import { showKeySource, withKey } from "./secrets.js";

/** @import { SettingHelp, SettingsSection } from "../../../page-types.js" */

/** This setting is left to the first step, since choosing a host changes several at once. */
const HOST = "persona.host";
/** @type {Record<string, string>} */
const WORDS = {
  base_url: "address",
  url: "address",
  api: "API",
  fps: "frame rate",
  min: "minimum",
  max: "maximum",
  id: "ID",
  rtmp: "RTMP",
};
/** @type {Record<string, string>} */
const UNITS = { s: "seconds", mb: "MB", kbps: "kbit/s" };

/** @param {string} key */
function labelFor(key) {
  const name = key.replace(/.*\./, "").replace(/_env$/, "");
  const words = WORDS[name] ? [name] : name.split("_");
  const unit = UNITS[words.at(-1) ?? ""];
  const label = (unit ? words.slice(0, -1) : words).map((word) => WORDS[word] ?? word).join(" ");
  return label[0].toUpperCase() + label.slice(1) + (unit ? `, in ${unit}` : "");
}

/** @param {string} setting */
function makeKeyField(setting) {
  const input = make("input", { type: "password", autocomplete: "off" });
  const forget = make("button", { type: "button" }, "Forget");
  input.dataset.key = setting;
  const store = async () => {
    await withKey(input, async (key) => key && change("key", { setting, key }));
    notify("The key is kept. A part that is running takes it at the next start.");
  };
  input.onchange = () => attempt(input, store);
  onClick(forget, () => change("key", { setting, key: null }));
  return make("div", { className: "row" }, input, forget);
}

/** @param {SettingHelp} about */
function makeField(about) {
  if (about.key.endsWith("_env")) return makeKeyField(about.key);
  const example = about.is_optional ? `For example ${about.example}` : String(about.example);
  const inputs = {
    switch: () => make("input", { type: "checkbox" }),
    number: () => make("input", { inputMode: "decimal", autocomplete: "off", placeholder: example }),
    text: () => make("input", { autocomplete: "off", placeholder: example }),
    list: () => make("textarea", { rows: "2", placeholder: "One on each line" }),
  };
  const input = optionsOf(about) ? make("select", {}) : inputs[about.kind]();
  input.dataset.setting = about.key;
  return input;
}

/** @param {SettingsSection} section */
function makeSection({ title, settings }) {
  /** @param {SettingHelp} about */
  const makeRow = (about) => {
    // The file shows a list in brackets and quotes, which a field here does not take.
    const help = about.help
      .replace(/\[("[^\]]*")\]/g, (_, list) => list.replaceAll('"', ""))
      .replaceAll("unset:", "empty:");
    const label = make(
      "label",
      { className: "setting", title: about.key },
      make("span", {}, labelFor(about.key)),
    );
    label.append(makeField(about), make("small", {}, help));
    return label;
  };
  const form = make("form", {}, ...settings.filter(({ key }) => key !== HOST).map(makeRow));
  form.append(
    make("p", { className: "error", role: "alert" }),
    make("div", { className: "row" }, make("button", { className: "primary" }, "Save")),
  );
  Object.assign(form.dataset, { settings: "all", errors: "" });
  wireSettings(form);
  return make("details", { className: "card" }, make("summary", {}, title), form);
}

sections.then((described) => {
  element("sections").replaceChildren(...described.map(makeSection));
  showWhatIsSought();
});
field("find").oninput = showWhatIsSought;

onGuide(({ guide }) => {
  write(element("folder"), guide.folder);
  for (const input of /** @type {HTMLInputElement[]} */ (all("#sections [data-key]"))) {
    const source = guide.keys[input.dataset.key ?? ""];
    showKeySource(input, source);
    input.nextElementSibling?.toggleAttribute("hidden", source !== "pasted");
  }
});

function showWhatIsSought() {
  const wanted = field("find").value.trim().toLowerCase();
  /** @param {string} text */
  const fits = (text) => text.toLowerCase().includes(wanted);
  for (const section of all("#sections details")) {
    const isWanted = fits(section.firstChild?.textContent ?? "");
    const rows = all(".setting", section);
    for (const row of rows) row.hidden = !isWanted && !fits(`${row.title} ${row.textContent}`);
    section.hidden = rows.every((row) => row.hidden);
    section.toggleAttribute("open", wanted !== "");
  }
}
