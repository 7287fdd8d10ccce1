// Sending changes, one at a time and in order, and going to another page once they are all saved.
// Nothing is drawn as given until the server has it on disk.

import { fillForms, keep } from "./drafts.js";
import { clickDone, here, isHere, redraw, relative, showPage, unfinishedIn } from "./page.js";
import { newId, remove, store, takeOver, undoable, unsaved } from "./unsaved.js";

/** @typedef {import("./unsaved.js").Change} Change */
/** @typedef {import("./unsaved.js").Answer} Answer */

const RETRY_MILLISECONDS = 1500;
const TIMEOUT_MILLISECONDS = 40_000;
const WRONG_LINK = "This link no longer works. Close this tab, and open your new link.";

export const outbox = {
  /** How the last change ended. */
  outcome: "",
  /** Why the desk is being tried again, while it is. */
  trouble: "",
  /** @type {string[]} what the desk said about changes that it saved */
  notes: [],
  /** @type {{ address: string, isBack: boolean } | null} where to go next */
  move: null,
  /** Pressed for a page that had not come, which they must not mark unseen. */
  earlyKeys: "",
};
/** @type {WeakMap<Change, Answer>} so that none is sent again if only the redrawing fails */
const answers = new WeakMap();
let isWorking = false;

export const isBusy = () => isWorking;

/** Whether the page is about to be replaced, or to lose a mark that it shows. */
export const isUnsettled = () =>
  !!outbox.move || unsaved.changes.some(({ fields }) => fields.action === "undo");

/** @param {Omit<Change, "id">} change */
export function send(change) {
  const id = newId();
  unsaved.changes.push({ ...change, id });
  undoable.changes.push({ id, page: change.page });
  undoable.store();
  work();
}

export function undo() {
  const last = undoable.changes.pop();
  undoable.store();
  if (!last) return;
  // With no numbers, it is still on its way, or else another tab has taken it over.
  if (!last.numbers && !unsaved.changes.some(({ id }) => id === last.id)) return undo();
  const fields = { action: "undo", ...last.numbers };
  unsaved.changes.push({ id: newId(), page: last.page, what: "Undo", fields, undoes: last.id });
  if (!isHere(last.page)) return go(last.page);
  stay();
  work();
}

/**
 * Goes there once all is saved. A refusal calls it off, and so does half a date.
 * @param {string} address
 */
export function go(address, isBack = false) {
  outbox.move = { address, isBack };
  const [unfinished] = unfinishedIn(document);
  if (unfinished) {
    stay();
    unfinished.closest("details")?.toggleAttribute("open", true);
    unfinished.reportValidity();
  }
  work();
}

/** The marker is still at work on this page. */
export function stay() {
  if (!outbox.move) return;
  if (outbox.move.isBack) history.pushState(null, "", here);
  outbox.move = null;
  keepKeys(takeEarlyKeys());
  store();
}

/**
 * Closes the first refusal.
 * @param {"keep" | "discard" | "confirm"} choice
 */
export function acknowledge(choice) {
  const { change, keys } = unsaved.refusals.shift() ?? { keys: "" };
  if (choice === "keep" && change?.draft) keep(change.draft);
  if (choice !== "discard") keepKeys(keys);
  if (choice === "confirm" && change) {
    send({ ...change, fields: { ...change.fields, confirmed: "1" } });
  }
  fillForms();
  store();
}

export function resume() {
  takeOver(() => {
    fillForms();
    work();
  });
}

/**
 * More than a few may be a comment, typed without looking up.
 * @param {string} keys
 */
function keepKeys(keys) {
  if (keys.length < 4) return;
  unsaved.drafts.push({ page: here, what: "Keys that did nothing", text: keys, values: {} });
}

function takeEarlyKeys() {
  const keys = outbox.earlyKeys;
  outbox.earlyKeys = "";
  return keys;
}

async function work() {
  store();
  if (isWorking) return;
  isWorking = true;
  while (unsaved.changes.length || outbox.move) {
    try {
      await (unsaved.changes.length ? save(unsaved.changes[0]) : makeMove());
      outbox.trouble = "";
    } catch (error) {
      outbox.trouble = error instanceof Error ? error.message : `${error}`;
    }
    store();
    if (outbox.trouble) await new Promise((again) => setTimeout(again, RETRY_MILLISECONDS));
  }
  if (outbox.earlyKeys) refuse({ problem: "You pressed keys before this page was ready." });
  [isWorking, outbox.trouble] = [false, ""];
  store();
}

/** @param {Change} change */
async function save(change) {
  const answer = answers.get(change) ?? (await post(change));
  answers.set(change, answer);
  const page = await ask(here);
  await clickDone;
  remove(unsaved.changes, change);
  outbox.outcome = answer.problem ? "Not saved" : change.undoes ? "Undone" : "Saved";
  if (answer.problem) refuse({ problem: answer.problem, button: answer.button, change });
  outbox.notes = [...new Set([...outbox.notes, ...(answer.notes ?? [])])];
  passOn(change, answer);
  if (page.status === 200) redraw(page.text);
  else fillForms();
}

/**
 * @param {Change} change
 * @returns {Promise<Answer>}
 */
async function post(change) {
  const { status, text } = await ask("change", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(change.fields),
  });
  if (text.startsWith("{")) return JSON.parse(text);
  return { problem: `The desk could not take that (${status}).` };
}

/**
 * Tells the changes that wait, and the Undo button, which numbers this one was saved under.
 * @param {Change} change
 * @param {Answer} answer
 */
function passOn(change, { marks = [], entries = [] }) {
  const isNews = marks.length + entries.length > 0;
  const numbers = { marks: marks.join(" "), entries: entries.join(" ") };
  for (const later of [...unsaved.changes]) {
    const { fields } = later;
    fields.own_marks = [fields.own_marks ?? "", ...marks].join(" ");
    fields.own_entries = [fields.own_entries ?? "", ...entries].join(" ");
    if (later.undoes !== change.id) continue;
    if (isNews) Object.assign(fields, numbers);
    else remove(unsaved.changes, later);
  }
  const own = undoable.changes.find(({ id }) => id === change.id);
  if (own && isNews) own.numbers = numbers;
  else remove(undoable.changes, own);
  undoable.store();
}

async function makeMove() {
  const move = outbox.move;
  if (!move) return;
  const { status, text, address } = await ask(move.address);
  await clickDone;
  if (outbox.move !== move || unsaved.changes.length) return;
  if (status !== 200) {
    const said = new DOMParser().parseFromString(text, "text/html").getElementById("problem");
    return refuse({ problem: said?.textContent ?? `That page cannot be shown (${status}).` });
  }
  if (!move.isBack && address !== here) history.pushState(null, "", address);
  for (const draft of unsaved.drafts) draft.isFresh = false;
  outbox.move = null;
  showPage(address, text, move.isBack);
  resume();
}

/** @param {Omit<import("./unsaved.js").Refusal, "keys">} refusal */
function refuse(refusal) {
  unsaved.refusals.push({ ...refusal, keys: takeEarlyKeys() });
  stay();
}

/**
 * Throws where the answer may be another if it is asked again.
 * @param {string} address
 * @param {RequestInit} [request]
 */
async function ask(address, request) {
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const answer = await fetch(address, { ...request, signal }).catch(() => null);
  const text = await answer?.text().catch(() => undefined);
  if (answer?.status === 403) throw new Error(WRONG_LINK);
  if (answer && text !== undefined && answer.status < 502) {
    return { status: answer.status, text, address: relative(answer.url) };
  }
  throw new Error(text?.startsWith("{") ? JSON.parse(text).problem : "The desk cannot be reached.");
}
