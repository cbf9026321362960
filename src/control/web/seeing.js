// The last picture of the game that was sent to a model, and which model that was.

import { ask } from "./api.js";
import { element, write } from "./dom.js";
import { onState } from "./sync.js";

/** @import { SentPicture } from "../../page-types.js" */

const REASONS = {
  question: "for a question",
  eruption: "when chat erupted",
  change: "because it had changed",
};
const image = element("picture");
let shown = "";

/** @param {SentPicture} picture */
function describe({ model, reason, age_s }) {
  const ago = age_s < 60 ? `${age_s} s` : `${Math.floor(age_s / 60)} min`;
  return `Sent ${ago} ago, ${REASONS[reason]}, to ${model}.`;
}

/** @param {string} key */
async function show(key) {
  shown = key;
  const answer = await ask("picture").catch(() => null);
  if (shown !== key) return;
  // It is asked for again at the next poll.
  if (!answer) shown = "";
  else image.setAttribute("src", answer.picture);
}

onState(({ vision, picture, run }) => {
  element("seeing").hidden = !vision;
  image.hidden = !picture;
  if (!vision) return;
  if (picture && shown !== `${run} ${picture.id}`) show(`${run} ${picture.id}`);
  const spent = `${vision.tokens.toLocaleString("en")} of ${vision.cap.toLocaleString("en")} tokens in the last hour.`;
  write(element("picture-words"), picture?.description ?? "");
  write(
    element("picture-about"),
    picture
      ? `${describe(picture)} ${spent}`
      : "No picture has been sent. Ask the host what is on the screen.",
  );
});
