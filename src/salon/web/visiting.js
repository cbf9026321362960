// What a visitor can do while the guests talk: ask, invite, light the candle, go on, and end the evening.

// @ts-expect-error antenne serves the other pages' modules at these addresses.
import { pushToTalk } from "/control/microphone.js";
import { attempt, call, notify, onPress, words } from "./api.js";
import { guestCard, guestPicker } from "./guests.js";
import { button, dialog, element, make } from "./parts.js";
import { openWardrobe } from "./wardrobe.js";

/** @import { Salon } from "../../page-types.js" */

const MAX_GUESTS = 5;
const DRAFT = "antenne-salon-question";

const guest = /** @type {HTMLSelectElement} */ (element("guest"));
const text = /** @type {HTMLInputElement} */ (element("text"));

/** @param {Salon} salon */
export function drawVisiting({ guests, phase, lesson, arriving }) {
  const names = guests.map(({ name }) => name);
  if ([...guest.options].map((option) => option.text).join() !== names.join()) {
    const chosen = guest.value;
    guest.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  }
  element("ask").hidden = guests.length === 0;
  element("go-on").hidden = phase !== "questions";
  element("invite").hidden =
    phase === "closing" || guests.length >= MAX_GUESTS || Boolean(lesson || arriving);
  element("end").hidden = phase === "closing";
}

/** @param {string} draft */
function write(draft) {
  sessionStorage.setItem(DRAFT, (text.value = draft));
}

/** A question that is refused stays in its field. */
async function ask() {
  const question = text.value;
  await call("salon/ask", { guest: guest.selectedIndex, text: question });
  if (text.value === question) write("");
  // At the table, its card shows it waiting.
  if (element("table").hidden) notify(`${words.asked} ${question}`);
}

async function invite() {
  const found = make("ul");
  const picker = guestPicker((invited) => {
    const send = onPress(
      button(".main", words.invite, () => {}),
      () => call("salon/invite", invited).then(() => box.close()),
    );
    found.replaceChildren(guestCard(invited, send));
    send.focus();
    return true;
  });
  const box = dialog(words, make("h2", words.invite), picker.form, found);
  picker.form.querySelector("input")?.focus();
}

async function confirmEnd() {
  const end = onPress(
    button(".main", words.end, () => {}),
    () => call("salon/end").then(() => box.close()),
  );
  const box = dialog(words, make("p", words["end-sure"]), end);
}

text.value = sessionStorage.getItem(DRAFT) ?? "";
text.oninput = () => write(text.value);
element("ask").onsubmit = (event) => {
  event.preventDefault();
  attempt(element("ask"), ask);
};
// Without this, the second click of a double click complains of the field that the first one emptied.
element("ask").onclick = ({ detail, target }) => !(detail > 1 && target instanceof HTMLButtonElement);
pushToTalk(element("speak"), {
  ended: (/** @type {Blob | null} */ wav) =>
    attempt(element("ask"), async () => {
      if (!wav?.size) throw new Error(words[wav ? "hold" : "no-microphone"]);
      const heard = await call("hear", wav).catch((error) => {
        throw /(nothing was|no words were) heard/.test(error.message) ? new Error(words["no-words"]) : error;
      });
      write(`${text.value} ${(await heard.json()).text}`.trim());
      await ask();
    }),
});
onPress(element("candle"), () => call("salon/candle").then(() => element("candle").classList.add("lit")));
onPress(element("go-on"), () => call("salon/go-on"));
onPress(element("invite"), invite);
onPress(element("end"), confirmEnd);
element("dress").onclick = openWardrobe;
