// Puts the host's name and pronouns wherever the page speaks of the host.

import { all, write } from "./dom.js";
import { onState } from "./sync.js";

const OBJECTS = { he: "him", she: "her", they: "them" };

onState((_, { settings, pronouns }) => {
  for (const span of all("[data-host]")) {
    write(span, span.dataset.host === "them" ? OBJECTS[pronouns] : String(settings["persona.name"]));
  }
});
