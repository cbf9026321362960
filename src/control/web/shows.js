// The shows' card: starting a show, stopping it, and looking at a trivia pack first.

import { confirmed, onClick, onSubmit, order } from "./actions.js";
import { ask } from "./api.js";
import { counted, dialog, drawChildren, element, field, write } from "./dom.js";
import { Draft } from "./drafts.js";
import { drawList } from "./list.js";
import { showError } from "./notices.js";
import { onState, refresh } from "./sync.js";

/** @import { Pack, Question } from "../../page-types.js" */

const PREVIEWED = 500;
/** @type {Record<string, string>} */
const HINTS = {
  trivia: "Optional: a pack, or a subject",
  chronicle: "A subject, or a feed's address",
  vote: "topic, scene, music, or Tea? yes | no",
  song: "Optional: a theme",
  story: "Optional: your own premise",
  salon: "Question? | guest | guest | guest",
  "four-in-a-row": "None: the host plays against chat",
};

/** @type {string | null} */
let running = null;
const choice = field("show-name");
const chosen = new Draft(choice, "show");
const topic = new Draft(field("show-topic"), "topic");

/**
 * @param {Question} question
 * @param {number} index
 */
function questionRow({ question, answers, options }, index) {
  const choices = options.map((option, at) => `${String.fromCharCode(65 + at)}. ${option}`).join("   ");
  const others = answers.length > 1 ? ` (also right: ${answers.slice(1).join(", ")})` : "";
  return { key: String(index), title: question, text: choices, note: `Answer: ${answers[0]}${others}` };
}

/** @param {Pack} pack */
function showPack({ file, questions, skipped, more_skipped }) {
  const leftOut = [...skipped, ...(more_skipped > 0 ? [`and ${more_skipped} more`] : [])];
  const shown = questions.length > PREVIEWED ? `; here are the first ${PREVIEWED}` : "";
  write(element("pack-title"), file.replace(/^\.\//, ""));
  write(element("pack-count"), `${counted(questions.length, "question")}${shown}.`);
  write(element("pack-skipped"), leftOut.length > 0 ? `Left out: ${leftOut.join("; ")}.` : "");
  drawList("pack-questions", questions.slice(0, PREVIEWED).map(questionRow));
  dialog("pack").showModal();
}

onState(({ shows, show }, { packs }) => {
  running = show;
  drawChildren(choice, shows);
  if (!shows.includes(chosen.text)) chosen.discard();
  chosen.follow(shows[0] ?? "");
  topic.input.placeholder = HINTS[choice.value] ?? "";
  element("pack-preview").hidden = choice.value !== "trivia";
  drawChildren(element("packs"), choice.value === "trivia" ? packs : []);
  element("show-running").hidden = !show;
  element("show-page").hidden = show !== "salon";
  write(element("show-state"), show ? `Now running: ${show}` : "");
});

choice.addEventListener("change", refresh);
onClick(element("pack-preview"), async () => showPack(await ask("show/pack", { name: topic.text })));
onClick(element("show-stop"), () => order("show/stop"));
onSubmit(element("show-form"), async () => {
  const question = {
    title: `Stop the ${running}?`,
    text: "Only one show can run at a time.",
    yes: "Stop it, and start this one",
  };
  if (running && !(await confirmed(question))) return;
  const { warning } = await topic.send((text) => order("show/start", { name: choice.value, topic: text }));
  if (warning) showError(warning);
});
