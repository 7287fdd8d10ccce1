// The Files dialog: adding, renaming and deleting files, and taking them out or bringing them in.

import * as copy from "./copy.js";
import { course } from "./course.js";
import { onChosen, onSubmit, reporting, row, say } from "./dialogs.js";
import { all, button, byId, download, make, once } from "./dom.js";
import * as editor from "./editor.js";
import * as saved from "./saved.js";
import { isServed } from "./server.js";
import * as work from "./work.js";

const NOTE = "files-note";
const NEW_NAME = "naming";
const dialog = byId("files", HTMLDialogElement);
const nameField = byId("helper-name", HTMLInputElement);

function open() {
  list();
  saved.keepField(nameField, NEW_NAME);
  say(NOTE, []);
  if (!dialog.open) dialog.showModal();
}

function list() {
  const files = [...work.files()];
  const own = files.filter(([name, { kind }]) => kind === "helper" || work.isBegun(name));
  const given = files.filter(([, { kind }]) => kind === "given");
  byId("file-list").replaceChildren(
    ...own.map(([name, { kind }]) => (kind === "helper" ? helperRow(name) : stepRow(name))),
  );
  byId("given-list").replaceChildren(
    ...given.map(([name]) => row(name, downloader(name, work.givenBytes))),
  );
}

/**
 * @param {string} name
 * @param {(name: string) => string | Promise<Uint8Array>} read
 */
function downloader(name, read) {
  const save = async () => download(name.replace(/.*\//, ""), await read(name));
  const press = () => once(pressed, () => save().catch((error) => say(NOTE, [error.message])));
  /** @type {HTMLElement} */
  const pressed = button("Download", press, `Download ${name}`);
  return pressed;
}

/**
 * @param {string} name
 * @param {string} verb
 */
function remover(name, verb) {
  const fate = isServed ? "kept only under Versions" : "gone";
  const remove = () => {
    if (!confirm(`${verb}: all that you wrote in ${name} will be ${fate}.`)) return;
    work.save(name, null);
    list();
  };
  return button(verb, remove, `${verb}: ${name}`);
}

/** @param {string} name */
const stepRow = (name) => row(name, downloader(name, work.textOf), remover(name, "Start again"));

/** @param {string} name */
function helperRow(name) {
  if (saved.read(`renaming:${name}`) !== null) return renamingRow(name);
  const begin = () => {
    saved.write(`renaming:${name}`, name);
    const renaming = renamingRow(name);
    shown.replaceWith(renaming);
    renaming.querySelector("input")?.select();
  };
  const renamer = button("Rename", begin, `Rename ${name}`);
  const shown = row(name, downloader(name, work.textOf), renamer, remover(name, "Delete"));
  return shown;
}

/**
 * The name that is being typed is kept, like all typing, until it is used or cancelled.
 * @param {string} name
 */
function renamingRow(name) {
  const field = /** @type {HTMLInputElement} */ (nameField.cloneNode());
  field.removeAttribute("id");
  field.setAttribute("aria-label", `The new name for ${name}`);
  saved.keepField(field, `renaming:${name}`);
  const finish = () => {
    saved.write(`renaming:${name}`, null);
    list();
    byId("download-all").focus();
  };
  const form = make("form", {}, field, make("button", {}, "Rename"), button("Cancel", finish));
  onSubmit(form, () => rename(name, fileName(field)) && finish());
  return make("li", {}, form);
}

/** @param {HTMLInputElement} field */
const fileName = (field) => field.value.normalize().replace(/^[^.]*$/, `$&${course.suffixes[0]}`);

/**
 * A helper that is given a step's name becomes that step's program.
 * @param {string} old
 * @param {string} wanted
 */
function rename(old, wanted) {
  if (wanted === old) return true;
  const [text, other] = [work.textOf(old), work.namesake(wanted)];
  const name = other && other !== old ? other : wanted;
  if (work.files().get(name)?.kind === "given") {
    say(NOTE, [`The course gives a file called ${name}. Choose another name.`]);
    return false;
  }
  if (!copy.mayReplace(name, text, old)) return false;
  work.save(name, text);
  editor.followRename(old, name);
  work.save(old, null);
  say(NOTE, [`${old} is now ${name}. Change any import that names it.`]);
  return true;
}

function addHelper() {
  const known = work.namesake(fileName(nameField));
  if (known) return say(NOTE, [`There is already a file called ${known}. Choose another name.`]);
  const name = fileName(nameField);
  work.save(name, "");
  saved.write(NEW_NAME, null);
  if (!byId("work").offsetParent) {
    open();
    return say(NOTE, [`Added ${name}. It is beside the program of every step.`]);
  }
  dialog.close();
  editor.showFile(name);
  editor.focus();
}

/** @param {import("./attachments.js").Named[]} chosen */
const load = (chosen) => copy.load(chosen).finally(list);

/** @param {Uint8Array} zip as `copy.pack` makes it */
export function loadCopy(zip) {
  open();
  reporting(NOTE, () => load([[copy.NAME, zip]]));
}

async function downloadAll() {
  const { data, notes } = await copy.pack();
  download(copy.NAME, data);
  return [
    `Downloaded ${copy.NAME}. It is your own copy, ${isServed ? "and hands nothing in" : "not the zip to hand in"}.`,
    ...notes,
  ];
}

for (const each of all(".opens-files")) each.onclick = open;
onChosen("load", NOTE, load);
onSubmit(byId("new-helper"), addHelper);
byId("download-all").onclick = () => once(byId("download-all"), () => reporting(NOTE, downloadAll));
