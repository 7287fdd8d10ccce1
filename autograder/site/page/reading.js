// The handout, the lessons, the quiz and the hints of the step that is open.

import { course, hasEditor } from "./course.js";
import { all, button, byId, selectTab } from "./dom.js";
import * as saved from "./saved.js";
import { reportOf } from "./scores.js";
import * as work from "./work.js";

/**
 * Pages and reports name commands of `labs`. Here each becomes a button that does the same.
 * @typedef {(step: string, which?: string) => void} Action
 * @type {Record<string, [label: string, action: Action]>}
 */
export const commands = {};

/** The step whose pages are shown. */
let open = "";

/** @param {HTMLElement} root */
export function linkCommands(root) {
  for (const code of hasEditor ? all(":not(pre) > code", root) : []) {
    const [program, ...words] = (code.textContent ?? "").split(" ");
    if (program !== "labs" || !words.length) continue;
    const [verb, step = open] = words[0] in course.steps ? ["check", words[0]] : words;
    const [which, option, number] = words.join(" ").match(/--(seed|case) (\d+)/) ?? [];
    const isHere = verb === "submit" || document.getElementById(`pages-${step}`);
    const isWhole = verb !== "run" || which;
    if (Object.hasOwn(commands, verb) && isHere && isWhole) {
      const [label, action] = commands[verb];
      const shown = `${option === "case" ? "Case" : "Game"} ${number}`;
      const link = button(label.replace("STEP", step).replace("WHICH", shown), () =>
        action(step, which),
      );
      link.className = "command";
      code.replaceWith(link);
    } else if (!Object.hasOwn(commands, verb)) {
      code.after(" (with labs installed)");
    }
  }
}

/**
 * @param {string} step
 * @param {string} part
 */
function pagesOf(step, part) {
  const { content } = byId(`pages-${step}`, HTMLTemplateElement);
  return all(`.${part}`, content).map((page) => document.importNode(page, true));
}

/**
 * @param {string} id
 * @param {HTMLElement[]} pages
 */
function fill(id, pages) {
  byId(id).replaceChildren(...pages);
  linkCommands(byId(id));
  byId(id).scrollTop = 0;
}

/** @param {string} step */
export function showStep(step) {
  open = step;
  for (const part of ["handout", "lessons", "quiz"]) fill(part, pagesOf(step, part));
  for (const part of ["lessons", "quiz", "hint"])
    byId(`${part}-tab`).hidden = !pagesOf(step, part).length;
  showHints(step);
  selectTab("handout-tab");
  byId("next-hint").onclick = () => nextHint(step);
}

/** @param {string} step */
const hintsSeen = (step) => Number(saved.read(`hints:${step}`));

/** @param {string} step */
export function nextHint(step) {
  const next = Math.max(hintsSeen(step) + 1, reportOf(step)?.hint ?? 1);
  saved.write(`hints:${step}`, `${Math.min(next, pagesOf(step, "hint").length)}`);
  showHints(step);
  selectTab("hint-tab");
  all(".hint", byId("hints")).at(-1)?.focus();
}

/** @param {string} step */
function showHints(step) {
  const hints = pagesOf(step, "hint");
  const isEarly = Date.now() < (course.prelabDue ?? 0);
  for (const hint of hints.filter((each) => each.querySelector(".early"))) {
    hint.querySelector(isEarly ? ".late" : ".early")?.remove();
  }
  const seen = hintsSeen(step);
  byId("hints").dataset.seen = String(seen);
  fill("hints", hints.slice(0, seen));
  byId("next-hint").hidden = seen >= hints.length;
  byId("next-hint").textContent = `Show hint ${seen + 1} of ${hints.length}`;
}

// Another tab, or a loaded copy, may have seen more.
work.onChange(() => {
  if (open && byId("hints").dataset.seen !== String(hintsSeen(open))) showHints(open);
});

byId("quiz").onsubmit = (event) => {
  event.preventDefault();
  const question = /** @type {HTMLFormElement} */ (event.target);
  const choice = Number(new FormData(question).get("choice"));
  for (const [place, reply] of all(".reply", question).entries()) reply.hidden = place !== choice;
  question.classList.add("answered");
};
