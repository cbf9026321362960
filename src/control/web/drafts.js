// The rule for typed text: it stays, through a reload too, until the daemon has taken it or the operator discards it.
// A field with no such text shows what the daemon has.

/** @typedef {{ text: string, base: string }} Edit `base` is what the daemon had when the edit began. */

const PREFIX = "antenne-draft:";

/** @param {string} start Every draft whose key starts so is deleted. */
export function forgetDrafts(start) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX + start)) localStorage.removeItem(key);
  }
}

export class Draft {
  #key = "";
  #saved = "";
  /** @type {Edit | null} */
  #edit = null;
  #sending = 0;

  /**
   * @param {HTMLInputElement} input A checkbox's text is "true" or "false".
   * @param {string} key Where the text is stored in this browser.
   */
  constructor(input, key) {
    this.input = input;
    this.#load(key);
    this.#draw();
    // Another tab of this browser shares the text, so that neither comes back with an old version of it.
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== PREFIX + this.#key) return;
      this.#edit = JSON.parse(newValue ?? "null");
      this.#draw();
    });
    input.addEventListener("input", () =>
      this.write(input.type === "checkbox" ? `${input.checked}` : input.value),
    );
  }

  get text() {
    return this.#edit?.text ?? this.#saved;
  }

  get saved() {
    return this.#saved;
  }

  get isEdited() {
    return this.#edit !== null;
  }

  /** Whether the daemon's text has changed under the edit. */
  get isStale() {
    return this.#edit !== null && this.#edit.base !== this.#saved && this.#sending === 0;
  }

  /**
   * @param {string} saved What the daemon has.
   * @param {string} key Another key when the field now stands for something else. The old key keeps its text.
   */
  follow(saved, key = this.#key) {
    if (key !== this.#key) this.#load(key);
    this.#saved = saved;
    if (this.#edit?.text === saved && this.#sending === 0) this.discard();
    this.#draw();
  }

  /** @param {string} text */
  write(text) {
    const isSaved = text === this.#saved && this.#sending === 0;
    this.#store(isSaved ? null : { text, base: this.#edit?.base ?? this.#saved });
  }

  discard() {
    this.#store(null);
  }

  /** Takes the edit as meant to replace what the daemon has now. */
  rebase() {
    this.#store(this.#edit && { text: this.#edit.text, base: this.#saved });
  }

  /**
   * Hands the text to `deliver`. It stays if that throws, and so does whatever was typed meanwhile.
   * @template T
   * @param {(text: string) => Promise<T>} deliver
   */
  async send(deliver) {
    const [key, sent] = [this.#key, this.text];
    this.#sending += 1;
    const answer = await deliver(sent).finally(() => (this.#sending -= 1));
    if (key !== this.#key) {
      localStorage.removeItem(PREFIX + key);
    } else if (this.text === sent) {
      this.discard();
    } else {
      // A field that the daemon keeps no text for is a message, so the part that has gone is taken out.
      const isTypedOn = this.#saved === "" && this.text.startsWith(sent);
      this.write(isTypedOn ? this.text.slice(sent.length) : this.text);
      this.rebase();
    }
    return answer;
  }

  /** @param {string} key */
  #load(key) {
    this.#key = key;
    this.#edit = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    this.#saved = this.#edit?.base ?? "";
  }

  /** @param {Edit | null} edit */
  #store(edit) {
    this.#edit = edit;
    if (edit) localStorage.setItem(PREFIX + this.#key, JSON.stringify(edit));
    else localStorage.removeItem(PREFIX + this.#key);
    this.#draw();
  }

  /** An unchanged field is left alone, since setting its value would move the caret. */
  #draw() {
    if (this.input.type === "checkbox") this.input.checked = this.text === "true";
    else if (this.input.value !== this.text) this.input.value = this.text;
  }
}
