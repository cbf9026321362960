// Calls to antenne, and telling the visitor how they went.

import { element } from "./parts.js";

const TOKEN = "antenne-token";
const NOTICE_MS = 7000;

/** The page's words, which come with the state. @type {import("./parts.js").Words} */
export const words = {};
let noticeTimer = 0;

export class Locked extends Error {}

/** In an open box the text goes there, since the box covers the page. @param {string} text */
export function notify(text) {
  const problem = document.querySelector("dialog[open] .problem");
  (problem ?? element("notice")).textContent = text;
  problem?.scrollIntoView({ block: "nearest" });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element("notice").textContent = ""), NOTICE_MS + 30 * text.length);
}

/**
 * Throws what is to be shown if the call fails.
 * @param {string} name
 * @param {object} body
 */
export async function call(name, body = {}) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${localStorage.getItem(TOKEN)}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error(words.lost);
  });
  if (response.status === 401) throw new Locked();
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * Does `work` unless `control` is still busy with it, and shows its failure.
 * @param {Element} control
 * @param {() => Promise<unknown>} work
 */
export async function attempt(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  await work().catch((error) => notify(error.message));
  control.ariaBusy = null;
}

/**
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} work
 */
export function onPress(control, work) {
  control.onclick = ({ detail }) => detail < 2 && attempt(control, work);
  return control;
}

/**
 * Calls `take` for each chosen file. The same file can then be chosen again.
 * @param {HTMLElement} chooser
 * @param {(file: File) => Promise<unknown>} take
 */
export function onFiles(chooser, take) {
  const input = /** @type {HTMLInputElement} */ (chooser);
  input.onchange = async () => {
    /** @type {string[]} */
    const refusals = [];
    for (const file of [...(input.files ?? [])]) {
      const note = (/** @type {Error} */ error) => refusals.push(`${file.name}: ${error.message}`);
      await attempt(input.parentElement ?? input, () => take(file).catch(note));
    }
    if (refusals.length > 0) notify(refusals.join(" "));
    input.value = "";
  };
}

/**
 * @param {Blob} file
 * @param {number} maxMebibytes
 * @returns {Promise<string>}
 */
export function inBase64(file, maxMebibytes) {
  if (file.size > maxMebibytes << 20) {
    throw new Error(words["refuse-large"].replace("%s", `${maxMebibytes} MiB`));
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {Response} response
 * @param {string} name
 */
export async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function takeToken() {
  if (!location.hash.startsWith("#token=")) return;
  localStorage.setItem(TOKEN, location.hash.replace(/.*=|\W/g, ""));
  history.replaceState(null, "", location.pathname + location.search);
}
takeToken();
addEventListener("hashchange", takeToken);
