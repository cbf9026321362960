// The downloads that are under way, each with how far it has come.

import { element, make, write } from "./dom.js";
import { onState } from "./sync.js";

/** Smaller files come and go before they could be read. */
const SHOWN_FROM_BYTES = 1e6;

/** @param {number} bytes */
const megabytes = (bytes) => Math.round(bytes / 1e6).toLocaleString("en");

/** @param {string} file */
function inPlainWords(file) {
  if (file.endsWith(".gguf") || file.startsWith("SmolLM")) return "the model";
  return /^\w\w_\w\w-|^Kokoro/.test(file) ? "a voice" : file;
}

onState(({ downloads }) => {
  const list = element("downloads");
  const shown = downloads.filter(({ of }) => of === 0 || of > SHOWN_FROM_BYTES);
  while (list.children.length > shown.length) list.lastElementChild?.remove();
  for (const [at, { name, bytes, of }] of shown.entries()) {
    const row = list.children[at] ?? list.appendChild(make("li", {}, make("p", {}), make("progress", {})));
    const [text, bar] = row.children;
    write(
      text,
      of
        ? `Downloading ${inPlainWords(name)}, once: ${megabytes(bytes)} of ${megabytes(of)} MB`
        : `${name.replace(/\S+\.gguf/, "the model")}…`,
    );
    bar.ariaLabel = name;
    if (of) bar.setAttribute("value", String(bytes / of));
    else bar.removeAttribute("value");
  }
});
