// The page as the gradebook has it. Another page is fetched and put in its place, so that no key
// falls between two pages, and a stopped desk never leaves the marker at the browser's error page.

const LONGEST_CLICK_MILLISECONDS = 2000;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Without the marker's link, which is a secret.
 * @param {string} address
 */
export function relative(address) {
  const { pathname, search } = new URL(address, location.href);
  return `./${pathname.split("/").at(-1)}${search}`;
}

/** The address of what is shown. After Back, the browser's own runs ahead of it. */
export let here = relative(location.href);
export let isDrawing = false;
/** Each live part of the page, as the server last sent it. */
let sent = liveParts(document);
/** @type {Map<string, number>} how far down each page was left */
const scrolled = new Map();

// Pressing on a button can save the field that it leaves. The button must outlast the click.
export let clickDone = Promise.resolve();
addEventListener("mousedown", () => {
  clickDone = new Promise((done) => {
    addEventListener("mouseup", () => setTimeout(done), { once: true });
    setTimeout(done, LONGEST_CLICK_MILLISECONDS);
  });
});

/**
 * Whether it shows the same forms as this page, through whichever queue.
 * @param {string} address
 */
export function isHere(address) {
  const [there, ours] = [address, here].map((each) => {
    const { pathname, searchParams: query } = new URL(each, location.href);
    return query.has("student") ? `${query.get("student")} ${query.get("item")}` : pathname;
  });
  return there === ours;
}

/** @returns {import("./unsaved.js").Fields} */
export function whatIsShown() {
  const form = document.forms.namedItem("shown");
  return form ? fieldsOf(form) : {};
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export function fieldsOf(form, button) {
  const data = new FormData(form, button);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join(" ")]));
}

export function focusThePage() {
  document.querySelector("h1")?.focus({ preventScroll: true });
}

/**
 * @param {string} address
 * @param {string} html
 * @param {boolean} isBack
 */
export function showPage(address, html, isBack) {
  scrolled.set(here, scrollY);
  const fresh = new DOMParser().parseFromString(html, "text/html");
  [here, sent, document.title] = [address, liveParts(fresh), fresh.title];
  isDrawing = true;
  for (const part of ["header", "#behind", "main"]) {
    document.querySelector(part)?.replaceWith(fresh.querySelector(part) ?? "");
  }
  scrollTo(0, (isBack && scrolled.get(address)) || 0);
  focusThePage();
  dispatchEvent(new Event("drawn"));
  isDrawing = false;
}

/**
 * Replaces the parts that have changed. What is open or in focus stays so.
 * @param {string} html
 */
export function redraw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [before, focused] = [sent, document.activeElement];
  sent = liveParts(fresh);
  isDrawing = true;
  for (const [id, part] of sent) {
    const old = document.getElementById(id);
    if (!old || before.get(id) === part) continue;
    old.replaceWith(fresh.getElementById(id) ?? "");
    for (const { id, open } of old.querySelectorAll("details")) {
      document.getElementById(id)?.toggleAttribute("open", open);
    }
    for (const field of unfinishedIn(old)) document.getElementById(field.id)?.replaceWith(field);
  }
  dispatchEvent(new Event("drawn"));
  if (focused && focused !== document.activeElement) refocus(focused);
  isDrawing = false;
}

/**
 * Dates that are half typed. A script cannot read them, so they can be kept only where they are.
 * @param {ParentNode} part
 */
export function unfinishedIn(part) {
  return [...part.querySelectorAll("input")].filter((field) => field.validity.badInput);
}

/** @param {Element} old */
function refocus(old) {
  const heir = /** @type {HTMLInputElement | null} */ (document.getElementById(old.id));
  if (!heir) return focusThePage();
  heir.focus({ preventScroll: true });
  const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (old);
  if (typeof selectionStart === "number") heir.setSelectionRange(selectionStart, selectionEnd);
}

/** @param {Document} page */
function liveParts(page) {
  return new Map([...page.querySelectorAll("[data-live]")].map((it) => [it.id, it.outerHTML]));
}
