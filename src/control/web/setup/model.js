// The model: built in, found on this computer, or hosted, with what an evening would cost.

import { onClick, onSubmit } from "../actions.js";
import { ask } from "../api.js";
import { all, drawChildren, element, field, labelOf, write } from "../dom.js";
import { Draft } from "../drafts.js";
import { drawList } from "../list.js";
import { inPageTerms, notify } from "../notices.js";
import { numberIn } from "./forms.js";
import { change, onGuide } from "./guide.js";
import { showKeySource, withKey } from "./secrets.js";
import { markStep } from "./steps.js";

/** @import { FoundModel } from "../../../page-types.js" */

const OTHER = "other";
const services = all("#service option").map((option) => option.getAttribute("value") ?? "");
const drafts = ["service", "service-url", "hosted-model", "price"].map(
  (name) => new Draft(field(name), `setup:${name}`),
);
const [service, otherUrl, model, price] = drafts;
/** @type {FoundModel[]} */
let listed = [];

function address() {
  const url = service.text === OTHER ? otherUrl.text.trim() : service.text;
  if (!url) throw new Error("Give the server's address first.");
  return url;
}

const typedPrice = () => (price.text.trim() ? numberIn(price.text, labelOf(price.input)) : null);

/** @param {number} tokens */
function describeCost(tokens) {
  const use = `An evening of three hours with a busy chat takes up to ${(tokens / 1e6).toFixed(1)} million tokens`;
  const dollars = (Number(price.text.replace(",", ".").replace("$", "")) * tokens) / 1e6;
  if (!price.text.trim() || Number.isNaN(dollars)) return `${use}. Give the price to see what that costs.`;
  return `${use}: about $${dollars.toFixed(2)}.`;
}

/** @param {{ url?: string, model?: string, key?: string | null, price?: number | null }} choice */
async function choose(choice) {
  const { seconds } = await change("model", choice);
  notify(
    seconds === null
      ? "The built-in model is chosen."
      : `It answered in ${seconds.toFixed(1)} s, and is the model from now on.`,
  );
}

onGuide(({ guide, status, settings }) => {
  const url = String(settings["llm.base_url"] ?? "");
  service.follow(services.includes(url) ? url : url ? OTHER : services[0]);
  otherUrl.follow(services.includes(url) ? "" : url);
  model.follow(url ? String(settings["llm.model"] ?? "") : "");
  price.follow(String(settings["llm.price_per_million"] ?? ""));
  element("service-other").hidden = service.text !== OTHER;
  showKeySource(
    field("service-key"),
    url && !service.isEdited && !otherUrl.isEdited ? guide.keys["llm.api_key_env"] : null,
  );
  write(element("cost"), describeCost(guide.evening_tokens));
  element("built-in").ariaPressed = String(!url);

  const fault = status.health.download ?? status.health.model;
  const state = element("model-state");
  state.className = fault ? "warning" : status.model ? "fine" : "quiet";
  write(
    state,
    fault
      ? inPageTerms(fault)
      : status.model
        ? `In use: ${status.model}`
        : "The model is loading. You can choose another meanwhile.",
  );
  const name = url ? String(settings["llm.model"] ?? url) : "Built in";
  markStep(
    "model",
    fault ? "failing" : status.model ? "fine" : "",
    status.model || fault ? name : "Loading…",
  );
});

onClick(element("built-in"), () => choose({}));
onClick(element("look"), async () => {
  /** @type {FoundModel[]} */
  const found = await ask("guide/models", {});
  element("found").hidden = false;
  drawList(
    "found",
    found.map(({ server, url, model }) => ({
      key: url + model,
      title: model,
      note: server,
      actions: { Use: () => choose({ url, model }) },
    })),
  );
});
onSubmit(element("service-form"), async () => {
  // The key stays in its field until a model is chosen, which is when it is stored.
  listed = await ask("guide/models", { url: address(), key: field("service-key").value });
  const names = listed.map((found) => found.model).sort();
  drawChildren(element("hosted-models"), names);
  if (names.length === 1) model.write(names[0]);
  showListedPrice();
  notify(`Models on offer: ${names.length}. Type a part of a name to find one.`);
  model.input.focus();
});
onSubmit(element("hosted-form"), async () => {
  await withKey(field("service-key"), (key) =>
    choose({ url: address(), model: model.text, key, price: typedPrice() }),
  );
  for (const draft of drafts) draft.discard();
});

function showListedPrice() {
  const listedPrice = listed.find((found) => found.model === model.text)?.price;
  if (typeof listedPrice === "number") price.write(String(listedPrice));
}
model.input.addEventListener("input", showListedPrice);
// A key that was pasted for one service must not go to another.
service.input.addEventListener("change", () => (field("service-key").value = ""));
