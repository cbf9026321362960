// The operator's orders that have not aired: those that wait, and those that failed.

import { order } from "./actions.js";
import { drawList } from "./list.js";
import { inPageTerms } from "./notices.js";
import { onState } from "./sync.js";

/** @import { ListedOrder, ListedReply } from "../../page-types.js" */
/** @import { Row } from "./list.js" */

/** Most orders air sooner than this, and listing them would only make the page jump. */
const LISTED_AFTER_MS = 1500;
const KINDS = {
  say: "Say",
  direct: "Direction",
  talk: "Your words",
  answer: "Answer",
  correct: "Correction",
};

/** @type {Map<string, number>} */
let firstSeen = new Map();

/**
 * @param {ListedOrder} listed
 * @returns {Row}
 */
function orderRow({ id, kind, text, failure }) {
  const withdraw = () => order("withdraw", { id });
  const row = { key: `order ${id}`, text };
  if (failure === null) return { ...row, title: `${KINDS[kind]}, waiting`, actions: { Withdraw: withdraw } };
  const actions = { "Send again": () => order("retry", { id }), Discard: withdraw };
  return { ...row, title: `${KINDS[kind]}, not aired`, note: inPageTerms(failure), mark: "failing", actions };
}

/**
 * @param {ListedReply} reply
 * @returns {Row}
 */
function approvedRow({ turn, text }) {
  const actions = { Withdraw: () => order("drop", { turn }) };
  return { key: `reply ${turn}`, title: "Approved reply, waiting", text, actions };
}

onState(({ orders, approved, on_air }) => {
  const rows = [...(approved ? [approvedRow(approved)] : []), ...orders.map(orderRow)];
  const now = performance.now();
  firstSeen = new Map(rows.map(({ key }) => [key, firstSeen.get(key) ?? now]));
  /** @param {Row} row */
  const hasWaited = ({ key }) => now - (firstSeen.get(key) ?? now) > (on_air ? LISTED_AFTER_MS : 0);
  drawList(
    "orders",
    rows.filter((row) => row.mark || hasWaited(row)),
  );
});
