// A first talk with the host, and going live.

import { confirmed, onClick, onSubmit, order } from "../actions.js";
import { ask, call, rememberToken } from "../api.js";
import { all, element, field, write } from "../dom.js";
import { Draft } from "../drafts.js";
import { drawList } from "../list.js";
import { inPageTerms } from "../notices.js";
import { onGuide } from "./guide.js";
import { markStep, openStep } from "./steps.js";

/** Remembers, through a reload too, that the pause is this page's and not the operator's. */
const PAUSED_HERE = "antenne-setup-paused";
/** Time for the rehearsal to end. After that, the control room waits for the live show by itself. */
const RESTART_MS = 2500;
const RESTART_PATIENCE_MS = 60_000;
/** @type {Record<string, string>} */
const DOING = { thinking: "Thinking", speaking: "Speaking" };
const message = new Draft(field("chat-text"), "setup:chat");
let isRehearsal = false;
let isPaused = false;
let channel = "";

function resume() {
  if (!sessionStorage.getItem(PAUSED_HERE)) return;
  sessionStorage.removeItem(PAUSED_HERE);
  call("resume", {}).catch(() => {});
}

// Left to themselves, hosts fill a silence. That would talk over the voices that are being tried.
element("room").addEventListener("click", () => {
  if (!isRehearsal || isPaused || openStep() === "rehearsal") return;
  isPaused = true;
  sessionStorage.setItem(PAUSED_HERE, "true");
  call("pause", {}).catch(() => {});
});
addEventListener("pagehide", resume);

onGuide(({ status, settings, guide }) => {
  const { mode, holds, activity, speeches, health } = status;
  isRehearsal = mode === "rehearsal";
  isPaused = holds.includes("operator");
  if (isPaused && openStep() === "rehearsal") resume();
  channel = String(settings["twitch.channel"] ?? guide.twitch_account ?? "");
  element("rehearsing").hidden = element("go-live").hidden = !isRehearsal;
  const unheard =
    settings["audio.output"] === "stage" ? " The voice goes to OBS, so you hear it only there." : "";
  const fault = health.download ?? health.model ?? health.voice ?? health.audio;
  write(
    element("activity"),
    inPageTerms(
      `${fault ?? (holds.includes("starting") ? "Still loading" : (DOING[activity] ?? "Listening"))}.${unheard}`,
    ),
  );
  drawList("speeches", speeches.map(({ turn, text }) => ({ key: String(turn), text })).reverse());
  const ready = `The host then reads ${channel ? `the chat of ${channel}` : "your chat"} and answers aloud. You start the stream in OBS, as usual.`;
  write(element("live-state"), isRehearsal ? ready : "The show is live.");
  markStep("rehearsal", speeches.length > 0 ? "fine" : "", "");
});

/** Resolves once antenne answers again. */
async function liveShow() {
  const giveUpAt = Date.now() + RESTART_PATIENCE_MS;
  for (let wait = RESTART_MS; Date.now() < giveUpAt; wait = RESTART_MS / 5) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    if ((await fetch("/healthz").catch(() => null))?.ok) return;
  }
  throw new Error(
    "The live show has not answered here. antenne's own window says why, or gives its new address.",
  );
}

onSubmit(element("chat"), () => message.send((text) => order("chat", { text })));
for (const button of all("[data-trial]")) {
  onClick(button, () => order("chat", { text: button.dataset.trial }));
}
onClick(element("go-live"), async () => {
  const text = "The rehearsal ends, and the host starts to answer your real chat.";
  if (!(await confirmed({ title: "Go live?", text, yes: "Go live" }))) return;
  const { token } = await ask("guide/go-live", {});
  await liveShow();
  rememberToken(token);
  location.assign("/control");
});
