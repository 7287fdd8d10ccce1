// The class server, where the page came from one. On a static host there is none.

const PATIENCE_MS = 30_000;
const UPLOAD_MS = 600_000;

/** The server names the student on the page, and says where this browser is to keep their work. */
export const { student = "", storage = "" } = document.body.dataset;
export const isServed = !!storage;

/** Trying again later may go better. */
export class Unreachable extends Error {}

/**
 * @param {string} path
 * @param {object | Uint8Array} [body] it makes the request a POST
 * @param {RequestInit} [options]
 */
export async function send(path, body, options = {}) {
  const isBytes = body instanceof Uint8Array;
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: body && !isBytes ? { "Content-Type": "application/json" } : {},
    body: isBytes ? /** @type {BodyInit} */ (body) : body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(path.startsWith("attachment") ? UPLOAD_MS : PATIENCE_MS),
    ...options,
  }).catch(() => null);
  if (response?.ok) return response;
  const { problem } = (await response?.json().catch(() => null)) ?? {};
  if (response?.status === 413) throw new Error(problem ?? "It is too large for the server.");
  if (problem && response?.status === 400) throw new Error(problem);
  throw new Unreachable(problem ?? "The server cannot be reached.");
}

/**
 * @param {string} path
 * @param {object | Uint8Array} [body]
 * @param {RequestInit} [options]
 */
export async function ask(path, body, options) {
  const response = await send(path, body, options);
  return response.json().catch(() => {
    throw new Unreachable("The server cannot be reached."); // a network's sign-in page, perhaps
  });
}
