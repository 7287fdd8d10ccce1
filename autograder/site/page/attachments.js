// The pre-lab's pictures and documents. They are too large for localStorage, so are in IndexedDB.
// With a server, each one's digest is saved as other work is, and says which files there are.

import { course } from "./course.js";
import { digestOf } from "./digests.js";
import * as saved from "./saved.js";
import * as server from "./server.js";
import * as work from "./work.js";

/** @typedef {[name: string, data: Uint8Array]} Named */

/** Those that the browser would not store. @type {Map<string, Uint8Array>} */
const unstored = new Map();
/** @type {string[]} */
let storedNames = [];

const KEY = "attached:";

export function names() {
  if (!server.isServed) return [...new Set([...storedNames, ...unstored.keys()])];
  return saved.keys().flatMap((key) => (key.startsWith(KEY) ? [key.slice(KEY.length)] : []));
}

export const areStored = () => !unstored.size;

/**
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} action
 * @returns {Promise<T>}
 */
function withStore(action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${saved.PREFIX}pre-lab`);
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
    opening.onsuccess = () => {
      const change = opening.result.transaction("files", "readwrite");
      const request = action(change.objectStore("files"));
      change.oncomplete = () => resolve(request.result);
      change.onabort = () => reject(change.error);
      opening.result.close();
    };
  });
}

/** Follow what is stored, which another tab may have changed. */
export async function refresh() {
  const keys = await withStore((store) => store.getAllKeys()).catch(() => storedNames);
  storedNames = keys.map(String);
  work.changed();
}

/** @returns {Promise<Named[]>} */
export async function read() {
  if (!server.isServed) return inBrowser();
  const stored = inBrowser().catch(() => []);
  return Promise.all(names().map(async (name) => [name, await bytesOf(name, stored)]));
}

/**
 * From this browser if it has the file, and else from the server.
 * @param {string} name
 * @param {Promise<Named[]>} stored
 */
export async function bytesOf(name, stored = inBrowser().catch(() => [])) {
  const digest = saved.read(KEY + name);
  const here = (await stored).find(([each]) => each === name)?.[1];
  if (here && digestOf(here) === digest) return here;
  return new Uint8Array(await (await server.send(`attachment/${digest}`)).arrayBuffer());
}

/** @returns {Promise<Named[]>} */
async function inBrowser() {
  const stored = await withStore((store) => store.getAll()).catch(() => {
    if (!storedNames.length) return [];
    throw new Error(`This browser could not read ${storedNames.join(", ")}. Please try again.`);
  });
  return [...stored.map(({ name, data }) => /** @type {Named} */ ([name, data])), ...unstored];
}

/**
 * @param {Named[]} chosen
 * @returns {Promise<{added: string[], notes: string[]}>}
 */
export async function add(chosen) {
  const attached = new Map(await read());
  const typed = new Blob([work.textOf(work.PRELAB_FILE)]);
  const [added, notes] = /** @type {string[][]} */ ([[], []]);
  for (const [given, data] of chosen) {
    const size = [...attached.values(), data].reduce((sum, each) => sum + each.length, typed.size);
    const [twin] = [...attached].find(([, old]) => isSame(old, data)) ?? [];
    if (twin) {
      notes.push(`${given} is already attached${twin === given ? "" : `, as ${twin}`}.`);
    } else if (size > course.largestPrelab) {
      notes.push(
        `${given} was not attached: the pre-lab would be over ${course.largestPrelab / 2 ** 20} MB.` +
          " Save it at a smaller size, or remove another file.",
      );
    } else {
      // A phone calls every photo image.jpg, and the second page must not replace the first.
      let name = given;
      for (let copy = 2; attached.has(name); copy++)
        name = given.replace(/(\.[^.]*)?$/, ` ${copy}$1`);
      attached.set(name, data);
      added.push(name);
      await withStore((store) => store.put({ name, data })).catch(() => {
        unstored.set(name, data);
        notes.push(`This browser cannot keep ${name}. Attach it again next time.`);
      });
      if (server.isServed) saved.write(KEY + name, digestOf(data));
    }
  }
  await refresh();
  return { added, notes };
}

/** @param {string} name */
export async function remove(name) {
  if (server.isServed) saved.write(KEY + name, null);
  if (!unstored.delete(name)) await withStore((store) => store.delete(name));
  await refresh();
}

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
const isSame = (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]);
