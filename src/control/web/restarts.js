// The daemon forgets unsaved settings and waiting orders when it stops. The browser keeps a copy, to offer back.

import { onState } from "./sync.js";

/**
 * Calls `restore` with what `pick` last saw, each time that the daemon turns out to have been restarted since.
 * @template T
 * @param {string} name
 * @param {(status: import("../../page-types.js").Status, setup: import("../../page-types.js").Setup) => T} pick
 * @param {(lost: T) => void} restore
 */
export function keepThroughRestarts(name, pick, restore) {
  const key = `antenne-${name}`;
  onState((status, setup) => {
    const before = localStorage.getItem(key);
    const now = JSON.stringify({ run: status.run, kept: pick(status, setup) });
    if (now === before) return;
    localStorage.setItem(key, now);
    const old = JSON.parse(before ?? now);
    if (old.run !== status.run) restore(old.kept);
  });
}
