// The Hand in dialog: the pre-lab's files, and the zip for the instructor or the server's receipt.

import * as attachments from "./attachments.js";
import { course, python } from "./course.js";
import { onChosen, onSubmit, reporting, row, say } from "./dialogs.js";
import { all, button, byId, download, make, once } from "./dom.js";
import * as receipts from "./receipts.js";
import * as saved from "./saved.js";
import * as scores from "./scores.js";
import { isServed } from "./server.js";
import * as updates from "./updates.js";
import * as work from "./work.js";

const NOTE = "hand-in-note";

export async function openHandIn() {
  if (isServed) receipts.list();
  else saved.keepField(byId("student-id", HTMLInputElement), "id");
  byId("receipt").hidden = true;
  say(NOTE, []);
  byId("hand-in", HTMLDialogElement).showModal();
  if (isServed) byId("make-zip").focus();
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

/** The work goes first: nothing that goes wrong in scoring may cost a student the deadline. */
async function handIn() {
  byId("receipt").hidden = true;
  const { files, sha256, notes } = await (isServed ? receipts.handIn() : downloadZip());
  byId("receipt-files").textContent = files.join(", ");
  byId("receipt-digest").textContent = sha256;
  byId("receipt").hidden = false;
  byId("receipt").focus();
  warnOfFailures(files, sha256);
  return notes;
}

async function downloadZip() {
  await updates.requireCurrent();
  const id = byId("student-id", HTMLInputElement).value;
  const details = { student_id: id, attached: await attachments.read() };
  const zip = await python.ask("hand_in", work.texts(), details);
  download(zip.name, zip.data);
  byId("receipt-name").textContent = zip.name;
  return zip;
}

/**
 * @param {string[]} files
 * @param {string} sha256
 */
async function warnOfFailures(files, sha256) {
  await scores.checkAll().catch(() => {});
  const steps = Object.keys(course.steps).filter((step) => files.includes(work.fileOf(step)));
  const failing = steps.filter((step) => scores.stateOf(step) === "failed");
  const isShown = !byId("receipt").hidden && byId("receipt-digest").textContent === sha256;
  if (!failing.length || !isShown) return;
  const where = isServed ? "Handed in" : "In the zip";
  byId(NOTE).append(make("p", {}, `${where}, but not passing yet: ${failing.join(", ")}.`));
}

for (const each of all(".opens-hand-in")) each.onclick = openHandIn;
onChosen("attach", NOTE, (chosen) =>
  changePrelab(() => attachments.add(chosen).then(({ notes }) => notes)),
);
onSubmit(byId("hand-in-form"), () => once(byId("make-zip"), () => reporting(NOTE, handIn)));
