// Showing all that is not saved: a refusal in a dialog, and the rest above the page.

import { discard, draftIn, formOf, textOf, typedIn } from "./drafts.js";
import { acknowledge, go, outbox } from "./outbox.js";
import { byId, focusThePage, isHere } from "./page.js";
import { isStored, store, undoable, unsaved } from "./unsaved.js";

/** @typedef {import("./unsaved.js").Draft} Draft */
/** @typedef {{ text: string, buttons?: Record<string, () => void> }} Line */

const dialog = /** @type {HTMLDialogElement} */ (byId("refusal"));
/** @type {import("./unsaved.js").Refusal | undefined} */
let shown;

export function dismissNotes() {
  outbox.notes = [];
  store();
}

function showAll() {
  byId("undo").toggleAttribute("disabled", !undoable.changes.length);
  setText("status", statusText());
  showLines("waiting", waitingLines());
  const outOfSight = unsaved.drafts.filter((draft) => !(draft.isFresh && formOf(draft)));
  showLines("drafts", outOfSight.map(draftLine));
  const notes = outbox.notes.join("\n");
  showLines("remarks", notes ? [{ text: notes, buttons: { OK: dismissNotes } }] : []);
  showRefusal();
}

function statusText() {
  if (unsaved.changes.length) return outbox.trouble ? "Not saved yet" : "Saving…";
  if (unsaved.refusals.length) return "Not saved";
  return unsaved.drafts.some(({ page }) => isHere(page)) ? "Draft" : outbox.outcome;
}

/** @returns {Line[]} */
function waitingLines() {
  if (!outbox.trouble) return [];
  const said = [outbox.trouble, "This page will keep trying."];
  if (outbox.move) said.push("Until then you are still here, and what you type is for this page.");
  if (unsaved.changes.length) {
    said.push(isStored ? "Kept in this browser, not saved yet:" : "Keep it open. Not saved yet:");
  }
  return [
    { text: said.join(" ") },
    ...unsaved.changes.map(({ what, draft }) => ({ text: draft ? typing(draft) : what })),
  ];
}

/** @param {Draft} draft */
const typing = ({ what, text }) => `${what}: ${text ? `“${text}”` : "cleared"}`;

/**
 * @param {Draft} draft
 * @returns {Line}
 */
function draftLine(draft) {
  const form = formOf(draft);
  const isInForm = form && draftIn(form) === draft;
  const old = isInForm && textOf(typedIn(form).map((field) => field.defaultValue));
  /** @type {Line["buttons"]} */
  const buttons = {};
  if (isInForm)
    buttons.Save = () => formOf(draft)?.requestSubmit(formOf(draft)?.querySelector("button"));
  if (!isHere(draft.page)) buttons["Go to it"] = () => go(draft.page);
  buttons.Discard = () => discard(draft);
  return { text: `Not saved. ${typing(draft)}${old ? `, in place of “${old}”` : ""}`, buttons };
}

/**
 * @param {string} id
 * @param {Line[]} lines
 */
function showLines(id, lines) {
  const box = byId(id);
  box.hidden = !lines.length;
  while (box.children.length > lines.length) box.lastElementChild?.remove();
  for (const [at, { text, buttons = {} }] of lines.entries()) {
    const row = box.children[at] ?? box.appendChild(element("div", "", "line"));
    const parts = [
      element("p", text, "grow"),
      ...Object.keys(buttons).map((it) => element("button", it)),
    ];
    // A line that is the same is left alone, as it may have the focus, or be half clicked.
    if (row.textContent !== parts.map((it) => it.textContent).join(""))
      row.replaceChildren(...parts);
    for (const button of row.querySelectorAll("button"))
      button.onclick = buttons[button.textContent];
  }
}

function showRefusal() {
  const [refusal, ...more] = unsaved.refusals;
  const isNew = refusal !== shown;
  shown = refusal;
  if (!refusal) {
    if (dialog.open) dialog.close();
    if (isNew && !document.activeElement?.matches(".draft *")) focusThePage();
    return;
  }
  const { problem, button = "", change, keys } = refusal;
  const typed = change?.draft?.text;
  setText("refused", button ? "Are you sure?" : change ? `Not saved: ${change.what}` : "Not done");
  const said = [problem, typed && `You wrote: ${typed}`, keys && `These keys did nothing: ${keys}`];
  if (more.length) said.push(`${more.length} more to come.`);
  setText("problem", said.filter(Boolean).join("\n"));
  setText("closing-words", button ? "Cancel" : typed ? "Keep my text" : "OK");
  setText("confirm", button);
  byId("confirm").hidden = !button;
  byId("discard").hidden = !typed;
  byId("visit").hidden = !change || isHere(change.page);
  if (!dialog.open) dialog.showModal();
  // Not on a button, which the next Enter or space would press before anything was read.
  if (isNew) dialog.focus();
}

/**
 * While a refusal is shown, every key comes here.
 * @param {KeyboardEvent} event
 */
export function holdKey(event) {
  const { key, target } = event;
  if (key === "Escape") {
    event.preventDefault();
    if (!event.repeat) acknowledge("keep");
  } else if (key.length === 1 && !(key === " " && target instanceof HTMLButtonElement)) {
    event.preventDefault();
    unsaved.refusals[0].keys += key;
    store();
  }
}

for (const choice of /** @type {const} */ (["keep", "discard", "confirm"])) {
  byId(choice).addEventListener("click", () => acknowledge(choice));
}
byId("visit").addEventListener("click", () => {
  const page = shown?.change?.page;
  acknowledge("keep");
  if (page) go(page);
});
// A phone's Back button closes a dialog too.
dialog.addEventListener("close", () => shown && !dialog.open && acknowledge("keep"));

/**
 * @param {string} tag
 * @param {string} textContent
 */
function element(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/**
 * Only if it differs, or a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

addEventListener("stored", showAll);
