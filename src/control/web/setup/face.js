// The host's face. The stage beside it is the check: it is the same page that OBS shows.

import { onClick } from "../actions.js";
import { all, drawNotes, element, field } from "../dom.js";
import { onFiles } from "./files.js";
import { change, onGuide, uploads } from "./guide.js";
import { markStep } from "./steps.js";

/** @type {Record<string, string>} */
const KINDS = { model: "A 3D model", pictures: "Pictures", drawing: "A drawing", nobody: "None" };
const buttons = all("[data-face]");

onGuide(({ guide, settings }) => {
  const preview = /** @type {HTMLIFrameElement} */ (element("preview"));
  const { face = "", loading, trouble } = preview.contentDocument?.getElementById("stage")?.dataset ?? {};
  const notes = [...(trouble ? [`The stage cannot show this face: ${trouble}`] : []), ...guide.face_notes];
  drawNotes("face-notes", notes);
  for (const button of buttons) {
    button.ariaPressed = String(button.dataset.face === (settings["stage.avatar"] ?? ""));
  }
  if (trouble) markStep("face", "failing", "Cannot be shown");
  else markStep("face", loading === "false" ? "fine" : "", loading === "false" ? KINDS[face] : "Loading…");
});

onFiles(field("face-files"), async (files) => change("face", { files: await uploads(files) }));
for (const button of buttons) {
  onClick(button, () => change("save", { settings: { "stage.avatar": button.dataset.face || null } }));
}
