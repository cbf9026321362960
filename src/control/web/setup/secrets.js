// Fields for keys and passwords. What is pasted there is sent once, and is never kept in the browser or shown again.

/** @import { KeySource } from "../../../page-types.js" */

/**
 * Says in an empty field whether antenne has a key for it.
 * @param {HTMLInputElement} input
 * @param {KeySource | null | undefined} source
 */
export function showKeySource(input, source) {
  input.placeholder = source
    ? { pasted: "Saved. Paste another to change it", environment: "Set on this computer" }[source]
    : "";
}

/**
 * Hands the pasted key to `work`, or null if there is none. A key that is refused stays, since it may have been right.
 * @template T
 * @param {HTMLInputElement} input
 * @param {(key: string | null) => Promise<T>} work
 */
export async function withKey(input, work) {
  const answer = await work(input.value.trim() || null);
  input.value = "";
  return answer;
}
