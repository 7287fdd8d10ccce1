// The Hand in dialog: the pre-lab's files, the student's id, and the zip for the instructor.

import * as attachments from "./attachments.js";
import { python } from "./course.js";
import { onChosen, onSubmit, reporting, row, say } from "./dialogs.js";
import { all, button, byId, download, make, once } from "./dom.js";
import * as saved from "./saved.js";
import * as scores from "./scores.js";
import * as updates from "./updates.js";
import * as work from "./work.js";

const NOTE = "hand-in-note";
const idField = byId("student-id", HTMLInputElement);

export async function openHandIn() {
  saved.keepField(idField, "id");
  byId("receipt").hidden = true;
  say(NOTE, []);
  byId("hand-in", HTMLDialogElement).showModal();
  await attachments.refresh();
  listPrelab();
}

function listPrelab() {
  const rows = attachments.names().map((name) => {
    const remove = () => changePrelab(() => attachments.remove(name).then(() => []));
    return row(
      name,
      button("Remove", () => reporting(NOTE, remove), `Remove ${name}`),
    );
  });
  const typed = work.isBegun(work.PRELAB_FILE) ? [row(work.PRELAB_FILE, "as you typed it")] : [];
  byId("attached").replaceChildren(...typed, ...rows);
}

/**
 * The last zip does not hold the change, so its receipt goes.
 * @param {() => Promise<string[]>} change
 */
function changePrelab(change) {
  byId("receipt").hidden = true;
  return change().finally(listPrelab);
}

/** The zip comes first: nothing that goes wrong in scoring may cost a student the deadline. */
async function handIn() {
  byId("receipt").hidden = true;
  await updates.requireCurrent();
  const details = { student_id: idField.value, attached: await attachments.read() };
  const zip = await python.ask("hand_in", work.texts(), details);
  download(zip.name, zip.data);
  byId("receipt-name").textContent = zip.name;
  byId("receipt-files").textContent = zip.files.join(", ");
  byId("receipt-digest").textContent = zip.sha256;
  byId("receipt").hidden = false;
  byId("receipt").focus();
  warnOfFailures(zip);
  return zip.notes;
}

/** @param {{name: string, steps: string[]}} zip */
async function warnOfFailures({ name, steps }) {
  await scores.checkAll().catch(() => {});
  const failing = steps.filter((step) => scores.stateOf(step) === "failed");
  const isShown = !byId("receipt").hidden && byId("receipt-name").textContent === name;
  if (!failing.length || !isShown) return;
  byId(NOTE).append(make("p", {}, `In the zip, but not passing yet: ${failing.join(", ")}.`));
}

for (const each of all(".opens-hand-in")) each.onclick = openHandIn;
onChosen("attach", NOTE, (chosen) =>
  changePrelab(() => attachments.add(chosen).then(({ notes }) => notes)),
);
onSubmit(byId("hand-in-form"), () => once(byId("make-zip"), () => reporting(NOTE, handIn)));
