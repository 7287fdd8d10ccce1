// The Versions dialog: looking at a file as it was, and going back to that.

import { reporting, say } from "./dialogs.js";
import { byId, make } from "./dom.js";
import * as editor from "./editor.js";
import * as saved from "./saved.js";
import * as server from "./server.js";
import * as sync from "./sync.js";
import * as work from "./work.js";

/** @typedef {{number: number, time: number, lines: number | null, isCurrent: boolean, isClash: boolean}} Version */

const NOTE = "versions-note";
const dialog = byId("versions", HTMLDialogElement);
const [files, times] = ["version-file", "version-time"].map((id) => byId(id, HTMLSelectElement));
const goBack = byId("go-back", HTMLButtonElement);
/** @type {{key: string, text: string | null} | null} */
let shown = null;

/** @param {string} [key] of the file to begin with */
export function open(key = work.files().get(editor.shownFile())?.key ?? "") {
  dialog.showModal();
  reporting(NOTE, async () => {
    await sync.now();
    return list(key);
  });
}

/** @param {string} key */
async function list(key) {
  /** @type {{versions: Version[], keys: string[]}} */
  const { versions, keys } = await server.ask(`history?${new URLSearchParams({ key })}`);
  if (!versions.length && keys.length) return list(keys[0]);
  files.replaceChildren(...keys.map((value) => make("option", { value }, work.nameOf(value))));
  files.value = key;
  times.replaceChildren(
    ...versions.map((each) => make("option", { value: String(each.number) }, describe(each))),
  );
  byId("versions-body").hidden = !versions.length;
  if (!versions.length) return ["There are none yet. They are kept as you write."];
  const clash = sync.state.clashes.includes(key) && versions.find((each) => each.isClash);
  times.value = String((clash || versions[1] || versions[0]).number);
  await preview();
  if (clash) await server.ask("clash-seen", { key }).then(() => sync.now());
  return [];
}

/** @param {Version} version */
function describe({ time, lines, isCurrent, isClash }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const size = lines === null ? "not begun" : `${lines} line${lines === 1 ? "" : "s"}`;
  return `${when}, ${size}${isCurrent ? " (now)" : isClash ? " (the other version)" : ""}`;
}

async function preview() {
  const [key, number] = [files.value, times.value];
  goBack.disabled = true;
  const { text } = await server.ask(`version/${number}`);
  if (times.value !== number) return;
  shown = { key, text };
  byId("version-text").textContent = text ?? work.files().get(work.nameOf(key))?.starter ?? "";
  goBack.disabled = text === saved.read(key);
}

async function restore() {
  if (!shown) return [];
  const { key, text } = shown;
  await sync.now();
  saved.write(key, text);
  work.changed(true);
  await sync.now({ standsAlone: true });
  await list(key);
  times.focus();
  return [`${work.nameOf(key)} is as it was then. What you had just now is in the list too.`];
}

export function wire() {
  byId("open-versions").onclick = () => open();
  files.onchange = () => reporting(NOTE, () => list(files.value));
  times.onchange = () => preview().catch((error) => say(NOTE, [error.message]));
  goBack.onclick = () => reporting(NOTE, restore);
}
