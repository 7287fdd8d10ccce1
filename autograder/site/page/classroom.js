// What a page from the class server has besides: its alerts, asking for help, and feedback.

import { onSubmit, reporting } from "./dialogs.js";
import { all, announce, button, byId, make } from "./dom.js";
import * as server from "./server.js";
import * as sync from "./sync.js";
import * as versions from "./versions.js";
import * as work from "./work.js";

const PATIENCE_MS = 4000; // for their work, before they may type without it

/**
 * Only when the words change, so that a screen reader says them once and a button keeps its focus.
 * @param {string} id
 * @param {string} text
 * @param {Node[]} buttons
 */
function alert(id, text, ...buttons) {
  const line = byId(id);
  if (line.dataset.text !== text) line.replaceChildren(`${text} `, ...buttons);
  Object.assign(line, { hidden: !text }).dataset.text = text;
}

function show() {
  const { trouble, clashes, place, isReleased, hasAnswer } = sync.state;
  const waiting = `${trouble} Your work waits in this browser, and goes when it can.`;
  alert("unsent", trouble ? waiting : sync.refusals().join(" "));
  const [key] = clashes;
  const clash = key
    ? `${work.nameOf(key)} was changed on two computers. Both versions are kept.`
    : "";
  const see = () => button("See the other", () => versions.open(key));
  alert("clash", clash, see());
  alert("hand-in-clash", clash, see());
  byId("open-help").textContent = place ? `Help: ${place} in line` : "Ask for help";
  byId("help-place").textContent = place
    ? `You are number ${place} in line. Keep working while you wait.`
    : "A member of staff will come to you. They can see your program and its report.";
  byId("join-line").textContent = place ? "Change the note" : "Join the line";
  byId("leave-line").hidden = !place;
  byId("feedback-link").hidden = !isReleased && !hasAnswer;
  byId("feedback-link").replaceChildren("Feedback", hasAnswer ? make("b", {}, ": answered") : "");
}

/** @param {boolean} on */
function askForHelp(on) {
  reporting("help-note", async () => {
    const note = byId("help-text", HTMLInputElement).value;
    const { place } = await server.ask("help", { on, note, step: location.hash.slice(1) });
    sync.state.place = place;
    show();
    byId("help", HTMLDialogElement).close();
    announce(place ? `You are number ${place} in line.` : "You have left the line.");
    return [];
  });
}

export async function start() {
  for (const each of all(".student-name")) each.textContent = server.student;
  versions.wire();
  byId("open-help").onclick = () => byId("help", HTMLDialogElement).showModal();
  onSubmit(byId("help-form"), () => askForHelp(true));
  byId("leave-line").onclick = () => askForHelp(false);
  sync.onNews(show);
  // Typing into a starter, while their real work is on its way, would make two versions.
  byId("work").inert = true;
  await Promise.race([sync.start(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  byId("work").inert = false;
}
