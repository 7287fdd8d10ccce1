// The buttons under the editor, and where their results appear: the report, and the console.

import { checkerOf, course } from "./course.js";
import { all, announce, button, byId, make, selectTab } from "./dom.js";
import * as editor from "./editor.js";
import { linkCommands } from "./reading.js";
import * as scores from "./scores.js";
import * as stepper from "./stepper.js";
import * as work from "./work.js";

const KEPT_OUTPUT = 100_000; // characters. More would make the page slow.

/** @type {AbortController | null} */
let running = null;
/** Which action may write each panel's note. @type {Map<string, AbortController>} */
const owners = new Map();
/** The step whose report is shown. */
let open = "";
let shownHtml = "";

export function stop() {
  running?.abort();
}

/**
 * Do one thing at a time, with the Stop button on. Whatever goes wrong is said in its panel.
 * @param {"report" | "console" | "stepper"} panel
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<void>} action
 */
async function perform(panel, doing, action) {
  stop();
  const own = new AbortController();
  running = own;
  const [note, stopButton] = [byId(`${panel}-note`), byId("stop", HTMLButtonElement)];
  if (panel === "console") byId("console-pane").hidden = false;
  else selectTab(`${panel}-tab`);
  stepper.clear();
  editor.mark([]);
  note.textContent = doing;
  stopButton.disabled = false;
  note.classList.add("busy");
  delete note.dataset.waiting;
  owners.set(panel, own);
  let outcome = "";
  try {
    await action(own.signal);
  } catch (error) {
    outcome = own.signal.aborted ? "Stopped." : /** @type {Error} */ (error).message;
  }
  if (owners.get(panel) === own) {
    // A refusal may end by naming the command that checks the step.
    note.textContent = outcome.replace(/See: labs \w+$/, "Press Check to see why.");
    note.classList.remove("busy");
  }
  if (running !== own) return;
  byId(panel).scrollIntoView({ block: "nearest" }); // on a phone
  if (outcome) announce(outcome);
  if ([stopButton, byId("typing"), document.body].some((each) => each === document.activeElement)) {
    byId(panel).focus({ preventScroll: true });
  }
  stopButton.disabled = true;
  running = null;
}

/**
 * @param {string} id
 * @param {string} html from labs/reporting, which has escaped all that a student wrote
 */
function showHtml(id, html) {
  byId(id).innerHTML = html;
  // A report's own stepper is made for pages with no editor. Ours follows the first failure.
  for (const [place, trace] of all(".vl-trace", byId(id)).entries()) {
    const link = button("Step through it", () => byId("follow").click());
    link.className = "command";
    trace.parentElement?.replaceWith(...(place ? [] : [make("p", {}, link)]));
  }
  linkCommands(byId(id));
}

/** The open step's last report, faded if anything that it depends on has changed since. */
function showReport() {
  const { html = "", isStale = false } = scores.reportOf(open) ?? {};
  if (html !== shownHtml) showHtml("report-body", html);
  shownHtml = html;
  byId("report").classList.toggle("stale", isStale);
}

function markReportsLines() {
  const report = scores.reportOf(open);
  editor.mark(report && !report.isStale ? report.marks : []);
}

/** @param {string} step */
export function showStep(step) {
  stop();
  stepper.clear();
  open = step;
  showReport();
  markReportsLines();
  owners.clear();
  for (const note of all("#bench .note"))
    Object.assign(note, { className: "note", textContent: "" });
  byId("console-pane").hidden = true;
  for (const tab of ["report-tab", "stepper-tab"]) byId(tab).hidden = !(step in course.steps);
}

export function closeConsole() {
  if (owners.get("console") === running) stop();
  byId("console-pane").hidden = true;
  byId("run").focus();
}

/** @param {string} step */
export function check(step) {
  return perform("report", "Checking\u2026", async (signal) => {
    const report = await scores.check(step, signal);
    markReportsLines();
    byId("report").scrollTop = 0;
    announce(`${step}: ${report.status}, ${report.score ?? "no score"} of ${report.max_score}.`);
  });
}

/**
 * @param {string} step
 * @param {string} [which] such as `--seed 7`. Without it, what the report shows
 */
export function follow(step, which = "") {
  return perform("stepper", "Following your program\u2026", async (signal) => {
    stepper.show(await checkerOf(step).ask("trace", work.texts(), { step, which }, { signal }));
  });
}

/**
 * @param {string} step
 * @param {string} [which]
 */
export function replay(step, which) {
  return perform("console", "Replaying\u2026", async (signal) => {
    clearConsole();
    const { output, html, marks } = await checkerOf(step).ask(
      "replay",
      work.texts(),
      { step, which },
      { signal },
    );
    print(output ?? "");
    showEnding(html, marks);
  });
}

/** Each answer runs the program again from its start, on the same dice. @param {string} step */
export function run(step) {
  return perform("console", "Running\u2026", async (signal) => {
    clearConsole();
    const files = work.texts();
    const [entropy] = crypto.getRandomValues(new Uint32Array(1));
    const typed = /** @type {[string, number][]} */ ([]);
    const details = { step, entropy, began_ms: Date.now(), typed };
    for (;;) {
      const answer = await checkerOf(step).ask("run", files, details, { signal, onPrint: print });
      if (!answer.asks) return showEnding(answer.html, answer.marks);
      typed.push([await typedLine(signal), Date.now()]);
    }
  });
}

/**
 * @param {string} html
 * @param {editor.Mark[]} marks
 */
function showEnding(html, marks) {
  flush();
  showHtml("ending", html);
  if (!html) byId("ending").append(make("p", { className: "soft" }, "The program has ended."));
  editor.mark(marks);
  byId("console").scrollTop = byId("console").scrollHeight;
  announce(`${lastLines()} ${byId("ending").textContent}`);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
function typedLine(signal) {
  const input = byId("typing", HTMLInputElement);
  flush();
  byId("console-note").textContent = "Waiting for you to type, and press Enter.";
  announce(lastLines());
  input.value = "";
  input.hidden = false;
  input.focus();
  return new Promise((resolve, reject) => {
    signal.onabort = () => {
      input.hidden = true;
      reject(signal.reason);
    };
    byId("keyboard").onsubmit = (event) => {
      event.preventDefault();
      input.hidden = true;
      byId("console-note").textContent = "Running\u2026";
      byId("output").append(make("b", {}, `${input.value}\n`));
      resolve(input.value);
    };
  });
}

const lastLines = () => (byId("output").textContent ?? "").slice(-300);

let unshown = "";

/** Output is drawn once a frame, however fast it comes. @param {string} text */
function print(text) {
  if (!unshown) requestAnimationFrame(flush);
  unshown += text;
}

function flush() {
  if (!unshown) return;
  const output = byId("output");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes
  output.append(unshown.replace(/\x1b\[[\d;?]*[A-Za-z]/g, ""));
  unshown = "";
  const text = output.textContent ?? "";
  if (text.length > KEPT_OUTPUT) output.textContent = `\u2026${text.slice(-KEPT_OUTPUT / 2)}`;
  byId("console").scrollTop = byId("console").scrollHeight;
}

function clearConsole() {
  unshown = "";
  for (const id of ["output", "ending"]) byId(id).replaceChildren();
}

work.onChange(showReport);
