import { finder } from "./search.js";

const roster = /** @type {HTMLTableSectionElement} */ (document.querySelector("#roster tbody"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#roster input"));
const count = /** @type {HTMLOutputElement} */ (document.querySelector("#roster output"));
const figures = /** @type {HTMLElement} */ (document.querySelector("#figures"));
const sectionChoices = /** @type {NodeListOf<HTMLSelectElement>} */ (
  document.querySelectorAll("#class select")
);
const headings = [...document.querySelectorAll("#roster th")];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

const students = [...roster.rows].map((row) => {
  /** @param {string} cells */
  const textOf = (cells) => [...row.querySelectorAll(cells)].map((it) => it.textContent).join(" ");
  return {
    row,
    link: /** @type {HTMLAnchorElement} */ (row.querySelector("a")),
    isFoundBy: finder(`${textOf(".who")} ${row.dataset.ids}`, textOf("td:not(.who, .figure)")),
    sections: /** @type {string[]} */ (JSON.parse(row.dataset.sections ?? "[]")),
  };
});
let sorted = students;

// Each section's figures wait in a template, and the whole class's are on the page.
const figuresOf = new Map([["", [...figures.children]]]);
for (const { dataset, content } of document.querySelectorAll("template")) {
  if (dataset.section) figuresOf.set(dataset.section, [...content.children]);
}

// The section, the search and the sort are kept in the address, so Back and a reload keep them.
let view = new URLSearchParams(location.search);

/** @param {Record<string, string>} changes */
function changeView(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) view.set(name, value);
    else view.delete(name);
  }
  showView();
  const address = new URL(location.href);
  address.search = view.toString();
  history.replaceState(null, "", address);
}

function showView() {
  const asked = view.get("section") ?? "";
  const section = figuresOf.has(asked) ? asked : "";
  const theirs = figuresOf.get(section) ?? [];
  if (!theirs[0].isConnected) figures.replaceChildren(...theirs);
  for (const choice of sectionChoices) choice.value = section;
  for (const part of document.querySelectorAll("[data-for-section]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-for-section") !== section);
  }
  for (const row of document.querySelectorAll("#sections tbody tr")) {
    row.classList.toggle("chosen", row.getAttribute("data-section") === section);
  }

  search.value = view.get("find") ?? "";
  const isInSection = (/** @type {string[]} */ sections) => !section || sections.includes(section);
  for (const { row, isFoundBy, sections } of students) {
    row.hidden = !(isInSection(sections) && isFoundBy(search.value));
  }
  const all = students.filter(({ sections }) => isInSection(sections));
  const shown = all.filter(({ row }) => !row.hidden);
  count.value = shown.length < all.length ? `${shown.length} of ${all.length} shown` : "";
  sortRoster(view.get("sort"), view.has("down"));
}

/**
 * A blank is no score at all, so it goes last whichever way the column is sorted.
 * @param {string | null} name
 * @param {boolean} isDown
 */
function sortRoster(name, isDown) {
  const column = headings.findIndex((heading) => heading.textContent === name);
  for (const each of headings) each.ariaSort = null;
  const before = sorted;
  sorted = students;
  if (column >= 0) {
    headings[column].ariaSort = isDown ? "descending" : "ascending";
    /** @type {(a: string, b: string) => number} */
    const compare = headings[column].matches(".figure") ? (a, b) => +a - +b : byName;
    sorted = students
      .map((student) => ({ student, text: student.row.cells[column].textContent.trim() }))
      .sort(({ text: a }, { text: b }) => (a && b ? (isDown ? -1 : 1) * compare(a, b) : +!a - +!b))
      .map(({ student }) => student);
  }
  if (sorted.some((student, place) => student !== before[place])) {
    roster.append(...sorted.map(({ row }) => row));
  }
}

for (const heading of headings) {
  heading.addEventListener("click", () =>
    changeView({ sort: heading.textContent, down: heading.ariaSort === "ascending" ? "1" : "" }),
  );
}
for (const choice of sectionChoices) {
  choice.addEventListener("change", () => {
    const { top } = choice.getBoundingClientRect();
    changeView({ section: choice.value });
    scrollBy(0, choice.getBoundingClientRect().top - top); // the figures above it changed height
  });
}
search.addEventListener("input", () => changeView({ find: search.value }));

// Where the overview was left, to come back to: the link that was followed, and the scroll.
/** @type {HTMLAnchorElement | undefined} */
let followed;
let scrolled = 0;
/** @type {(typeof students)[number] | undefined} */
let lastSeen;
document.querySelector("#class")?.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link) [followed, scrolled] = [link, scrollY];
});

/** Previous and Next go through the roster as it is now sorted and filtered. */
function showStudent(/** @type {Element} */ page) {
  const student = students.find(({ link }) => link.hash === `#${page.id}`);
  const order = sorted.filter(({ row }) => student?.row.hidden || !row.hidden);
  const place = student ? order.indexOf(student) : 0;
  for (const [key, step] of Object.entries({ ArrowLeft: -1, ArrowRight: 1 })) {
    const link = /** @type {HTMLAnchorElement} */ (page.querySelector(`[data-key="${key}"]`));
    link.hidden = !order[place + step];
    link.href = order[place + step]?.link.hash ?? "";
  }
  page.querySelector("h1")?.focus({ preventScroll: true });
  lastSeen = student;
}

function showClass() {
  if (!lastSeen) return;
  const isInRoster = !followed?.isConnected || roster.contains(followed);
  const link = isInRoster && !lastSeen.row.hidden ? lastSeen.link : followed;
  lastSeen = undefined;
  scrollTo(0, scrolled);
  (link ?? search).focus();
}

function showAddress() {
  view = new URLSearchParams(location.search);
  showView();
  const page = document.querySelector(".student:target");
  if (page) showStudent(page);
  else showClass();
}
addEventListener("hashchange", showAddress);
addEventListener("pageshow", showAddress);

addEventListener("keydown", (event) => {
  const { key, altKey, ctrlKey, metaKey, shiftKey, target } = event;
  const usesArrows = target instanceof HTMLInputElement && key !== "Escape";
  if (altKey || ctrlKey || metaKey || shiftKey || usesArrows) return;
  const link = document.querySelector(`.student:target [data-key="${CSS.escape(key)}"]`);
  if (link instanceof HTMLElement && !link.hidden) link.click();
});
