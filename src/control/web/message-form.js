// A form that sends one line of text.

import { onSubmit, order } from "./actions.js";
import { element, field } from "./dom.js";
import { Draft } from "./drafts.js";

/** @param {string} name The API's call, which is also the form's id. */
export function sendTextOnSubmit(name) {
  const draft = new Draft(field(`${name}-text`), name);
  onSubmit(element(name), () => {
    // After a click on the button, what is typed next belongs in the field.
    draft.input.focus();
    return draft.send((text) => order(name, { text }));
  });
}
