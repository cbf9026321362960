// The page that convenes a salon: its question and guests, or a lesson, or an earlier evening.

import { attempt, call, inBase64, notify, onFiles, onPress, words } from "./api.js";
import { guestCard, guestPicker } from "./guests.js";
import { eveningRow } from "./hall.js";
import { button, element, make } from "./parts.js";

/** @import { HallEvening, SalonPage } from "../../page-types.js" */
/** @import { Invited } from "./guests.js" */

const DRAFT = "antenne-salon-draft";
const [FEWEST, MOST] = [3, 5];
const PAST_SHOWN = 4;
const SUGGESTIONS = 9;

const topic = /** @type {HTMLTextAreaElement} */ (element("topic"));
const language = /** @type {HTMLSelectElement} */ (element("language"));
/** @type {{ question: string, guests: Invited[] }} */
const draft = JSON.parse(localStorage.getItem(DRAFT) ?? "null") ?? { question: "", guests: [] };
/** The guests who have been here before, the latest first. @type {Invited[]} */
let regulars = [];
/** @type {ReturnType<typeof guestPicker> | undefined} */
let picker;
/** @type {SalonPage | undefined} */
let drawnFor;

/** @param {string} name */
const isInvited = (name) => draft.guests.some((guest) => guest.name.toLowerCase() === name.toLowerCase());

/** @param {string} name */
const descriptionOf = (name) => regulars.find((guest) => guest.name === name)?.description ?? "";

function keepDraft() {
  localStorage.setItem(DRAFT, JSON.stringify(draft));
  element("picker").hidden = draft.guests.length >= MOST;
  const names = new Set([
    ...regulars.slice(0, MOST).map(({ name }) => name),
    ...words.suggestions.split("|").map((name) => name.trim()),
  ]);
  // One who is invited keeps their place, so that a double click cannot land on the next name.
  const chips = [...names].slice(0, SUGGESTIONS).map((name) =>
    Object.assign(
      button(".chip", name, ({ detail }) => detail < 2 && invite({ name, description: descriptionOf(name) })),
      { disabled: isInvited(name) },
    ),
  );
  if (picker) {
    element("picker")
      .querySelector(".chips")
      ?.replaceChildren(...chips);
  }
}

/** @param {Invited} guest */
function showGuest(guest) {
  const remove = button(".close", "×", ({ detail }) => {
    if (detail > 1) return;
    draft.guests = draft.guests.filter((other) => other !== guest);
    card.remove();
    keepDraft();
  });
  const card = guestCard(guest, Object.assign(remove, { ariaLabel: words.remove }));
  element("invited").append(card);
}

/** @param {Invited} guest */
function invite(guest) {
  if (isInvited(guest.name)) {
    notify(words["refuse-here"].replace("%s", () => guest.name));
    return false;
  }
  draft.guests.push(guest);
  showGuest(guest);
  keepDraft();
  return true;
}

/** @param {SalonPage} state */
export function drawConvening(state) {
  language.hidden = !state.is_alone;
  if (state.language === drawnFor?.language) return;
  drawnFor = state;
  language.value = state.language;
  picker = guestPicker(invite);
  element("picker").replaceChildren(picker.form, make("div.chips"));
  element("invited").replaceChildren();
  draft.guests.forEach(showGuest);
  keepDraft();
}

/**
 * @param {HallEvening[]} evenings
 * @param {(evening: HallEvening) => HTMLElement[]} controlsFor
 */
export function drawPast(evenings, controlsFor) {
  const own = evenings.filter(({ is_imported }) => !is_imported);
  const debates = own.filter((evening) => !evening.is_lesson && evening.language === drawnFor?.language);
  regulars = debates.flatMap(({ guests }) => guests);
  const rows = own.slice(0, PAST_SHOWN).map((evening) => eveningRow(evening, words, controlsFor(evening)));
  element("past")
    .querySelector("ul")
    ?.replaceChildren(...rows);
  element("past").hidden = own.length === 0;
  keepDraft();
}

async function begin() {
  if (!topic.value.trim()) {
    topic.focus();
    throw new Error(words["need-question"]);
  }
  if (!element("picker").hidden && !picker?.submit()) return;
  if (draft.guests.length < FEWEST) throw new Error(words["guests-hint"]);
  await call("salon/convene", draft);
  topic.value = draft.question = "";
  keepDraft();
}

topic.value = draft.question;
topic.oninput = () => {
  draft.question = topic.value;
  keepDraft();
};
language.onchange = () =>
  attempt(language, () =>
    call("salon/language", { language: language.value }).catch((error) => {
      language.value = drawnFor?.language ?? "";
      throw error;
    }),
  );
element("invited").onchange = keepDraft;
onPress(element("begin"), begin);
for (const lesson of element("convene").querySelectorAll("button")) {
  const name = lesson.dataset.lesson;
  if (name) onPress(lesson, () => call("salon/lesson", { name }));
}
onFiles(element("lesson"), async (file) => call("salon/lesson", { file: await inBase64(file, 1) }));
