// Who the host is: a shipped one, a character card, or a description.

import { confirmed, onClick, onSubmit, order } from "../actions.js";
import { ask } from "../api.js";
import { all, dialog, drawNotes, element, field, make } from "../dom.js";
import { Draft } from "../drafts.js";
import { notify } from "../notices.js";
import { onFiles } from "./files.js";
import "./forms.js";
import { change, onGuide, uploads } from "./guide.js";
import { markStep } from "./steps.js";

/** @import { OfferedHost } from "../../../page-types.js" */

const persona = new Draft(field("persona"), "setup:persona");
const [name, description, examples] = ["name", "description", "examples"].map(
  (part) => new Draft(field(`new-${part}`), `setup:new-${part}`),
);
/**
 * Each host's button, by what it shows. One that has not changed is kept, so that its picture does not flicker.
 * @type {Map<string, HTMLElement>}
 */
const choices = new Map();

/** @param {string} id */
async function portraitOf(id) {
  const { picture, is_drawing } = await ask("guide/portrait", { id });
  if (!is_drawing) return picture;
  // A style sheet poses the drawing. An <img> loads none, so the sheet goes inside the drawing.
  const [drawing, style] = await Promise.all(
    ["svg", "css"].map(async (kind) => (await fetch(`/stage/${id}.${kind}`)).text()),
  );
  const whole = drawing.replace(
    /<svg ([^>]*)>/,
    `<svg xmlns="http://www.w3.org/2000/svg" style="--mouth:0;--ease:0s" $1><style>${style}</style>`,
  );
  return `data:image/svg+xml,${encodeURIComponent(whole)}`;
}

/**
 * Makes a call that brings another host. Until the page shows that one, an edit could be saved to the wrong host.
 * @param {string} call
 * @param {object} body
 */
async function changeHost(call, body) {
  const forms = [element("about-host"), element("persona-form")];
  for (const form of forms) form.inert = true;
  try {
    return await change(call, body);
  } finally {
    for (const form of forms) form.inert = false;
  }
}

/** @param {OfferedHost} host */
function makeChoice({ id, name, about }) {
  const picture = make("img", { alt: "" });
  portraitOf(id).then((address) => address && (picture.src = address), reportError);
  const button = make("button", { type: "button" }, picture, make("b", {}, name), make("small", {}, about));
  button.dataset.id = id;
  onClick(button, async () => {
    await changeHost("host", { id });
    showNotes([]);
  });
  return button;
}

/** @param {string[]} notes */
function showNotes(notes) {
  drawNotes("card-notes", notes);
}

onGuide(({ guide, setup, settings }) => {
  const buttons = guide.hosts.map((host) => {
    const button = choices.get(JSON.stringify(host)) ?? makeChoice(host);
    choices.set(JSON.stringify(host), button);
    return button;
  });
  const drawn = all("#hosts button");
  const isDrawn = drawn.length === buttons.length && buttons.every((button, at) => button === drawn[at]);
  if (!isDrawn) element("hosts").replaceChildren(...buttons);
  for (const button of buttons) button.ariaPressed = String(button.dataset.id === guide.host);
  // Each host and language keeps its own unsaved text, so that one's can never be saved as another's.
  persona.follow(setup.persona, `setup:persona:${guide.host}:${settings["persona.language"]}`);
  markStep("host", "fine", String(settings["persona.name"]));
});

onFiles(field("card-file"), async (files) => {
  if (files.length > 1) throw new Error("Bring one card at a time.");
  const [file] = await uploads(files);
  showNotes([]);
  let answer = await changeHost("card", { file });
  if (answer.exists) {
    const text = `You have a host called ${answer.exists} already. The old one would be kept in the folder “replaced”.`;
    if (dialog("confirm").open || !(await confirmed({ title: "Replace that host?", text, yes: "Replace" }))) {
      return;
    }
    answer = await changeHost("card", { file, replace: true });
    choices.clear();
  }
  showNotes([...answer.notes, "Read the character below, since a card may hold what you would not air."]);
});

onSubmit(element("describe"), async () => {
  const pronouns = field("new-pronouns").value;
  await changeHost("describe", {
    name: name.text,
    pronouns,
    description: description.text,
    examples: examples.text,
  });
  notify(`${name.text} is your host.`);
  for (const draft of [name, description, examples]) draft.discard();
  element("describing").removeAttribute("open");
});

onSubmit(element("persona-form"), async () => {
  await persona.send((text) => order("persona", { text }));
  notify("Saved.");
});
