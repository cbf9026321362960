// Choosing a guest: the form, what is found about them, and a voice from a sample.

// @ts-expect-error antenne serves the other pages' modules at these addresses.
import { toWav } from "/control/microphone.js";
import { call, inBase64, onPress, words } from "./api.js";
import { sources } from "./cards.js";
import { button, dialog, make } from "./parts.js";

/** @import { Grounding } from "../../page-types.js" */
/** @typedef {{ name: string, description: string, use_sample?: boolean }} Invited */

const SAMPLE_RATE = 24_000;
const MAX_SAMPLE_MIB = 30;

/**
 * @param {string} word
 * @param {Partial<HTMLInputElement>} properties
 */
function field(word, properties) {
  const input = document.createElement("input");
  return Object.assign(
    input,
    { placeholder: words[word], ariaLabel: words[word], autocomplete: "off" },
    properties,
  );
}

/** @param {(guest: Invited) => boolean} add Says whether the guest was taken. */
export function guestPicker(add) {
  const name = field("name", { name: "name", maxLength: 60 });
  const description = field("description", { name: "description", maxLength: 400 });
  const form = make("form.picker", name, description, make("button", words["look-up"]));
  /** Takes what has been typed, if anything has. */
  const submit = () => {
    const guest = { name: name.value.trim(), description: description.value.trim() };
    if (!guest.name) return !guest.description || (name.focus(), false);
    const isTaken = add(guest);
    if (isTaken) name.value = description.value = "";
    return isTaken;
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    name.focus();
    submit();
  };
  return { form, submit };
}

/**
 * Looks the guest up, and shows what was found.
 * @param {Invited} guest
 * @param {HTMLElement} control
 */
export function guestCard(guest, control) {
  const found = make("div.found", make("small", words.looking));
  /** @param {boolean} isWanted */
  const useSample = (isWanted) => {
    guest.use_sample = isWanted;
    found.dispatchEvent(new Event("change", { bubbles: true }));
  };
  async function lookUp() {
    /** @type {{ grounding: Grounding, has_sample: boolean, may_clone: boolean }} */
    const { grounding, has_sample, may_clone } = await (await call("salon/look-up", guest)).json();
    found.replaceChildren(grounding.about ? make("p", grounding.about) : "", ...sources(grounding, words));
    const forget = () => call("salon/forget-voice", { name: guest.name }).then(lookUp);
    if (has_sample) {
      const tick = Object.assign(document.createElement("input"), {
        type: "checkbox",
        checked: guest.use_sample,
      });
      tick.onchange = () => useSample(tick.checked);
      found.append(
        may_clone ? make("label", tick, ` ${words["voice-keep"]} (${words.synthetic})`) : "",
        onPress(
          button("", words["voice-forget"], () => {}),
          forget,
        ),
      );
    } else if (may_clone) {
      const kept = () => (useSample(true), lookUp());
      found.append(button(".voice", words.voice, () => askForSample(guest.name, kept)));
    }
  }
  lookUp().catch((error) => found.replaceChildren(make("small.problem", error.message)));
  return make("li.guest", make("div", make("h3", guest.name), make("i", guest.description), found), control);
}

/**
 * The file can be chosen only once the statement of consent is whole.
 * @param {string} name
 * @param {() => unknown} kept
 */
function askForSample(name, kept) {
  const choices = ["own", "agreed", "late"].map((value) =>
    make(
      "label",
      Object.assign(document.createElement("input"), { type: "radio", name: "consent", value }),
      ` ${words[`consent-${value}`]}`,
    ),
  );
  const signed = field("signed", { name: "signed", maxLength: 100 });
  const file = field("sample", { type: "file", accept: "audio/*", disabled: true });
  const consent = () => box.querySelector(":checked")?.getAttribute("value");
  async function keep() {
    const sample = file.files?.[0];
    if (file.disabled) throw new Error(words["refuse-consent"]);
    const wav =
      sample && sample.size < MAX_SAMPLE_MIB << 20 && (await toWav(sample, SAMPLE_RATE).catch(() => null));
    if (!wav) throw new Error(words["refuse-sample"]);
    await call("salon/voice", {
      name,
      file: await inBase64(wav, MAX_SAMPLE_MIB),
      consent: consent(),
      signed: signed.value,
    });
    box.close();
    kept();
  }
  const box = dialog(
    words,
    make("h2", name),
    make("p", words.consent),
    ...choices,
    signed,
    make("label", make("small", words.sample), file),
    onPress(
      button(".main", words["voice-keep"], () => {}),
      keep,
    ),
  );
  box.oninput = () => (file.disabled = !consent() || !signed.value.trim());
}
