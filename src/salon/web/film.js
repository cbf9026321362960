// The film view: waiting for the voices, playing, and saving.

import { call, download, notify, onPress, words } from "./api.js";
import { element } from "./parts.js";
import { loadFilm } from "./projector.js";

/** @import { FilmProgress, Salon } from "../../page-types.js" */

const POLL_MS = 500;
/** The moment that is shown before the film plays, when its title has faded in. */
const POSTER_S = 1.2;

const find = (/** @type {string} */ selector) => document.querySelector(selector);
const canvas = /** @type {HTMLCanvasElement} */ (find("#screen canvas"));
const audio = /** @type {HTMLAudioElement} */ (find("#projection audio"));
const [preparing, saving] = /** @type {HTMLProgressElement[]} */ ([
  find("#preparing progress"),
  find("#projection progress"),
]);
const again = /** @type {HTMLElement} */ (find("#preparing button"));

/** The film that is open. Work for any other stops when it sees that. @type {{ id: string } | undefined} */
let current;

/**
 * Follows one step of the work until it is over, or until `isWanted` says no.
 * @param {string} id
 * @param {FilmProgress["step"]} step
 * @param {HTMLProgressElement} bar
 * @returns {Promise<FilmProgress | undefined>}
 */
async function waitOut(id, step, bar, isWanted = () => true) {
  while (isWanted()) {
    /** @type {FilmProgress} */
    const progress = await (await call("salon/film", { id })).json();
    if (progress.step !== step) return progress;
    bar.value = progress.share;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/**
 * @param {{ id: string }} film
 * @param {Salon} salon
 */
async function load(film, salon) {
  const isOpen = () => current === film;
  const progress = await waitOut(film.id, "voices", preparing, isOpen);
  if (!progress) return;
  const sound = await (await call("salon/film-sound", film)).blob();
  const drawAt = await loadFilm(canvas, salon, progress.shots, words);
  if (!isOpen()) return;
  audio.src = URL.createObjectURL(sound);
  element("preparing").hidden = true;
  element("projection").inert = false;
  // A page that was reloaded takes the saving up again.
  if (progress.step === "saving") element("save-film").click();
  let drawn = -1;
  const frame = () => {
    if (!isOpen()) return;
    requestAnimationFrame(frame);
    element("play").hidden = !audio.paused;
    const time = audio.ended || audio.currentTime === 0 ? POSTER_S : audio.currentTime;
    if (time !== drawn) element("caption").textContent = drawAt((drawn = time));
  };
  frame();
}

/**
 * @param {string} id
 * @param {Salon} salon
 */
export function openFilm(id, salon) {
  const film = (current = { id });
  [element("preparing").hidden, element("play").hidden, element("projection").inert] = [false, true, true];
  [again.hidden, preparing.hidden, preparing.value] = [true, false, 0];
  element("caption").textContent = "";
  again.onclick = () => openFilm(id, salon);
  load(film, salon).catch((error) => {
    if (current !== film) return;
    [again.hidden, preparing.hidden] = [false, true];
    notify(error.message);
  });
}

export function closeFilm() {
  current = undefined;
  audio.pause();
  URL.revokeObjectURL(audio.src);
}

/** It goes on if the visitor turns to another view. */
async function save() {
  if (!current) return;
  const { id } = current;
  await call("salon/film-save", { id });
  saving.hidden = false;
  notify(words["film-saving"]);
  await waitOut(id, "saving", saving).finally(() => (saving.hidden = true));
  await download(await call("salon/film-file", { id }), `salon-${id}.mp4`);
}

element("play").onclick = canvas.onclick = (/** @type {MouseEvent} */ { detail }) =>
  detail < 2 && (audio.paused ? audio.play() : audio.pause());
onPress(element("save-film"), save);
