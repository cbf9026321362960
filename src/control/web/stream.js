// The stream's card: whether it is live, its dropped frames, and the switch.

import { confirmed, onClick, order } from "./actions.js";
import { element, write } from "./dom.js";
import { onState } from "./sync.js";

/** @import { StreamStatus } from "../../page-types.js" */

const OUTLETS = { obs: "through OBS", rtmp: "straight to the ingest", file: "to a file" };

async function stop() {
  const text = "Viewers are cut off at once, with no closing.";
  if (await confirmed({ title: "Stop the stream?", text, yes: "Stop it" })) {
    await order("stream", { on: false });
  }
}

/** @param {StreamStatus | null} stream */
function draw(stream) {
  element("stream").hidden = !stream;
  if (!stream) return;
  const { outlet, on, live, uptime_s, frames, dropped_frames } = stream;
  const uptime = `${Math.floor(uptime_s / 3600)}:${new Date(uptime_s * 1000).toISOString().slice(14, 19)}`;
  const state = live
    ? outlet === "file"
      ? "Recording"
      : "Live"
    : on
      ? "Connecting"
      : "Stopped; it would go";
  write(element("stream-state"), `${state} ${OUTLETS[outlet]}${live ? `, ${uptime}` : ""}`);
  write(
    element("stream-frames"),
    on
      ? `${dropped_frames.toLocaleString("en")} frames dropped (${((100 * dropped_frames) / Math.max(frames, 1)).toFixed(1)}%)`
      : "",
  );
  const button = element("stream-switch");
  write(button, on ? "Stop the stream" : "Start the stream");
  button.className = on ? "danger" : "primary";
  onClick(button, on ? stop : () => order("stream", { on: true }));
}

onState(({ stream }) => draw(stream));
