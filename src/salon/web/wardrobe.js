// The visitor's look: a mask and a cloak, or a picture. It stays in this browser.

import { onFiles, words } from "./api.js";
import { button, dialog, element, make } from "./parts.js";

const KEY = "antenne-look";
const LOOKS = 4;
const SIZE = 160;

/** @param {string} look A number, or a picture's data. */
function wear(look) {
  const isPicture = look.startsWith("data:");
  element("player").className = `pawn cloak-${isPicture ? 0 : Number(look)}`;
  element("player").replaceChildren(
    make("i", Object.assign(new Image(), { src: isPicture ? look : "/salon/mask.svg", alt: "" })),
  );
  localStorage.setItem(KEY, look);
}

/** A square from near its middle, which the pawn's round frame then masks. @param {File} file */
async function cropped(file) {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error(words["no-picture"]);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const side = Math.min(picture.width, picture.height);
  const [left, top] = [(picture.width - side) / 2, (picture.height - side) / 4];
  canvas.getContext("2d")?.drawImage(picture, left, top, side, side, 0, 0, SIZE, SIZE);
  return canvas.toDataURL();
}

export function openWardrobe() {
  const choose = (/** @type {string} */ look) => {
    wear(look);
    box.close();
  };
  const cloaks = Array.from({ length: LOOKS }, (_, look) =>
    button(`.cloak.cloak-${look}`, String(look + 1), () => choose(String(look))),
  );
  const input = Object.assign(make("input"), { type: "file", accept: "image/*" });
  onFiles(input, async (file) => choose(await cropped(file)));
  const box = dialog(
    words,
    make("h2", words.look),
    make("div.row", ...cloaks, make("label.button", words.picture, input)),
  );
}

wear(localStorage.getItem(KEY) ?? "3");
