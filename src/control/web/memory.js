// The memory section: finding a viewer, and correcting what is remembered.

import { confirmed, onClick, onSubmit } from "./actions.js";
import { Refusal, ask } from "./api.js";
import { counted, element, field, write } from "./dom.js";
import { Draft, forgetDrafts } from "./drafts.js";
import { drawList } from "./list.js";
import { notify } from "./notices.js";
import { onState } from "./sync.js";
import { deletable } from "./undo.js";

/**
 * @typedef {{ id: number, text: string, author: string, at: string, source: string | null }} Fact
 * @typedef {object} Viewer
 * @property {string} name
 * @property {string | null} first_seen
 * @property {string} last_seen
 * @property {number} streams
 * @property {string | null} followed
 * @property {number} subs
 * @property {number} raids
 * @property {string | null} say_as
 * @property {Fact[]} facts
 * @property {{ said: string, reply: string }[]} exchanges
 * @typedef {object} Listing
 * @property {(Omit<Viewer, "facts"> & { last_login: string, user_id: string | null, facts: number })[]} viewers
 * @property {number} total
 * @property {{ id: number, kind: string, text: string, at: string }[]} notes
 */

/** The memory costs more to read than the status, so it is read less often, and only while it is in sight. */
const READ_EVERY_MS = 2000;
const CARD = "antenne-card";

const factText = new Draft(field("fact-text"), "fact");
const sayAs = new Draft(field("say-as"), "say-as");
/**
 * The viewer whose card is open, and the fact being corrected there. A reload comes back to both.
 * @type {{ login: string, factId?: number }}
 */
let card = JSON.parse(sessionStorage.getItem(CARD) ?? '{ "login": "" }');
/** @type {Viewer | null} */
let shown = null;
let reads = 0;
let readAt = -Infinity;

/** @param {string | null} time */
const day = (time) => time?.slice(0, 10) ?? "never";

/** @param {typeof card} next */
function openCard(next) {
  const isSameViewer = next.login === card.login;
  card = next;
  // Until the card is redrawn, what is typed there would be taken for another fact or another viewer.
  if (isSameViewer && shown) drawCard(shown);
  else element("viewer").inert = true;
  sessionStorage.setItem(CARD, JSON.stringify(card));
  return load();
}

/** @param {Listing} listing */
function drawListing({ viewers, total, notes }) {
  write(element("memory-count"), `Showing ${viewers.length} of ${counted(total, "viewer")}`);
  drawList(
    "viewers",
    viewers.map(({ user_id, last_login: login, name, facts, streams, last_seen }) => ({
      key: user_id ?? login,
      title: name,
      note: `${counted(facts, "fact")} · ${counted(streams, "stream")} · last seen ${day(last_seen)}`,
      mark: login === card.login ? "answered" : "",
      actions: { Open: () => openCard({ login }).then(() => element("viewer-name").focus()) },
    })),
  );
  drawList(
    "notes",
    notes.map(({ id, kind, text, at }) =>
      deletable({ key: String(id), text, note: `${kind} · ${day(at)}` }, "memory/delete-note", id, load),
    ),
  );
}

/** @param {Fact} fact */
function factRow({ id, text, author, at, source }) {
  const note = `by the ${author} · ${day(at)}${source ? ` · from “${source}”` : ""}`;
  const edit = () => openCard({ login: card.login, factId: id }).then(() => factText.input.focus());
  return deletable({ key: String(id), text, note, actions: { Edit: edit } }, "memory/delete", id, load);
}

/** @param {Viewer} viewer */
function drawCard(viewer) {
  const [last] = viewer.exchanges;
  const about = [
    `First seen ${day(viewer.first_seen)}`,
    counted(viewer.streams, "stream"),
    viewer.followed && "follows",
    viewer.subs && counted(viewer.subs, "sub"),
    viewer.raids && counted(viewer.raids, "raid"),
  ];
  write(element("viewer-name"), viewer.name);
  write(element("viewer-about"), about.filter(Boolean).join(" · "));
  write(element("viewer-last"), last ? `Last said “${last.said}”, and was told “${last.reply}”` : "");
  drawList("facts", viewer.facts.map(factRow));
  const fact = viewer.facts.find(({ id }) => id === card.factId);
  // If the fact has gone under the operator's correction, the correction stays, as a new fact.
  const orphan = card.factId !== undefined && !fact && factText.isEdited ? factText.text : "";
  card.factId = fact?.id;
  factText.follow(fact?.text ?? "", `viewer:${card.login}:fact:${fact?.id ?? "new"}`);
  if (orphan) factText.write(`${factText.text} ${orphan}`.trim());
  sayAs.follow(viewer.say_as ?? "", `viewer:${card.login}:say-as`);
  write(element("fact-label"), fact ? "Corrected fact" : "New fact");
  write(element("fact-send"), fact ? "Correct" : "Add");
  element("fact-cancel").hidden = !fact;
}

/** The viewer has been erased, so nothing typed about them may stay in this browser either. */
function closeCard() {
  notify(`${card.login} is no longer in the memory.`);
  for (const draft of [factText, sayAs]) draft.follow("", "no viewer");
  forgetDrafts(`viewer:${card.login}:`);
  card = { login: "" };
  sessionStorage.removeItem(CARD);
}

/** @returns {Promise<Viewer | null>} */
async function readViewer() {
  if (!card.login) return null;
  return ask("memory/show", { login: card.login }).catch((error) => {
    if (error instanceof Refusal) return null;
    throw error;
  });
}

async function load() {
  const mine = ++reads;
  readAt = performance.now();
  // A lost link already shows at the top, and the next read makes up for this one.
  const read = await Promise.all([
    ask("memory/list", { query: field("memory-query").value }),
    readViewer(),
  ]).catch(() => null);
  if (!read || mine !== reads) return;
  const [listing, viewer] = read;
  if (viewer) drawCard(viewer);
  else if (card.login) closeCard();
  shown = viewer;
  Object.assign(element("viewer"), { hidden: !viewer, inert: false });
  drawListing(listing);
}

onState(() => {
  if (element("memory").hidden) readAt = -Infinity;
  else if (performance.now() - readAt > READ_EVERY_MS) load();
});

field("memory-query").addEventListener("input", load);
onClick(element("fact-cancel"), () => {
  factText.discard();
  return openCard({ login: card.login });
});
onSubmit(element("fact-form"), async () => {
  const { login, factId: id } = card;
  await factText.send((text) =>
    id === undefined ? ask("memory/note", { login, text, existing: true }) : ask("memory/edit", { id, text }),
  );
  await openCard({ login: card.login });
});
onSubmit(element("say-as-form"), async () => {
  await sayAs.send((spoken) =>
    ask("memory/say-as", { login: card.login, spoken, existing: true }).then(load),
  );
  notify("It is said that way from now on.");
});
onClick(element("forget"), async () => {
  const { login } = card;
  const text = `They are erased from the memory, the journal and the running show. This cannot be undone.
It does not reach recordings, exports, saved logs, or what a hosted model has received.`;
  if (!(await confirmed({ title: `Forget ${login}?`, text, yes: "Erase them" }))) return;
  await ask("memory/forget", { login });
  await load();
});
