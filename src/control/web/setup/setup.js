// The set-up page's entry point. Each step is a module that draws itself from what `guide.js` hands it.

import { element, write } from "../dom.js";
import "../downloads.js";
import { dismissError } from "../notices.js";
import "../pronouns.js";
import { followAddress } from "../sign-in.js";
import { onLink, onState } from "../sync.js";
import "./all-settings.js";
import "./audition.js";
import "./face.js";
import "./host.js";
import "./model.js";
import "./obs.js";
import "./rehearsal.js";
import { showStepInAddress } from "./steps.js";
import "./twitch.js";
import "./voice.js";

onState(({ mode, holds }) => {
  const preview = /** @type {HTMLIFrameElement} */ (element("preview"));
  // The stage is not loaded before signing in, nor again at each poll.
  if (!preview.src) preview.src = "/stage?muted";
  const waiting = holds.includes("starting")
    ? "The voice and the model are loading. You can carry on meanwhile."
    : "";
  write(element("readiness"), mode === "live" ? "You are live: changes show on the stream." : waiting);
});
onLink((link) => {
  if (link === "connected" && !element("lost").hidden) dismissError();
  element("lost").hidden = link !== "lost";
});
followAddress(showStepInAddress);
