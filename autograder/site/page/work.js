// The student's lab folder: every file by its name.
//
// A step's work is stored under the step, and a starter is not stored at all. So a republished
// course may rename a file or change a starter, and the work stays where it belongs.

import { course, PRELAB } from "./course.js";
import * as saved from "./saved.js";

/**
 * @typedef {object} LabFile
 * @property {"step" | "helper" | "given"} kind
 * @property {string} key where it is stored
 * @property {string} starter
 */

export const PRELAB_FILE = "prelab.txt";
const PATIENCE_MS = 30_000; // for a file of the site's, which must not hold up a copy of the work

/** @typedef {(isOwn: boolean) => void} Listener told whether this tab has just saved a file */

/** @type {Set<Listener>} */
const listeners = new Set();

/** @param {Listener} listener */
export const onChange = (listener) => listeners.add(listener);

export function changed(isOwn = false) {
  for (const listener of listeners) listener(isOwn);
}

export function files() {
  /** @type {Map<string, LabFile>} */
  const found = new Map([[PRELAB_FILE, { kind: "step", key: `step:${PRELAB}`, starter: "" }]]);
  for (const [name, file] of Object.entries(course.given)) {
    if (found.has(name)) continue;
    found.set(name, { kind: "given", key: "", starter: "text" in file ? file.text : "" });
  }
  for (const [step, { file, starter }] of Object.entries(course.steps)) {
    found.set(file, { kind: "step", key: `step:${step}`, starter });
  }
  // Work on a step that the course has dropped is kept as a helper.
  const taken = new Set([...found.values()].map((file) => file.key));
  for (const key of saved.keys().filter((key) => /^(step|helper):/.test(key) && !taken.has(key))) {
    let name = key.replace(/^\w+:/, "");
    if (key.startsWith("step:")) name += course.suffixes.find((each) => each !== ".h");
    while (found.has(name)) name = `old_${name}`;
    found.set(name, { kind: "helper", key, starter: "" });
  }
  return found;
}

/** @param {string} step */
export const fileOf = (step) => (step === PRELAB ? PRELAB_FILE : course.steps[step].file);

/** Of the file that is, or was, kept under this key. @param {string} key */
export const nameOf = (key) =>
  [...files()].find(([, file]) => file.key === key)?.[0] ?? key.replace(/^\w+:/, "");

/** @param {LabFile | undefined} file */
const textIn = (file) => (file ? (saved.read(file.key) ?? file.starter) : "");

/** @param {string} name */
export const textOf = (name) => textIn(files().get(name));

/** Whether it holds anything that the student wrote. @param {string} name */
export function isBegun(name) {
  const file = files().get(name);
  return textIn(file).trim() !== (file?.starter ?? "").trim();
}

/** The files that the student may change. The checker has the given ones already. */
export function texts() {
  const own = [...files()].filter(
    ([name, { kind }]) => kind !== "given" && (name !== PRELAB_FILE || isBegun(name)),
  );
  return Object.fromEntries(own.map(([name, file]) => [name, textIn(file)]));
}

export const helpers = () =>
  [...files()].flatMap(([name, { kind }]) => (kind === "helper" ? [name] : []));

/** The name of the file that some computers would take `name` for. @param {string} name */
export const namesake = (name) =>
  [...files().keys()].find((each) => each.toLowerCase() === name.toLowerCase());

/** A given file, as the course has it. @param {string} name */
export async function givenBytes(name) {
  const file = course.given[name];
  return "text" in file ? new TextEncoder().encode(file.text) : fetched(name, file.url);
}

/** One of the site's own files. @param {string} name */
export async function fetched(name, url = name) {
  const data = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  if (!data) throw new Error(`${name} could not be fetched. Check your connection.`);
  return new Uint8Array(data);
}

/**
 * @param {string} name a new one makes a helper
 * @param {string | null} text null removes a helper, or brings back a starter
 */
export function save(name, text) {
  const file = files().get(name);
  if (file?.kind === "given") return;
  const isStarter = file?.kind === "step" && text === file.starter;
  saved.write(file?.key ?? `helper:${name}`, isStarter ? null : text);
  changed(true);
}
