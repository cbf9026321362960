// Each part's health, and the faults again at the top of the page.

import { element, write } from "./dom.js";
import { drawList } from "./list.js";
import { inPageTerms } from "./notices.js";
import { onState, refresh } from "./sync.js";

/** @import { YoutubeStatus } from "../../page-types.js" */

/**
 * The parts whose own names would mean little to a streamer.
 * @type {Record<string, string>}
 */
const NAMES = {
  chat: "Twitch chat",
  events: "Follows and raids",
  login: "Twitch login",
  opinion: "Safety check",
  audio: "Sound",
  mic: "Microphone",
  vision: "View of the game",
  browser: "Web pages",
  mcp: "Outside tools",
  obs: "OBS",
  vtube: "VTube Studio",
  camera: "Stage capture",
  encoder: "Video",
  ingest: "Stream server",
  state: "Saved state",
  pacing: "Pace",
  download: "Model download",
  languages: "Other languages",
  notify: "Notifications",
  youtube: "YouTube chat",
  apps: "Other apps",
};

/**
 * The parts whose fault the operator has put away. It comes back if the part recovers and fails again.
 * @type {Set<string>}
 */
const putAway = new Set();

/** @param {YoutubeStatus} youtube */
function describeYoutube({ video, quota_left, quota, every_s }) {
  const doing = video ? `Reading YouTube every ${every_s} s.` : "Waiting for a live video on YouTube.";
  return `${doing} ${quota_left.toLocaleString("en")} of today's ${quota.toLocaleString("en")} quota units are left.`;
}

onState(({ health, tokens, delay_ms, youtube, voice_warning }) => {
  element("voice-warning").hidden = !voice_warning;
  write(element("voice-warning"), inPageTerms(`${voice_warning}.`));
  element("youtube-state").hidden = !youtube;
  if (youtube) write(element("youtube-state"), describeYoutube(youtube));
  const rows = Object.entries(health).map(([part, fault]) => ({
    key: part,
    title: NAMES[part] ?? inPageTerms(part),
    note: inPageTerms(fault ?? ""),
    mark: fault ? "failing" : "",
  }));
  drawList("health", rows);
  for (const part of putAway) if (!health[part]) putAway.delete(part);
  drawList(
    "faults",
    rows
      .filter(({ key, mark }) => mark && !putAway.has(key))
      .map(({ key, title, note }) => ({
        key,
        title,
        text: note,
        actions: { Hide: () => putAway.add(key) && refresh() },
      })),
  );
  const { today, cap } = tokens;
  write(element("delay"), delay_ms === null ? "–" : `${(delay_ms / 1000).toFixed(1)} s`);
  write(
    element("tokens"),
    today.toLocaleString("en") + (cap === null ? "" : ` of ${cap.toLocaleString("en")}`),
  );
});
