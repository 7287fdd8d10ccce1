// What keys, forms and links do at the desk. The templates say which through data attributes.

import { dismissNotes, holdKey, setText } from "./alerts.js";
import { asDraft, describe, draftIn, fillForms, noteTyping, typedIn } from "./drafts.js";
import { go, isBusy, isUnsettled, outbox, resume, send, stay, undo } from "./outbox.js";
import {
  byId,
  clickDone,
  fieldsOf,
  focusThePage,
  here,
  isDrawing,
  redraw,
  relative,
  unfinishedIn,
  whatIsShown,
} from "./page.js";
import { finder } from "./search.js";
import { hasUnsaved, remove, store, unsaved } from "./unsaved.js";
import { closeLineForm } from "./work.js";

const NEWS_MILLISECONDS = 4000;
const REFRESH_MILLISECONDS = 3000;
const FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select";

// Forms

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function submit(form, button) {
  const fields = { ...whatIsShown(), ...fieldsOf(form, button) };
  const isTyped = typedIn(form).length > 0 && !button?.hasAttribute("formnovalidate");
  const draft = isTyped ? asDraft(form) : undefined;
  if (draft?.version) fields.version = draft.version;
  if (button?.hasAttribute("aria-pressed")) {
    // An earlier press, still on its way, may have turned it.
    const { student, item, label } = fields;
    const earlier = unsaved.changes.findLast(
      ({ fields: it }) =>
        it.action === "give" &&
        `${[it.student, it.item, it.label]}` === `${[student, item, label]}`,
    );
    fields.on = (earlier ? earlier.fields.on : button.ariaPressed === "true") ? "" : "1";
  }
  remove(unsaved.drafts, draftIn(form));
  send({ page: here, what: describe(form, button), fields, draft });
  // Hand the keys back to the page at once, as the next one may come before the answer does.
  if (draft && form.matches(".marking :focus-within")) focusThePage();
  if (form.id === "line-form") closeLineForm();
  fillForms();
  if (form.hasAttribute("data-reload")) {
    dismissNotes(); // they may name students
    go(here);
  }
}

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  if (form.hasAttribute("method")) go(`./?${new URLSearchParams(fieldsOf(form))}`);
  else submit(form, event.submitter);
});

addEventListener("input", ({ target }) => {
  const { id, form, value } = /** @type {HTMLInputElement} */ (target);
  if (id === "search") return showFound(value);
  stay();
  if (form) noteTyping(form);
});

addEventListener("focusin", ({ target }) => {
  if (!isDrawing && target instanceof Element && target.matches(FIELDS)) stay();
});

// A draft that was put back is saved only on purpose: it may have been refused before.
addEventListener("focusout", ({ target, relatedTarget }) => {
  const { form } = /** @type {HTMLInputElement} */ (target);
  if (isDrawing || unsaved.refusals.length || !document.hasFocus()) return;
  if (!form?.hasAttribute("data-save-on-leaving")) return;
  if (relatedTarget instanceof Node && form.contains(relatedTarget)) return;
  if (draftIn(form)?.isFresh && form.checkValidity()) submit(form, null);
});

// Safari gives a button no focus, so pressing on one would count as leaving its form.
addEventListener("mousedown", (event) => {
  const { target } = event;
  if (target instanceof Element && target.closest("[data-save-on-leaving] button")) {
    event.preventDefault();
  }
});

/** @param {string} search */
function showFound(search) {
  for (const row of document.querySelectorAll("#queue tbody tr")) {
    row.toggleAttribute("hidden", !finder(row.children[0].textContent)(search));
  }
}

// Going to other pages

addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest("#undo")) return undo();
  const link = event.target.closest("a");
  if (!link || link.matches("[download], [target]")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(relative(link.href));
});

addEventListener("popstate", () => go(relative(location.href), true));
// Back from another site must not show marks as they were.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("beforeunload", (event) => {
  if (hasUnsaved() || unfinishedIn(document).length) event.preventDefault();
});

// Keys

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.isComposing || !(target instanceof HTMLElement)) return;
  const isShortcut = event.ctrlKey || event.metaKey;
  if (unsaved.refusals.length) {
    if (!isShortcut) holdKey(event);
  } else if (target.matches(FIELDS)) {
    const { form } = /** @type {HTMLInputElement} */ (target);
    if (key === "Escape") {
      event.preventDefault(); // or a search field would be emptied
      focusThePage();
      if (form?.id === "line-form") closeLineForm();
    } else if (key === "Enter" && target.matches("textarea") && !event.shiftKey) {
      event.preventDefault();
      form?.requestSubmit();
    }
  } else if (key === "Escape") dismissNotes();
  else if (!isShortcut && !event.repeat) pressControl(event);
});

/** @param {KeyboardEvent} event */
function pressControl(event) {
  // By position too, as some keyboards need Shift for their digits.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const control = [event.key, event.key.toLowerCase(), digit ?? event.key]
    .map((each) => document.querySelector(`[data-key="${CSS.escape(each)}"]`))
    .find(Boolean);
  if (isEarly(control, !!digit)) {
    event.preventDefault();
    if (event.key.length === 1) outbox.earlyKeys += event.key;
  } else if (control instanceof HTMLElement) {
    event.preventDefault();
    if (control.matches("input, textarea, summary")) control.focus();
    if (control instanceof HTMLInputElement) control.select();
    else control.click();
    control.closest("details")?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Whether a key is meant for what is not shown yet: the next student, or an entry just added.
 * @param {Element | null | undefined} control
 * @param {boolean} isDigit
 */
function isEarly(control, isDigit) {
  // While the desk is down, the page says that typing is for the student in sight.
  if (outbox.trouble && control?.matches(`${FIELDS}, summary, #open-line-form`)) return false;
  if (outbox.earlyKeys) return true;
  if (!control) return isDigit && isBusy();
  return isUnsettled() && !control.matches("a, #undo");
}

// News

/** Asking for news also tells the other markers that this student is taken. */
async function askForNews() {
  if (isBusy() || !byId("news")) return;
  const shown = `${new URLSearchParams(whatIsShown())}`;
  const answer = await fetch(`news?${shown}`).catch(() => null);
  const news = answer?.ok ? await answer.json() : answer ? "" : "The desk cannot be reached.";
  if (isBusy() || shown !== `${new URLSearchParams(whatIsShown())}`) return;
  showNews(news);
}

/** A page marked data-refresh, such as the board, follows what others do. */
async function refresh() {
  if (isBusy() || document.hidden || !document.querySelector("[data-refresh]")) return;
  const address = here;
  const answer = await fetch(address).catch(() => null);
  const html = answer?.ok && (await answer.text().catch(() => ""));
  await clickDone;
  if (isBusy() || here !== address) return;
  byId("stale").hidden = !!html;
  if (html) redraw(html);
}

/** @param {string} news */
function showNews(news) {
  setText("news", news);
  byId("news").hidden = !news;
}

addEventListener("drawn", () => byId("news") && showNews(byId("shown").dataset.news ?? ""));
setInterval(askForNews, NEWS_MILLISECONDS);
setInterval(refresh, REFRESH_MILLISECONDS);
addEventListener("focus", resume);
history.scrollRestoration = "manual";
for (const form of document.forms) noteTyping(form); // the marker may be quicker than this script
store();
resume();
