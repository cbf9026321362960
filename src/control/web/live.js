// The live section: what the daemon's status shows, and the orders given from it.

import { notify, order } from "./api.js";
import { all, drawList, element, field, onSubmit, write } from "./dom.js";

/** @import { ListedReply, Status } from "../../page-types.js" */

/** @type {ListedReply | null} */
let held = null;
let correcting = 0;
const correction = /** @type {HTMLDialogElement} */ (element("correction"));

/** @param {ListedReply} speech */
function startCorrection({ turn, text }) {
  correcting = turn;
  field("correction-text").value = text;
  correction.showModal();
}

/** @param {Status["chat"]} chat */
function drawChat(chat) {
  // Freeze the list while the operator points at it or scrolls, or a click could land on another viewer.
  const list = element("messages");
  const aiming = list.querySelector("button:hover, button:focus-visible") !== null || list.scrollTop > 0;
  element("still").hidden = !aiming;
  if (aiming) return;
  const rows = chat.map(({ id, login, name, text, picked }) => ({
    key: id,
    title: name,
    text,
    mark: picked ?? "",
    note: picked === "answered" ? "answered" : picked === "offered" ? "shown to the model" : "",
    actions: {
      Answer: async () => (await order("answer", { id })) && notify(`He answers ${name} next.`),
      Ignore: async () => (await order("ignore", { login })) && notify(`${name} is ignored.`),
    },
  }));
  drawList("messages", rows.reverse());
}

/** @param {ListedReply | null} reply */
function drawReview(reply) {
  if (reply && reply.turn !== held?.turn) field("review-text").value = reply.text;
  held = reply;
  element("review").hidden = !reply;
  write(element("review-about"), reply?.answers.join(" · ") || "To the whole room");
}

/** @param {Status} status */
export function drawLive(status) {
  element("trial").hidden = status.mode !== "rehearsal";
  for (const button of all("#scenes button")) {
    button.ariaPressed = String(button.textContent === status.scene);
  }
  drawReview(status.held);
  drawChat(status.chat);
  drawList(
    "alerts",
    status.alerts.map(({ kind, names, people, total, reward }, index) => ({
      key: String(index),
      title: reward || kind,
      text:
        [...names, ...(people > names.length ? [`${people - names.length} unnamed`] : [])].join(", ") +
        (total > people ? ` (${total})` : ""),
    })),
  );
  drawList(
    "speeches",
    status.speeches
      .map((speech) => ({
        key: String(speech.turn),
        text: speech.text,
        note: speech.answers.join(" · "),
        actions: { Correct: () => startCorrection(speech) },
      }))
      .reverse(),
  );
  drawList(
    "blocked",
    status.blocked
      .map(({ guard, detail, text }, index) => ({
        key: String(index),
        title: guard.replace("_", " "),
        text: detail,
        note: text,
      }))
      .reverse(),
  );
  drawList(
    "health",
    Object.entries(status.health).map(([part, error]) => ({
      key: part,
      title: part,
      note: error ?? "",
      mark: error ? "failing" : "",
    })),
  );
  drawList(
    "ignored",
    status.ignored.map((login) => ({
      key: login,
      title: login.startsWith("#") ? "An erased viewer" : login,
      actions: { Unignore: () => order("unignore", { login }) },
    })),
  );
  element("ignoring").hidden = status.ignored.length === 0;
  const { today, cap } = status.tokens;
  write(element("delay"), status.delay_ms === null ? "–" : `${(status.delay_ms / 1000).toFixed(1)} s`);
  write(
    element("tokens"),
    today.toLocaleString("en") + (cap === null ? "" : ` of ${cap.toLocaleString("en")}`),
  );
}

/** @param {string[]} scenes */
export function drawScenes(scenes) {
  if (
    all("#scenes button")
      .map((button) => button.textContent)
      .join("/") === scenes.join("/")
  ) {
    return;
  }
  /** @param {string} name */
  const button = (name) =>
    Object.assign(document.createElement("button"), {
      type: "button",
      textContent: name,
      onclick: () => order("scene", { name }),
    });
  element("scenes").replaceChildren(...scenes.map(button));
}

for (const name of ["say", "direct", "chat"]) {
  onSubmit(
    name,
    async (form) => (await order(name, { text: new FormData(form).get("text") })) && form.reset(),
  );
}
for (const button of all("[data-trial]")) {
  button.onclick = () => order("chat", { text: button.dataset.trial });
}
element("approve").onclick = () => {
  const text = field("review-text").value;
  if (held) order("approve", text === held.text ? { turn: held.turn } : { turn: held.turn, text });
};
element("drop").onclick = () => held && order("drop", { turn: held.turn });
element("correction-cancel").onclick = () => correction.close();
onSubmit(
  "correction-form",
  async () =>
    (await order("correct", { turn: correcting, text: field("correction-text").value })) &&
    correction.close(),
);
