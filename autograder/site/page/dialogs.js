// What the Files and Hand in dialogs share: their notes, their rows and their file inputs.

import * as bench from "./bench.js";
import { course } from "./course.js";
import { byId, make } from "./dom.js";

/** @typedef {import("./attachments.js").Named} Named */

/** A copy of all the work holds the largest pre-lab, and more. */
const LARGEST_FILE = 2 * course.largestPrelab;

/**
 * @param {string} id of a dialog's note
 * @param {string[]} lines
 */
export function say(id, lines) {
  byId(id).replaceChildren(...lines.map((line) => make("p", {}, line)));
  if (lines.length) byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * Run `action`, and show what it says, or why it failed.
 * @param {string} id
 * @param {() => Promise<string[]>} action
 */
export async function reporting(id, action) {
  bench.stop(); // a dialog hides the Stop button, and an endless run would keep Python for ever
  say(id, ["One moment\u2026"]);
  say(id, await action().catch((error) => [error.message]));
}

/**
 * @param {string} id of an input for files
 * @param {string} noteId
 * @param {(chosen: Named[]) => Promise<string[]>} action
 */
export function onChosen(id, noteId, action) {
  const input = byId(id, HTMLInputElement);
  input.onchange = () =>
    reporting(noteId, async () => {
      const files = [...(input.files ?? [])];
      input.value = "";
      const [chosen, notes] = [/** @type {Named[]} */ ([]), /** @type {string[]} */ ([])];
      for (const file of files) {
        if (file.size > LARGEST_FILE) {
          const most = course.largestPrelab / 2 ** 20;
          notes.push(`${file.name} was left out: it is over ${most} MB.`);
        } else chosen.push([file.name, new Uint8Array(await file.arrayBuffer())]);
      }
      return [...(await action(chosen)), ...notes];
    });
}

/**
 * @param {HTMLElement} form
 * @param {() => void} action
 */
export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/**
 * One file of a listing.
 * @param {string} name
 * @param {(Node | string)[]} rest
 */
export const row = (name, ...rest) => make("li", {}, make("code", {}, name), ...rest);
