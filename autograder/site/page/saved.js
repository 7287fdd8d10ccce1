// What the browser keeps for this site. Each thing has its own key and is written at once, so two
// tabs never undo each other's work and a crash loses none.

import { storage } from "./server.js";

const FORMAT = "vegas-labs 1 "; // the 1 is the version of all that is stored
/** Moodle gives a File resource a new address, with the next number, at each edit. */
const REVISION = /(?<start>\/mod_resource\/content\/)(?<number>\d+)/;

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // `write` finds this out too
  }
}

/** The path that this lab's work is kept under: other labs may share the host. */
function home() {
  const here = new URL(".", location.href).pathname;
  const unnumbered = (/** @type {string} */ path) => path.replace(REVISION, "$<start>");
  const revision = (/** @type {string} */ path) => Number(REVISION.exec(path)?.groups?.number);
  const visited = storedKeys()
    .filter((key) => key.startsWith(FORMAT))
    .map((key) => key.slice(FORMAT.length).split(" ")[0])
    .filter((path) => unnumbered(path) === unnumbered(here));
  return visited.sort((a, b) => revision(b) - revision(a))[0] ?? here;
}

export const PREFIX = `${FORMAT}${storage || home()} `;

/** What the browser refused to store. Null stands for a removal. */
const unsaved = /** @type {Map<string, string | null>} */ (new Map());
/** Keys that are stored only once another is. @type {Map<string, string>} */
const waiting = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {() => void} listener called after each try at writing */
export const onWrite = (listener) => listeners.add(listener);

export const refusedKeys = () => [...unsaved.keys()];

/** @param {string} key */
export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value
 * @param {string} [after] a key that must be stored first
 */
export function write(key, value, after) {
  unsaved.set(key, value);
  if (after) waiting.set(key, after);
  flush();
}

/** Removals go first, as they may make room for the rest. */
function flush() {
  const changes = [...unsaved].sort(([, a], [, b]) => Number(a !== null) - Number(b !== null));
  for (const [key, text] of changes) {
    if (unsaved.has(waiting.get(key) ?? "")) continue;
    try {
      if (text === null) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    } catch {
      // It is tried again with the next change.
    }
  }
  for (const listener of listeners) listener();
}

export function keys() {
  const stored = storedKeys().filter((key) => key.startsWith(PREFIX));
  const found = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...found].filter((key) => read(key) !== null).sort();
}

/**
 * Keep what is typed in a field, from each keystroke on.
 * @param {HTMLInputElement} field
 * @param {string} key
 */
export function keepField(field, key) {
  field.value = read(key) ?? "";
  field.oninput = () => write(key, field.value);
}

/** @param {() => void} listener called when another tab may have changed something */
export function watch(listener) {
  for (const event of ["storage", "pageshow", "focus"]) {
    addEventListener(event, flush); // it may have made room
    addEventListener(event, listener);
  }
  write("visited", "yes"); // so that a browser which stores nothing is found out at once
}
