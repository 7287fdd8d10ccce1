// Checking a step, keeping its result, and showing every step's last score wherever it belongs.
//
// A score or a report holds only while all that went into it is the same, so each has a digest.

import * as attachments from "./attachments.js";
import { checkerOf, course, PRELAB } from "./course.js";
import { digestOf } from "./digests.js";
import { all } from "./dom.js";
import * as saved from "./saved.js";
import * as updates from "./updates.js";
import * as work from "./work.js";

/**
 * @typedef {object} Inputs
 * @property {string[]} [used] the files that the program is made of
 * @property {string} [digest]
 * @typedef {Inputs & {status: string, points: number | null, outOf?: number}} Score
 * @typedef {Inputs & {html: string, hint: number, marks: import("./editor.js").Mark[]}} Report
 */

/** @type {Record<string, string>} */
const STATES = {
  new: "Not started",
  begun: "Not checked",
  stale: "Changed since its check",
  passed: "Passed",
  failed: "Not yet",
  error: "No score",
};

/** Each step's last report, for when the student comes back to it. @type {Map<string, Report>} */
const reports = new Map();

/**
 * Of the course, the program's files and every helper: a new one may be what an import lacked.
 * @param {Record<string, string>} texts
 * @param {string[]} used
 */
function inputsDigest(texts, used) {
  const ofSteps = [PRELAB, ...Object.keys(course.steps)].map(work.fileOf);
  const names = Object.keys(texts).filter((name) => used.includes(name) || !ofSteps.includes(name));
  const inputs = [
    course.python ?? updates.VERSION,
    names.sort().map((name) => [name, texts[name]]),
  ];
  return digestOf(JSON.stringify(inputs));
}

/** @param {Inputs} inputs */
const isStale = ({ used = [], digest }, texts = work.texts()) =>
  updates.isRepublished() || digest !== inputsDigest(texts, used);

/**
 * @param {string} step
 * @param {AbortSignal} signal
 */
export async function check(step, signal) {
  await updates.requireCurrent();
  signal.throwIfAborted();
  return checkNow(step, signal);
}

/**
 * @param {string} step
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: string, score?: number, max_score: number}>}
 */
async function checkNow(step, signal) {
  const texts = work.texts();
  const answer = await checkerOf(step).ask("check", texts, { step }, { signal });
  const { report, points = null, used, html, hint, marks, mistake } = answer;
  const inputs = { used, digest: inputsDigest(texts, used) };
  const score = { status: report.status, points, outOf: course.steps[step].points, ...inputs };
  saved.write(`score:${step}`, JSON.stringify({ ...score, mistake }));
  reports.set(step, { html, hint, marks, ...inputs });
  work.changed();
  return report;
}

/** Bring the score of every step that has been begun up to date. */
export async function checkAll() {
  await updates.requireCurrent();
  for (const step of Object.keys(course.steps)) {
    if (["begun", "stale", "error"].includes(stateOf(step))) await checkNow(step);
  }
}

/** @param {string} step */
export function reportOf(step) {
  const report = reports.get(step);
  return report && { ...report, isStale: isStale(report) };
}

/**
 * Nothing, for text that is not a score: it may have come in a loaded file.
 * @param {string | null} text
 * @returns {Score | null}
 */
function parsed(text) {
  try {
    const score = JSON.parse(text ?? "");
    const { status, points, outOf = 0, used = [] } = score;
    const isSound = [points ?? 0, outOf].every(Number.isFinite) && Array.isArray(used);
    return isSound && ["passed", "failed", "error"].includes(status) ? score : null;
  } catch {
    return null;
  }
}

/** @param {string} step */
const scoreOf = (step) => parsed(saved.read(`score:${step}`));

/**
 * Take a score from the student's own copy, unless the one that is here still holds.
 * @param {string} step
 * @param {string | null} text
 */
export function restore(step, text) {
  const [here, loaded] = [scoreOf(step), parsed(text)];
  if (loaded && (!here || (isStale(here) && !isStale(loaded)))) saved.write(`score:${step}`, text);
}

/** One of the keys of STATES. @param {string} step */
export function stateOf(step, texts = work.texts()) {
  const score = scoreOf(step);
  if (score) return isStale(score, texts) ? "stale" : score.status;
  return work.isBegun(work.fileOf(step)) ? "begun" : "new";
}

/**
 * The same share of what the step is worth today, which a republished course may have changed.
 * @param {string} step
 */
function pointsOf(step) {
  const [score, worth] = [scoreOf(step), course.steps[step].points];
  if (typeof score?.points !== "number") return null;
  if (score.outOf) return (score.points / score.outOf) * worth;
  // Version 2.0 did not store what a score was out of.
  return score.status === "passed" ? worth : Math.min(score.points, worth);
}

/** @param {number} points */
const rounded = (points) => String(Math.round(points * 100) / 100);

/**
 * @param {string} step
 * @param {string} state
 * @param {string} words
 * @param {number | null} points
 */
function showOne(step, state, words, points) {
  for (const place of all(`[data-step="${step}"]`)) {
    place.dataset.state = state;
    for (const each of all(".state", place)) each.textContent = words;
    for (const each of all(".earned", place)) {
      each.textContent = points === null ? "\u2013" : rounded(points);
    }
  }
}

export function show() {
  const texts = work.texts();
  let total = 0;
  for (const step of Object.keys(course.steps)) {
    const [state, points] = [stateOf(step, texts), pointsOf(step)];
    showOne(step, state, STATES[state], points);
    total += points ?? 0;
  }
  for (const each of all(".total-earned")) each.textContent = rounded(total);
  const hasPlan = work.isBegun(work.PRELAB_FILE) || attachments.names().length;
  showOne(PRELAB, hasPlan ? "begun" : "new", hasPlan ? "Begun" : STATES.new, null);
}
