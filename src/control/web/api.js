// The daemon's API, and the key that opens it.

const TOKEN = "antenne-token";
const STATUS_PATIENCE_MS = 4000;

/** The daemon has answered, and said no. */
export class Refusal extends Error {}
export class Unauthorised extends Error {}

/** @param {string} pasted A token, or the whole address that holds it. */
export function rememberToken(pasted) {
  localStorage.setItem(TOKEN, pasted.replace(/.*#token=/, "").replace(/\W/g, ""));
}

export function hasToken() {
  return Boolean(localStorage.getItem(TOKEN));
}

/**
 * @param {string} name
 * @param {object} [body] Without one, the call only reads.
 */
export async function call(name, body) {
  const response = await fetch(`/api/${name}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${localStorage.getItem(TOKEN)}`, "content-type": "application/json" },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal: name === "status" ? AbortSignal.timeout(STATUS_PATIENCE_MS) : null,
    // What is sent as the page closes must outlive it.
    keepalive: document.hidden && name.startsWith("memory/delete"),
  }).catch(() => Promise.reject(new Error("antenne does not answer, so that was not done. Is it running?")));
  if (response.status === 401) {
    localStorage.removeItem(TOKEN);
    throw new Unauthorised("That is not this room's key.");
  }
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * Makes a call, and reads its answer.
 * @param {string} name
 * @param {object} [body]
 */
export async function ask(name, body) {
  return (await call(name, body)).json();
}
