// Settings, the persona, the opening and the closing.

import { audition, call, notify, order } from "./api.js";
import { all, element, field, onSubmit, write } from "./dom.js";
import { drawScenes } from "./live.js";

/** @import { Setup } from "../../page-types.js" */

const inputs = /** @type {HTMLInputElement[]} */ (all("[data-setting]"));

/** @param {HTMLInputElement} input */
function showValue(input) {
  const output = input.parentElement?.querySelector("output");
  if (output) output.value = `${Math.round(100 * input.valueAsNumber)}%`;
}

/**
 * What the operator has typed, and not sent yet, is never overwritten.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function fill(input, value) {
  if (input.dataset.edited !== "true" || input.value === value) {
    input.value = value;
    input.dataset.edited = "false";
  }
}

export async function loadSetup() {
  /** @type {Setup} */
  const setup = await (await call("setup")).json();
  for (const input of inputs) {
    const value = setup.settings[input.dataset.setting ?? ""];
    if (input.type === "checkbox") input.checked = value === true;
    else fill(input, String(value ?? ""));
    showValue(input);
  }
  fill(field("voice"), String(setup.settings["voice.name"] ?? ""));
  for (const id of /** @type {const} */ (["persona", "opening", "closing"])) fill(field(id), setup[id]);
  for (const row of all(".unkept")) {
    row.hidden = setup.unkept.length === 0;
    write(row.children[0], `Until the next restart only: ${setup.unkept.join(", ")}`);
  }
  element("avatars").replaceChildren(...setup.avatars.map((name) => new Option(name)));
  drawScenes(setup.scenes);
}

/** @param {HTMLInputElement} input */
async function set(input) {
  const numeric = input.type === "number" || input.type === "range";
  const value =
    input.type === "checkbox"
      ? input.checked
      : input.value === ""
        ? null
        : numeric
          ? input.valueAsNumber
          : input.value;
  await order("set", { key: input.dataset.setting, value });
  input.dataset.edited = "false";
  await loadSetup().catch(() => {});
}

/** @param {HTMLElement} card */
function wireScript(card) {
  const which = card.dataset.script ?? "";
  const text = field(which);
  const [draft, listen, air] = all("button", card);
  const save = () => order("script", { which, text: text.value });
  text.addEventListener("change", save);
  listen.onclick = () => audition({ text: text.value }, listen);
  air.onclick = async () =>
    (await order(which === "opening" ? "go-live" : "close", { text: text.value })) &&
    notify(which === "opening" ? "You are live." : "He stays off the air after this.");
  draft.onclick = async () => {
    const response = await order("draft", { which }, draft);
    if (!response) return;
    // The draft is appended, so that nothing the operator wrote is lost.
    text.value = `${text.value}\n\n${(await response.json()).text}`.trim();
    text.dataset.edited = "true";
    await save();
  };
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLElement) target.dataset.edited = "true";
});
for (const input of inputs) {
  input.addEventListener("input", () => showValue(input));
  input.addEventListener("change", () => set(input));
}
all("[data-script]").forEach(wireScript);
onSubmit(
  "persona-form",
  async () => (await order("persona", { text: field("persona").value })) && notify("The persona is saved."),
);
element("audition").onclick = () => audition({ voice: field("voice").value }, element("audition"));
element("use-voice").onclick = async () => {
  if (await order("set", { key: "voice.name", value: field("voice").value || null }, element("use-voice"))) {
    notify("He speaks with this voice now.");
  }
};
write(element("stage-address"), `${location.origin}/stage`);
