// The shows' card: starting a format, and stopping it.

import { notify, order } from "./api.js";
import { element, field, onSubmit, write } from "./dom.js";

/** @type {Record<string, string>} */
const HINTS = {
  trivia: "Optional: a pack, or a subject",
  chronicle: "A subject, or a feed's address",
  vote: "topic, scene, music, or Tea? yes | no",
  song: "Optional: a theme",
  story: "Optional: your own premise",
  salon: "Question? | guest | guest | guest",
};

function hint() {
  field("show-topic").placeholder = HINTS[field("show-name").value] ?? "";
}

/**
 * @param {string[]} shows Those that can start.
 * @param {string | null} running
 */
export function drawShows(shows, running) {
  const choice = element("show-name");
  if ([...choice.children].map((option) => option.textContent).join() !== shows.join()) {
    choice.replaceChildren(...shows.map((name) => new Option(name)));
    hint();
  }
  element("show-running").hidden = !running;
  element("show-page").hidden = running !== "salon";
  write(element("show-state"), running ? `Now running: ${running}` : "");
}

element("show-name").onchange = hint;
element("show-stop").onclick = () => order("show/stop");
onSubmit("show-form", async () => {
  const response = await order("show/start", {
    name: field("show-name").value,
    topic: field("show-topic").value,
  });
  if (!response) return;
  field("show-topic").value = "";
  const { warning } = await response.json();
  if (warning) notify(warning, "error");
});
