// The host's voice. Each is heard before it is taken, so one that does not work is never saved.

import { onSubmit } from "../actions.js";
import { element, field, write } from "../dom.js";
import { Draft } from "../drafts.js";
import { drawList } from "../list.js";
import { inPageTerms, notify } from "../notices.js";
import { play } from "../player.js";
import { onFiles } from "./files.js";
import { change, onGuide, uploads } from "./guide.js";
import { showKeySource, withKey } from "./secrets.js";
import { markStep } from "./steps.js";

const ELEVENLABS = "elevenlabs:";
const [id, url, serverVoice] = ["elevenlabs-id", "speech-url", "speech-name"].map(
  (name) => new Draft(field(name), `setup:${name}`),
);
/** Where the browser remembers a recording that has been brought, and is not in use yet. */
const NEW_SAMPLE = "antenne-new-sample";
let sample = "";
/** The warning about the voice that was last tried, if it was not kept. */
let heardWarning = "";

/** @param {{ name?: string, url?: string, sample?: string, key?: string | null, keep: boolean }} choice */
async function hear(choice) {
  const { wav, warning } = await change("voice", choice);
  heardWarning = choice.keep ? "" : (warning ?? "");
  if (choice.keep) notify("That is the voice from now on.");
  await play(new Blob([Uint8Array.from(atob(wav), (byte) => byte.charCodeAt(0))], { type: "audio/wav" }));
}

onGuide(({ guide, status, settings }) => {
  const [name, address] = [String(settings["voice.name"] ?? ""), String(settings["voice.base_url"] ?? "")];
  const isElevenLabs = name.toLowerCase().startsWith(ELEVENLABS);
  drawList(
    "voices",
    guide.voices.map(({ name, label, is_feminine, is_kokoro }) => ({
      key: name,
      title: label,
      text: name === status.voice ? "in use" : "",
      note: `${is_feminine ? "A woman's" : "A man's"} voice · ${is_kokoro ? "natural (Kokoro)" : name.endsWith("-high") ? "fuller and slower (Piper)" : "quick (Piper)"}`,
      mark: name === status.voice ? "answered" : "",
      actions: { Hear: () => hear({ name, keep: false }), Use: () => hear({ name, keep: true }) },
    })),
  );
  id.follow(isElevenLabs ? name.slice(ELEVENLABS.length) : "");
  url.follow(isElevenLabs ? "" : address);
  serverVoice.follow(address && !isElevenLabs ? name : "");
  showKeySource(field("elevenlabs-key"), isElevenLabs ? guide.keys["voice.api_key_env"] : null);
  showKeySource(field("speech-key"), isElevenLabs ? null : guide.keys["voice.api_key_env"]);
  sample = sessionStorage.getItem(NEW_SAMPLE) ?? String(settings["voice.sample"] ?? "");
  write(element("sample-name"), sample.replace(/.*\//, "") || "Bring a recording");
  const fault = status.health.voice;
  const warning = fault ?? (heardWarning || status.voice_warning);
  write(element("voice-warning"), warning ? inPageTerms(`${warning}.`) : "");
  const label = guide.voices.find((voice) => voice.name === status.voice)?.label ?? status.voice;
  markStep("voice", fault ? "failing" : status.voice ? "fine" : "", label ?? "Loading…");
});

onSubmit(element("elevenlabs"), async () => {
  await withKey(field("elevenlabs-key"), (key) =>
    hear({ name: ELEVENLABS + id.text.trim(), key, keep: true }),
  );
  id.discard();
});
onFiles(field("sample-file"), async (files) => {
  const [file] = await uploads(files.slice(0, 1));
  sample = (await change("sample", { file })).path;
  sessionStorage.setItem(NEW_SAMPLE, sample);
  serverVoice.write("");
});
onSubmit(element("speech-server"), async () => {
  const voice = serverVoice.text.trim() ? { name: serverVoice.text } : { sample };
  await withKey(field("speech-key"), (key) => hear({ ...voice, url: url.text, key, keep: true }));
  sessionStorage.removeItem(NEW_SAMPLE);
  for (const draft of [url, serverVoice]) draft.discard();
});
