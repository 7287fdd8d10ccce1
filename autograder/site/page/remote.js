// The checker on the server, for programs that a browser cannot run. It answers as python.js does.

import * as server from "./server.js";

const FIRST_WAIT_MS = 150;
const LONGEST_WAIT_MS = 1500;

/**
 * @param {string} name a method in labs/browser/lab.py
 * @param {Record<string, string>} files
 * @param {object} details
 * @param {import("./python.js").Options} options
 * @returns {Promise<any>}
 */
export async function ask(name, files, details, { signal, onPrint } = {}) {
  const plain = JSON.parse(JSON.stringify(details, (_, value) => packed(value)));
  const { ticket } = await server.ask("job", { do: name, files, details: plain });
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (signal?.aborted)
      server.ask(`job/${ticket}`, undefined, { method: "DELETE" }).catch(() => {});
    signal?.throwIfAborted();
    const text = await (await server.send(`job/${ticket}`)).text();
    const { answer, ahead = 0 } = JSON.parse(text, (_, value) => unpacked(value));
    for (const note of document.querySelectorAll(".note.busy")) {
      note.setAttribute("data-waiting", ahead ? ` ${ahead} ahead of you.` : "");
    }
    if (!answer) continue;
    signal?.throwIfAborted();
    if (answer.refusal) throw new Error(answer.refusal);
    if (answer.printed) onPrint?.(answer.printed);
    return answer;
  }
}

/** JSON has no bytes. @param {unknown} value */
function packed(value) {
  if (!(value instanceof Uint8Array)) return value;
  return { base64: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) };
}

/** @param {any} value */
function unpacked(value) {
  if (typeof value?.base64 !== "string") return value;
  return Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0));
}
