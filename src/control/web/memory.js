// The memory section: finding a viewer, and correcting what is remembered.

import { notify, order } from "./api.js";
import { drawList, element, field, onSubmit, write } from "./dom.js";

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

let login = "";
/** @type {number | undefined} */
let editing;
let searches = 0;

/** @param {string | null} time */
const day = (time) => time?.slice(0, 10) ?? "never";

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export async function loadMemory() {
  const mine = ++searches;
  /** @type {Listing | undefined} */
  const listing = await (await order("memory/list", { query: field("memory-query").value }))?.json();
  if (!listing || mine !== searches) return;
  write(element("memory-count"), `Showing ${listing.viewers.length} of ${counted(listing.total, "viewer")}`);
  drawList(
    "viewers",
    listing.viewers.map((viewer) => ({
      key: viewer.user_id ?? viewer.last_login,
      title: viewer.name,
      note: `${counted(viewer.facts, "fact")} · ${counted(viewer.streams, "stream")} · last seen ${day(viewer.last_seen)}`,
      mark: viewer.last_login === login ? "answered" : "",
      actions: { Open: () => open(viewer.last_login).then(() => element("viewer-name").focus()) },
    })),
  );
  drawList(
    "notes",
    listing.notes.map(({ id, kind, text, at }) => ({
      key: String(id),
      text,
      note: `${kind} · ${day(at)}`,
      actions: { Delete: () => order("memory/delete-note", { id }).then(loadMemory) },
    })),
  );
}

/** @param {Fact} [fact] Without one, the form adds a fact. */
function edit(fact) {
  editing = fact?.id;
  field("fact-text").value = fact?.text ?? "";
  write(element("fact-label"), fact ? "Corrected fact" : "New fact");
  element("fact-cancel").hidden = !fact;
  if (fact) field("fact-text").focus();
}

/** @param {string} wanted */
async function open(wanted) {
  /** @type {Viewer | undefined} */
  const viewer = await (await order("memory/show", { login: wanted }))?.json();
  login = viewer ? wanted : "";
  element("viewer").hidden = !viewer;
  if (viewer) {
    const [last] = viewer.exchanges;
    const support = [
      viewer.followed && "follows",
      viewer.subs && counted(viewer.subs, "sub"),
      viewer.raids && counted(viewer.raids, "raid"),
    ];
    write(element("viewer-name"), viewer.name);
    write(
      element("viewer-about"),
      [`First seen ${day(viewer.first_seen)}`, counted(viewer.streams, "stream"), ...support]
        .filter(Boolean)
        .join(" · "),
    );
    write(element("viewer-last"), last ? `Last said “${last.said}”, and was told “${last.reply}”` : "");
    field("say-as").value = viewer.say_as ?? "";
    edit();
    drawList(
      "facts",
      viewer.facts.map((fact) => ({
        key: String(fact.id),
        text: fact.text,
        note: `by the ${fact.author} · ${day(fact.at)}${fact.source ? ` · from “${fact.source}”` : ""}`,
        actions: {
          Edit: () => edit(fact),
          Delete: () => order("memory/delete", { id: fact.id }).then(() => open(login)),
        },
      })),
    );
  }
  await loadMemory();
}

const farewell = /** @type {HTMLDialogElement} */ (element("farewell"));
field("memory-query").addEventListener("input", loadMemory);
element("fact-cancel").onclick = () => edit();
element("forget").onclick = () => {
  write(element("farewell-title"), `Forget ${login}?`);
  farewell.showModal();
};
element("farewell-cancel").onclick = () => farewell.close();
onSubmit("fact-form", async () => {
  const text = field("fact-text").value;
  if (
    await (editing === undefined
      ? order("memory/note", { login, text })
      : order("memory/edit", { id: editing, text }))
  ) {
    await open(login);
  }
});
onSubmit(
  "say-as-form",
  async () =>
    (await order("memory/say-as", { login, spoken: field("say-as").value })) &&
    notify("He says it that way from now on."),
);
onSubmit("farewell-form", async () => {
  if (!(await order("memory/forget", { login }))) return;
  farewell.close();
  element("viewer").hidden = true;
  notify(`${login} is erased.`);
  await loadMemory();
});
