// Keeping this browser's copy of the work and the server's the same.
//
// Beside each thing, the browser keeps its `base`: the version that the server last had from it or
// gave it. What differs from its base is still to be sent, whether or not the page was closed since.

import * as attachments from "./attachments.js";
import { digestOf } from "./digests.js";
import * as saved from "./saved.js";
import * as server from "./server.js";
import * as work from "./work.js";

const SHARED = /^(step|helper|score|hints|attached):/;
const AFTER_TYPING_MS = 1000;
const EVERY_MS = 5000;
const IDLE_MS = 10 * 60_000;
const LONGEST_TEXT = 256 * 1024; // as the server has it. One request holds about that much.

export const state = {
  /** Why the last try failed. */
  trouble: "",
  /** What the server will not take, until it changes. @type {Map<string, [string, string]>} */
  refused: new Map(),
  /** Keys of which two machines had different versions. @type {string[]} */
  clashes: [],
  place: 0,
  isReleased: false,
  hasAnswer: false,
};

/** @type {Set<() => void>} */
const listeners = new Set();
/** @param {() => void} listener */
export const onNews = (listener) => listeners.add(listener);

/** @type {Map<string, [string, string]>} */
const digests = new Map();
/** @type {Promise<unknown>} */
let last = Promise.resolve();
let [timer, isBusy, lastInput] = [0, false, Date.now()];

/**
 * @param {string} key
 * @param {string | null} text
 */
function digest(key, text) {
  if (text === null) return "";
  if (digests.get(key)?.[0] !== text) digests.set(key, [text, digestOf(text)]);
  return digests.get(key)?.[1] ?? "";
}

/** @param {string} key */
function baseOf(key) {
  const [number = "0", of = ""] = saved.read(`base:${key}`)?.split(" ") ?? [];
  return { number: Number(number), of };
}

/**
 * A base is stored only if its text is, or an old text would look like an edit after a reload.
 * @param {string} key
 * @param {number} number
 * @param {string} of
 */
const setBase = (key, number, of) => saved.write(`base:${key}`, `${number} ${of}`, key);

const allKeys = () =>
  [...new Set(saved.keys().map((key) => key.replace(/^base:/, ""))).values()].filter((key) =>
    SHARED.test(key),
  );

/** @param {string} key */
const isChanged = (key) => digest(key, saved.read(key)) !== baseOf(key).of;

/** @param {string} key */
const isRefused = (key) => state.refused.get(key)?.[0] === digest(key, saved.read(key));

export const unsent = () => allKeys().filter(isChanged);

const wanted = () => unsent().filter((key) => !isRefused(key));

/** Whether a file has changed since the version with this number. @param {number} number */
export const hasChangedSince = (number) =>
  allKeys()
    .filter((key) => !/^(score|hints):/.test(key))
    .some((key) => isChanged(key) || baseOf(key).number > number);

export const refusals = () =>
  unsent()
    .filter(isRefused)
    .map((key) => `${work.nameOf(key)} is not on the server. ${state.refused.get(key)?.[1]}`);

/**
 * @param {string} key
 * @param {string | null} text
 * @param {string} why
 */
const refuse = (key, text, why) => state.refused.set(key, [digest(key, text), why]);

/** Code goes first. An attachment goes by itself, as it may take minutes. */
async function nextChanges() {
  const due = wanted();
  const texts = due.filter((key) => !key.startsWith("attached:"));
  /** @type {Record<string, string | null>} */
  const changes = {};
  let size = 0;
  for (const key of texts.length ? texts : due.slice(0, 1)) {
    const text = saved.read(key);
    try {
      if (text && text.length > LONGEST_TEXT) throw new Error("It is over 256 KB.");
      if (text && key.startsWith("attached:")) {
        await server.ask("attachment", await attachments.bytesOf(work.nameOf(key)));
      }
    } catch (error) {
      if (error instanceof server.Unreachable) throw error;
      refuse(key, text, /** @type {Error} */ (error).message);
      continue;
    }
    size += text?.length ?? 0;
    if (size <= LONGEST_TEXT) changes[key] = text;
  }
  return changes;
}

/** @param {object} extra */
async function exchange(extra) {
  const changes = await nextChanges();
  const request = {
    machine: saved.read("machine"),
    step: location.hash.slice(1),
    isActive: !document.hidden && Date.now() - lastInput < IDLE_MS,
    known: Object.fromEntries(allKeys().map((key) => [key, baseOf(key).number])),
    changes,
    ...extra,
  };
  const keepalive = document.hidden && JSON.stringify(request).length < 20_000;
  const {
    saved: numbers,
    refused,
    newer,
    lost,
    ...news
  } = await server.ask("sync", request, { keepalive });
  for (const key in numbers) setBase(key, numbers[key], digest(key, changes[key]));
  for (const key in refused) refuse(key, changes[key], refused[key]);
  for (const key of lost) setBase(key, 0, "lost");
  // What was typed meanwhile stays. The server will keep both.
  const taken = Object.keys(newer).filter((key) => !isChanged(key));
  for (const key of taken) {
    const [number, text] = newer[key];
    saved.write(key, text);
    setBase(key, number, digest(key, text));
  }
  Object.assign(state, news);
  if (taken.length) work.changed();
}

/**
 * Resolves once the server has all that it will take, as of now.
 * @param {{standsAlone?: true}} extra that the version before this change is to be kept
 */
export function now(extra = {}) {
  const all = async () => {
    isBusy = true;
    try {
      let left = wanted();
      do {
        const before = left.map((key) => saved.read(`base:${key}`));
        await exchange(extra);
        // Typing since then waits its turn.
        left = left.filter((key, at) => saved.read(`base:${key}`) === before[at]);
        const due = wanted();
        left = left.filter((key) => due.includes(key));
      } while (left.length);
      state.trouble = "";
    } catch (error) {
      state.trouble = /** @type {Error} */ (error).message;
      throw error;
    } finally {
      isBusy = false;
      for (const listener of listeners) listener();
    }
  };
  // Tabs share the browser's copy, so they take turns. Plain HTTP has no locks.
  const done = last.then(() => navigator.locks?.request(saved.PREFIX, all) ?? all());
  last = done.catch(() => {});
  return done;
}

const quietly = () => now().catch(() => {});

function soon() {
  if (timer || state.trouble || !wanted().length) return;
  timer = setTimeout(() => {
    quietly().then(() => {
      timer = 0;
      soon();
    });
  }, AFTER_TYPING_MS);
}

/** Resolves after the first try. */
export function start() {
  if (!saved.read("machine"))
    saved.write("machine", crypto.getRandomValues(new Uint32Array(2)).join(""));
  saved.onWrite(soon);
  for (const event of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(event, () => (lastInput = Date.now()), { capture: true, passive: true });
  }
  for (const event of ["online", "focus", "hashchange"]) addEventListener(event, quietly);
  document.addEventListener("visibilitychange", quietly);
  setInterval(
    () => isBusy || timer || (document.hidden && !unsent().length) || quietly(),
    EVERY_MS,
  );
  return quietly();
}
