// The visitor's look: a mask and a cloak, or a picture. It stays in this browser.

import { element, make } from "./parts.js";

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

/** @param {(key: string) => void} complain Takes the key of what went wrong. */
export function openWardrobe(complain) {
  for (let look = 0; look < LOOKS; look++) {
    const button = make(`button.cloak-${look}`, String(look + 1));
    button.onclick = () => wear(String(look));
    element("looks").append(button);
  }
  const input = /** @type {HTMLInputElement} */ (element("picture"));
  input.onchange = async () => {
    const picture = await createImageBitmap(input.files?.[0] ?? new Blob()).catch(() =>
      complain("no-picture"),
    );
    if (!picture) return;
    // Crop to a square near the middle. The pawn's round frame then masks it.
    const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
    const side = Math.min(picture.width, picture.height);
    canvas
      .getContext("2d")
      ?.drawImage(
        picture,
        (picture.width - side) / 2,
        (picture.height - side) / 4,
        side,
        side,
        0,
        0,
        SIZE,
        SIZE,
      );
    wear(canvas.toDataURL());
  };
  wear(localStorage.getItem(KEY) ?? "3");
}
