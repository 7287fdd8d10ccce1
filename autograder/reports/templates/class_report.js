const roster = document.querySelector("#roster tbody");
const headings = [...document.querySelectorAll("#roster th")];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

// A blank is no score at all, so it goes last whichever way the column is sorted.
function sortBy(heading, column) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const compare = heading.matches(".figure") ? (a, b) => a - b : byName;
  const rows = [...roster.rows].map((row) => [row.cells[column].textContent.trim(), row]);
  rows.sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b));
  roster.append(...rows.map(([, row]) => row));
  for (const each of headings) each.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
}
headings.forEach((heading, column) => (heading.onclick = () => sortBy(heading, column)));

document.querySelector("#roster input").oninput = ({ target }) => {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = plain(target.value.trim());
  for (const row of roster.rows) row.hidden = !plain(row.textContent).includes(wanted);
};

// Coming back from a student, return to the same place in the overview.
let place = 0;
document.querySelector("#class").onclick = () => (place = scrollY);
onhashchange = () => location.hash === "#class" && scrollTo(0, place);

onkeydown = ({ key, altKey, ctrlKey, metaKey, shiftKey }) => {
  if (altKey || ctrlKey || metaKey || shiftKey) return;
  document.querySelector(`.student:target [data-key="${CSS.escape(key)}"]`)?.click();
};
