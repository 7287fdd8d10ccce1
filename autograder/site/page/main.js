// Puts the page together, and shows the step that the address names.

import * as attachments from "./attachments.js";
import * as bench from "./bench.js";
import * as classroom from "./classroom.js";
import { course, hasEditor, PRELAB, python } from "./course.js";
import { all, announce, byId, selectTab, wireTabs } from "./dom.js";
import * as editor from "./editor.js";
import * as files from "./files.js";
import { openHandIn } from "./hand-in.js";
import * as keeping from "./keeping.js";
import * as reading from "./reading.js";
import * as receipts from "./receipts.js";
import * as saved from "./saved.js";
import * as scores from "./scores.js";
import { isServed } from "./server.js";
import * as updates from "./updates.js";
import * as work from "./work.js";

const TITLE = document.title;
/** The step that is open, or "" for the overview. @type {string | null} */
let step = null;
/** How far down the student had read, when they went to write. */
let readTo = 0;

function showAddress() {
  const link = all("#steps [href^='#']").find(
    (each) => "hash" in each && each.hash === location.hash,
  );
  const wanted = link?.dataset.step ?? "";
  if (wanted === step) return;
  const isFirst = step === null;
  step = wanted;
  const isWritten = step in course.steps || (step === PRELAB && hasEditor);
  document.body.dataset.view = !step ? "overview" : isWritten ? "editor" : "reading";
  document.body.classList.toggle("prelab", step === PRELAB);
  document.title = step ? `${step} \u00b7 ${TITLE}` : TITLE;
  for (const each of all("#steps a")) each.ariaCurrent = each === link ? "page" : "false";
  byId("steps").scrollLeft = (link?.offsetLeft ?? 0) - innerWidth / 3;
  if (step) reading.showStep(step);
  if (isWritten) editor.showStep(step);
  bench.showStep(step);
  showSide("reading");
  if (!isFirst) byId(step ? "handout" : "overview").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A narrow screen has room for one of the two. @param {"reading" | "work"} side */
function showSide(side) {
  const isOther = side !== document.body.dataset.side;
  if (isOther && side === "work") readTo = scrollY;
  document.body.dataset.side = side;
  if (isOther || side === "work") scrollTo(0, side === "work" ? 0 : readTo);
  for (const each of all("#sides button")) {
    each.setAttribute("aria-pressed", String(each.dataset.side === side));
  }
}

/**
 * @param {"reading" | "work"} side
 * @param {reading.Action} action
 * @returns {reading.Action}
 */
const inStep = (side, action) => (name, which) => {
  location.hash = name;
  showAddress();
  showSide(side);
  action(name, which);
};

Object.assign(reading.commands, {
  check: ["Check STEP", inStep("work", bench.check)],
  run: ["WHICH", inStep("work", bench.replay)],
  trace: ["Step through", inStep("work", bench.follow)],
  hint: ["Get a hint", inStep("reading", reading.nextHint)],
  quiz: ["Take the quiz", inStep("reading", () => selectTab("quiz-tab"))],
  show: ["STEP\u2019s handout", inStep("reading", () => selectTab("handout-tab"))],
  submit: ["Hand in", openHandIn],
});

/** @param {(step: string) => void} action */
const onOpenStep = (action) => () => step && step in course.steps && action(step);

function wire() {
  wireTabs();
  byId("run").onclick = onOpenStep(bench.run);
  byId("check").onclick = onOpenStep(bench.check);
  byId("follow").onclick = onOpenStep(bench.follow);
  byId("stop").onclick = bench.stop;
  byId("close-console").onclick = bench.closeConsole;
  byId("skip").onclick = () => {
    showSide("work");
    editor.focus();
  };
  byId("check-all").onclick = async () => {
    byId("overview-note").textContent = "Checking\u2026";
    const outcome = scores.checkAll().then(() => "Every score is up to date.");
    byId("overview-note").textContent = await outcome.catch((error) => error.message);
  };
  for (const each of all("#sides button")) {
    each.onclick = () => showSide(each.dataset.side === "work" ? "work" : "reading");
  }
  addEventListener("hashchange", showAddress);
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    if (event.key === "Enter") byId(event.shiftKey ? "check" : "run").click();
    else if (event.key === "s") announce(byId("saving").textContent ?? "");
    else return;
    event.preventDefault();
  });
}

wire();
work.onChange(scores.show);
saved.watch(() => {
  work.changed();
  attachments.refresh();
});
scores.show();
showAddress();
keeping.watch(files.loadCopy);
updates.watch();
if (isServed) classroom.start().then(receipts.watch);
python.onState = (state) => {
  document.body.dataset.python = state;
};
// The copy is made once Python has come, so that nothing is downloaded twice.
(course.python ? python.ready() : Promise.resolve())
  .catch(() => {})
  .then(updates.workOffline)
  .catch(() => {}); // not every browser or host allows it, and all else still works
