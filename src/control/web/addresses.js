// The addresses to give a game or an app. Their token stays hidden until asked for, since this page may be on stream.

import { onClick } from "./actions.js";
import { ask } from "./api.js";
import { all, write } from "./dom.js";
import { notify } from "./notices.js";
import { onState } from "./sync.js";

/** @type {Record<string, string>} */
let addresses = {};
/** The start of antenne that the addresses are from. Its port may differ from one start to the next. */
let loadedFor = -1;

/** @param {HTMLElement} box */
function addressOf(box) {
  return addresses[box.dataset.address ?? ""] ?? "";
}

/** @param {HTMLElement} box */
function draw(box) {
  const isShown = box.classList.contains("shown");
  write(all("code", box)[0], isShown ? addressOf(box) : addressOf(box).replace(/token=.*/, "token=••••••"));
  write(all("[data-reveal]", box)[0], isShown ? "Hide" : "Show");
}

/** @param {number} run */
async function load(run) {
  loadedFor = run;
  addresses = await ask("addresses").catch(() => ({}));
  // They are asked for again at the next poll.
  if (!addresses.game) loadedFor = -1;
  all(".address").forEach(draw);
}

onState(({ run, games }, { settings }) => {
  const hasEvents = settings["events.enabled"] === true;
  all('[data-address="events"]')[0].hidden = !hasEvents;
  if (run !== loadedFor && (games || hasEvents)) load(run);
});

for (const box of all(".address")) {
  onClick(all("[data-reveal]", box)[0], () => {
    box.classList.toggle("shown");
    draw(box);
  });
  onClick(all("[data-copy]", box)[0], async () => {
    try {
      await navigator.clipboard.writeText(addressOf(box));
    } catch {
      throw new Error("This browser does not let the page copy. Press Show, and copy the address yourself.");
    }
    notify("The address is copied.");
  });
}
