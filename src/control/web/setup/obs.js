// Adds the stage to OBS, and says whether viewers will hear the host once.

import { attempt, onSubmit } from "../actions.js";
import { element, field, write } from "../dom.js";
import { Draft } from "../drafts.js";
import { inPageTerms } from "../notices.js";
import { change, onGuide } from "./guide.js";
import { showKeySource, withKey } from "./secrets.js";
import { markStep } from "./steps.js";

const url = new Draft(field("obs-url"), "setup:obs-url");
const throughObs = field("through-obs");
let isChanging = false;

onGuide(({ guide, status, settings }) => {
  url.follow(String(settings["obs.url"] ?? ""));
  showKeySource(field("obs-password"), guide.keys["obs.password_env"]);
  if (!isChanging) throughObs.checked = settings["audio.output"] === "stage";
  if (!settings["obs.url"]) markStep("obs", "", "");
  else {
    markStep("obs", status.health.obs ? "failing" : "fine", status.health.obs ? "Does not answer" : "Linked");
  }
});

onSubmit(element("obs-form"), async () => {
  for (const id of ["obs-done", "obs-trouble"]) write(element(id), "");
  const { done, trouble } = await withKey(field("obs-password"), (password) =>
    change("obs", { url: url.text, password }),
  );
  url.discard();
  write(element("obs-done"), inPageTerms(`${done}.`));
  write(
    element("obs-trouble"),
    trouble
      ? inPageTerms(`${trouble.replace(/set (it to|audio.output =) "stage"/, "tick the box below")}.`)
      : "",
  );
});
throughObs.onchange = async () => {
  isChanging = true;
  await attempt(throughObs, () =>
    change("save", { settings: { "audio.output": throughObs.checked ? "stage" : "default" } }),
  );
  isChanging = false;
};
write(element("stage-address"), `${location.origin}/stage`);
