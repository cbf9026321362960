// The set-up page's link to antenne: what it knows, and the calls that change it.

import { ask } from "../api.js";
import { onState, refresh } from "../sync.js";

/** @import { GuideState, Setup, Status } from "../../../page-types.js" */
/** @typedef {{ status: Status, setup: Setup, settings: Setup["settings"], guide: GuideState }} State */

const MAX_UPLOAD_MB = 100;

/** @type {((state: State) => void)[]} */
const views = [];

/** @param {(state: State) => void} draw */
export function onGuide(draw) {
  views.push(draw);
}

/** Resolves once the latest state is drawn. */
let drawn = Promise.resolve();

onState((status, setup) => {
  drawn = ask("guide/state", {})
    // A failure shows as the lost link at the next poll.
    .catch(() => null)
    .then((guide) => {
      if (guide) for (const draw of views) draw({ status, setup, settings: setup.settings, guide });
    });
});

/**
 * Makes a call, and resolves with its answer once the page shows the result.
 * @param {string} name
 * @param {object} body
 */
export async function change(name, body = {}) {
  const answer = await ask(`guide/${name}`, body);
  await refresh();
  await drawn;
  return answer;
}

/**
 * Files, in the form that the calls take them.
 * @param {File[]} files
 * @returns {Promise<{ name: string, base64: string }[]>}
 */
export function uploads(files) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_UPLOAD_MB * 2 ** 20) {
    throw new Error(`That is more than ${MAX_UPLOAD_MB} MB. Export it smaller, and try again.`);
  }
  /** @type {(file: File) => Promise<{ name: string, base64: string }>} */
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
      reader.onerror = () =>
        reject(new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`));
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}
