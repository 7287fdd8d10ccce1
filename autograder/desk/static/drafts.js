// Keeping what is typed in a form as a draft, and putting it back whenever the form is drawn.
// A field marked data-position, such as a line's number, only says where the rest belongs.

import { here, isHere } from "./page.js";
import { remove, store, unsaved } from "./unsaved.js";

/** @typedef {import("./unsaved.js").Draft} Draft */

/** @param {HTMLFormElement} form */
function fieldsIn(form) {
  const fields = form.querySelectorAll(":is(input, textarea, select)[id]");
  return form.hasAttribute("method") ? [] : /** @type {HTMLInputElement[]} */ ([...fields]);
}

/** @param {HTMLFormElement} form */
export const typedIn = (form) =>
  fieldsIn(form).filter((it) => !it.matches("select, [data-position], :checked, [type=radio]"));

/**
 * @param {Draft | undefined} draft
 * @param {HTMLFormElement} form
 */
const belongsIn = (draft, form) =>
  !!draft && isHere(draft.page) && typedIn(form).some(({ id }) => id in draft.values);

/** @param {HTMLFormElement} form */
export const draftIn = (form) => unsaved.drafts.findLast((draft) => belongsIn(draft, form));

/** @param {Draft} draft */
export const formOf = (draft) => [...document.forms].find((form) => belongsIn(draft, form));

/** @param {HTMLFormElement} form */
const versionOf = (form) => form.querySelector("[name=version]")?.getAttribute("value") ?? "";

/**
 * What the field will hold once the changes on their way are saved.
 * @param {HTMLInputElement} field
 * @param {HTMLFormElement} form
 */
function submittedValue(field, form) {
  const change = unsaved.changes.findLast(({ draft }) => belongsIn(draft, form));
  const isCleared = form.hasAttribute("data-clear");
  return (isCleared ? null : change?.draft?.values[field.id]) ?? field.defaultValue;
}

/**
 * Such as "step4, comment".
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export function describe(form, button) {
  const what = button?.dataset.what ?? form.dataset.what ?? button?.textContent.trim();
  return [document.getElementById("shown")?.dataset.what, what].filter(Boolean).join(", ");
}

/**
 * @param {HTMLFormElement} form
 * @returns {Draft}
 */
export function asDraft(form) {
  return {
    page: here,
    what: describe(form),
    text: textOf(typedIn(form).map(({ value }) => value)),
    values: Object.fromEntries(fieldsIn(form).map(({ id, value }) => [id, value])),
    version: draftIn(form)?.version ?? versionOf(form),
  };
}

/** @param {string[]} values */
export const textOf = (values) => values.filter(Boolean).join(" · ");

/** @param {HTMLFormElement} form */
export function noteTyping(form) {
  const draft = { ...asDraft(form), isFresh: true };
  const isChanged = typedIn(form).some((field) => field.value !== submittedValue(field, form));
  remove(unsaved.drafts, draftIn(form));
  if (isChanged) unsaved.drafts.push(draft);
  form.classList.toggle("draft", isChanged);
  store();
}

/**
 * After a refusal, which has shown the marker what it would now replace.
 * @param {Draft} draft
 */
export function keep(draft) {
  const form = formOf(draft);
  unsaved.drafts.unshift({ ...draft, version: form ? versionOf(form) : draft.version });
}

/** @param {Draft | undefined} draft */
export function discard(draft) {
  remove(unsaved.drafts, draft);
  fillForms();
  store();
}

export function fillForms() {
  for (const form of document.forms) {
    const draft = draftIn(form);
    for (const field of draft ? fieldsIn(form) : typedIn(form)) {
      const value = draft?.values[field.id] ?? submittedValue(field, form);
      if (field.value !== value && !field.validity.badInput) field.value = value;
    }
    form.classList.toggle("draft", !!draft);
    if (draft && !draft.isFresh) form.closest("details")?.toggleAttribute("open", true);
  }
  dispatchEvent(new Event("filled"));
}

addEventListener("drawn", fillForms);
