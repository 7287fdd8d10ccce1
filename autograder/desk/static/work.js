// The student's work: choosing a line to comment on, turning a picture, and showing a PDF.

import { discard, draftIn } from "./drafts.js";
import { byId, whatIsShown } from "./page.js";
import { unsaved } from "./unsaved.js";

const NUMBERS_WIDTH = 56; // pixels at the left of a line, where a click chooses it
const lineForm = () => document.forms.namedItem("line-form");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (byId(`line-${name}`));

/** This marker's comment on the chosen line, even if it is still on its way. */
function ownComment() {
  const [file, line] = [field("file").value, field("number").value];
  const { student } = whatIsShown();
  const change = unsaved.changes.findLast(
    ({ fields }) => fields.student === student && fields.file === file && fields.line === line,
  );
  const saved = document.querySelector(`[data-own-line="${CSS.escape(`${file} ${line}`)}"]`);
  return change?.fields.text ?? saved?.textContent ?? "";
}

function showChosenLine() {
  const form = lineForm();
  document.querySelector(".chosen")?.classList.remove("chosen");
  if (!form) return;
  if (draftIn(form)) form.hidden = false;
  // What is being typed stays. A comment that is only being looked at goes with its line.
  const text = field("text");
  text.defaultValue = form.hidden ? "" : ownComment();
  if (!draftIn(form) && text.value !== text.defaultValue) text.value = text.defaultValue;
  const code = document.querySelector(`[data-file="${CSS.escape(field("file").value)}"]`);
  const line = form.hidden ? undefined : code?.children[Number(field("number").value) - 1];
  line?.closest("details")?.toggleAttribute("open", true);
  line?.classList.add("chosen");
  return line;
}

const goToChosenLine = () => showChosenLine()?.scrollIntoView({ block: "nearest" });

/** @param {string} name the field to start in */
function openLineForm(name) {
  lineForm()?.toggleAttribute("hidden", false);
  goToChosenLine();
  field(name).focus();
  field(name).select();
}

/** It stays open while it holds a draft. */
export function closeLineForm() {
  lineForm()?.toggleAttribute("hidden", true);
  showChosenLine();
}

addEventListener("filled", showChosenLine);
document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("[data-position]")) goToChosenLine();
});
addEventListener("keydown", (event) => {
  const number = field("number");
  if (event.target !== number) return;
  if (event.key === "Enter") field("text").focus();
  else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const next = Number(number.value) + (event.key === "ArrowDown" ? 1 : -1);
    number.value = String(Math.max(next || 1, 1));
    number.dispatchEvent(new Event("input", { bubbles: true }));
  } else return;
  event.preventDefault();
});

addEventListener("click", ({ target, clientX }) => {
  if (!(target instanceof Element)) return;
  const form = lineForm();
  if (target.closest("#open-line-form")) openLineForm("number");
  if (form && target.closest("#line-cancel")) {
    discard(draftIn(form));
    closeLineForm();
  }
  for (const picture of target.closest("[data-turn]") ? document.images : []) {
    const degrees = ((Number.parseFloat(picture.style.rotate) || 0) + 90) % 360;
    picture.style.rotate = `${degrees}deg`;
    picture.classList.toggle("sideways", degrees % 180 !== 0);
  }
  const line = target.closest(".code li");
  const code = line?.parentElement;
  if (!line || !code || !form) return;
  if (target.closest(".line-comment") || clientX - line.getBoundingClientRect().x < NUMBERS_WIDTH) {
    if (draftIn(form)) form.requestSubmit(); // it belongs to the line that is being left
    if (draftIn(form)) return;
    field("file").value = code.dataset.file ?? "";
    field("number").value = String([...code.children].indexOf(line) + 1);
    openLineForm("text");
  }
});

/** @type {Set<HTMLIFrameElement>} whose files are let go once the marker has moved on */
const pdfFrames = new Set();

// Through a blob, the file is a PDF whatever it holds, and cannot learn the marker's secret link.
async function showPdfs() {
  for (const frame of pdfFrames) {
    if (frame.isConnected) continue;
    URL.revokeObjectURL(frame.src.split("#")[0]);
    pdfFrames.delete(frame);
  }
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.src || !frame.dataset.pdf) continue;
    const bytes = await (await fetch(frame.dataset.pdf)).arrayBuffer();
    const address = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
    frame.src = `${address}#navpanes=0&view=FitH`;
    pdfFrames.add(frame);
  }
}
showPdfs();
addEventListener("drawn", showPdfs);
