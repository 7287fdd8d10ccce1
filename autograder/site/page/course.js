// What the builder tells the page, and the checker that goes with it.

import { byId } from "./dom.js";
import { Python } from "./python.js";
import * as remote from "./remote.js";

/**
 * @typedef {{file: string, starter: string, given: string[], points: number, isRemote: boolean}} Step
 * @typedef {object} Course
 * @property {(import("../messages.js").Setup & {worker: string}) | null} python
 * @property {Record<string, Step>} steps those that can be done in the page
 * @property {Record<string, {text: string} | {url: string}>} given each file that a step gives
 * @property {number | null} prelabDue
 * @property {string[]} suffixes that a helper may have
 * @property {number} largestPrelab in bytes, of all its files together
 */

/** @type {Course} */
export const course = JSON.parse(byId("course").textContent ?? "");
export const PRELAB = "prelab";
export const hasEditor = Object.keys(course.steps).length > 0;

/** It starts no worker until it is asked something, which a C++ course never does. */
export const python = new Python(/** @type {NonNullable<Course["python"]>} */ (course.python));

/** @param {string} [step] */
export const checkerOf = (step) =>
  (step ? course.steps[step].isRemote : !course.python) ? remote : python;
