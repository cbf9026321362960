// Speaking to the host, who stays silent while the button is held and then answers at once.

import { attempt, order } from "./actions.js";
import { ask } from "./api.js";
import { element } from "./dom.js";
import { pushToTalk } from "./microphone.js";
import { notify } from "./notices.js";

const button = element("talk");

/** @param {Blob | null} wav */
async function transcribe(wav) {
  if (!wav) throw new Error("No microphone. Allow it for this page, which must be on localhost or HTTPS.");
  return wav.size > 0 ? (await ask("hear", wav)).text : "";
}

/** @param {Blob | null} wav */
async function answer(wav) {
  const text = await transcribe(wav).finally(() => order("listen", { on: false }));
  if (!text) return notify("No words were heard. Hold the button while you speak.");
  await order("talk", { text }).catch((error) => {
    throw new Error(`${error.message}. You said: ${text}`);
  });
  notify(`Heard: ${text}`);
}

pushToTalk(button, {
  started: () => attempt(button, () => order("listen", { on: true })),
  ended: (wav) => attempt(button, () => answer(wav)),
});
