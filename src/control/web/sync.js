// Keeps the page in step with the daemon. Everything shown is drawn from here, several times a second and after each
// action, so no part of the page holds a copy that could go stale.

import { Unauthorised, ask, hasToken } from "./api.js";

/** @import { Setup, Status } from "../../page-types.js" */
/** @typedef {"connected" | "lost" | "locked" | "refused"} Link */

const POLL_MS = 400;

/** @type {((status: Status, setup: Setup) => void)[]} */
const views = [];
/** @type {((link: Link) => void)[]} */
const linkViews = [];
/** @type {{ revision: string, setup: Setup } | undefined} */
let known;
let latest = Promise.resolve();
let isQueued = false;
let nextPoll = 0;

/** @param {(status: Status, setup: Setup) => void} draw */
export function onState(draw) {
  views.push(draw);
}

/** @param {(link: Link) => void} draw */
export function onLink(draw) {
  linkViews.push(draw);
}

/** @returns {Promise<Link>} */
async function fetchAndDraw() {
  if (!hasToken()) return "locked";
  /** @type {Status} */
  let status;
  try {
    status = await ask("status");
    if (known?.revision !== status.revision) known = { revision: status.revision, setup: await ask("setup") };
  } catch (error) {
    return error instanceof Unauthorised ? "refused" : "lost";
  }
  for (const draw of views) draw(status, known.setup);
  return "connected";
}

async function poll() {
  isQueued = false;
  clearTimeout(nextPoll);
  try {
    const link = await fetchAndDraw();
    for (const draw of linkViews) draw(link);
  } finally {
    nextPoll = setTimeout(refresh, POLL_MS);
  }
}

/** Resolves once the page shows a state that was fetched after this call. Polls never overlap, so none draws late. */
export function refresh() {
  if (!isQueued) latest = latest.then(poll).catch(reportError);
  isQueued = true;
  return latest;
}

// A browser slows the timers of a hidden page, to as little as one a minute.
document.addEventListener("visibilitychange", refresh);
