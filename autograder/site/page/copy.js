// The student's own copy of all their work: a zip of the lab folder, and what is taken from one.
//
// Making it needs no Python, which may be what has failed. labs/browser/archives.py reads it.

import { strToU8, unzipSync, zipSync } from "fflate";
import * as attachments from "./attachments.js";
import { checkerOf, course } from "./course.js";
import * as saved from "./saved.js";
import * as scores from "./scores.js";
import * as work from "./work.js";

/**
 * @typedef {import("./attachments.js").Named} Named
 * @typedef {object} Loaded
 * @property {Record<string, string>} texts
 * @property {Named[]} attached
 * @property {Record<string, string>} remembered
 * @property {string[]} notes
 */

export const NAME = "my-lab-files.zip";

/** @param {string} step */
const isWrittenIn = (step) => saved.read(`step:${step}`) !== null;

function contentsList() {
  const steps = Object.keys(course.steps).filter(isWrittenIn);
  const remembered = saved.keys().filter((key) => /^(id$|score:|hints:)/.test(key));
  return {
    kind: "vegas-labs saved work",
    format: 1,
    steps: Object.fromEntries(steps.map((step) => [step, work.fileOf(step)])),
    helpers: work.helpers(),
    remembered: Object.fromEntries(remembered.map((key) => [key, saved.read(key)])),
  };
}

/** Whatever cannot be had is named in the notes, and does not cost the student the rest. */
export async function pack() {
  const notes = /** @type {string[]} */ ([]);
  const leaveOut = (/** @type {Error} */ error) => {
    notes.push(`Not everything is in the zip. ${error.message}`);
    return null;
  };
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  for (const [name, { kind }] of work.files()) {
    const data = kind === "given" && (await work.givenBytes(name).catch(leaveOut));
    if (data) files[name] = data;
  }
  // Without it, `labs` would check the unzipped work by the stock rules.
  const published = await work.fetched("course.zip").then(unzipSync).catch(leaveOut);
  for (const [name, data] of Object.entries(published ?? {})) files[`.labs-course/${name}`] = data;
  for (const [name, data] of (await attachments.read().catch(leaveOut)) ?? []) {
    files[`prelab/${name.replace(/[/\\]/g, "_")}`] = data;
  }
  for (const [name, text] of Object.entries(work.texts())) files[name] = strToU8(text);
  files["saved-work.json"] = strToU8(JSON.stringify(contentsList(), null, 2));
  return { data: zipSync(files, { level: 0 }), notes };
}

/**
 * Take in programs, notebooks, pre-labs and zips. Returns what became of each.
 * @param {Named[]} chosen
 */
export async function load(chosen) {
  /** @type {Loaded} */
  const found = await checkerOf().ask("unpack", work.texts(), { chosen });
  const [loaded, notes] = [/** @type {string[]} */ ([]), found.notes];
  for (const [given, text] of Object.entries(found.texts)) {
    const name = work.namesake(given) ?? given;
    if (work.files().get(name)?.kind === "given") {
      notes.push(`${given} was left out: the course gives its own ${name}.`);
    } else if (mayReplace(name, text, "the one that you chose")) {
      work.save(name, text);
      loaded.push(name === given ? name : `${given} (as ${name})`);
    } else {
      notes.push(`${given} was left out: you kept the one that is here.`);
    }
  }
  const attached = await attachments.add(found.attached);
  loaded.push(...attached.added);
  remember(found.remembered ?? {});
  const summary = loaded.length ? `Loaded ${loaded.join(", ")}.` : "No work of yours was loaded.";
  return [summary, ...notes, ...attached.notes];
}

/**
 * It asks, if anything that the student wrote would be lost.
 * @param {string} name
 * @param {string} text
 * @param {string} source
 */
export const mayReplace = (name, text, source) =>
  !work.isBegun(name) ||
  work.textOf(name) === text ||
  confirm(`Replace the ${name} that is here with ${source}?`);

/** @param {Record<string, string>} remembered */
function remember(remembered) {
  if (remembered.id && !saved.read("id")) saved.write("id", remembered.id);
  for (const [key, text] of Object.entries(remembered)) {
    const [, kind, step] = /^(score|hints):(\w+)$/.exec(key) ?? [];
    if (kind === "score") scores.restore(step, text);
    if (kind === "hints" && Number(text) > Number(saved.read(key))) saved.write(key, text);
  }
  work.changed();
}
