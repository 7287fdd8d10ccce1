// How safe the student's work is in this browser: making it as safe as can be, and saying so.

import * as attachments from "./attachments.js";
import * as copy from "./copy.js";
import { byId } from "./dom.js";
import * as saved from "./saved.js";
import { isServed } from "./server.js";
import * as sync from "./sync.js";
import * as work from "./work.js";

const WORDS = {
  refused: "Not saved",
  framed: "May be gone when you close this page",
  evictable: "In this browser only, which may clear it",
  persistent: "Saved in this browser",
  synced: "Saved on the server",
  sending: "Saving\u2026",
  waiting: "Not on the server yet",
};
const ASKING = "vegas-labs: send the work";

/** Safari discards what a frame has stored, and others keep it apart from the site's own tabs. */
const isFramed = self !== top;
let [hasAsked, isPersistent] = [false, false];

/** @param {string} key */
const isTyped = (key) => /^(step:|helper:|id$|naming$|renaming:)/.test(key);
const hasWork = () => saved.keys().some(isTyped) || attachments.names().length > 0;

function show() {
  const isRefused = saved.refusedKeys().length > 0 || !attachments.areStored();
  const stored = isFramed ? "framed" : isPersistent ? "persistent" : "evictable";
  const state = isServed ? servedState(isRefused) : isRefused ? "refused" : stored;
  document.body.dataset.keeping = state;
  byId("saving").textContent = WORDS[state];
  byId("not-saving").hidden = state !== "refused";
  // Firefox puts the question to the student, so it waits until there is something to keep.
  if (hasAsked || isServed || !hasWork()) return;
  hasAsked = true;
  navigator.storage?.persist?.().then(notePersistence, () => {});
}

/** What the server has is safe, whatever the browser refuses. @param {boolean} isRefused */
function servedState(isRefused) {
  if (!sync.unsent().length) return "synced";
  if (!sync.state.trouble && !sync.refusals().length) return "sending";
  return isRefused ? "refused" : "waiting";
}

/** On a lab's computer, work that has not reached the server is as good as lost. */
function isAtRisk() {
  const isUnstored = saved.refusedKeys().some(isTyped) || !attachments.areStored();
  return isServed ? servedState(isUnstored) !== "synced" : isUnstored;
}

/** @param {boolean} isGranted */
function notePersistence(isGranted) {
  isPersistent ||= isGranted;
  show();
}

/**
 * A tab that a frame opens may not see the frame's storage, so it asks for a copy of the work.
 * @param {(zip: Uint8Array) => void} load
 */
function carryOver(load) {
  const frame = isFramed ? null : window.opener;
  addEventListener("message", async ({ origin, source, data }) => {
    if (origin !== location.origin || !source) return;
    if (source === frame && data instanceof Uint8Array) load(data);
    if (isFramed && data?.asking === ASKING && data.stored !== storedWork() && hasWork()) {
      /** @type {Window} */ (source).postMessage((await copy.pack()).data, origin);
    }
  });
  if (!frame) return;
  frame.postMessage({ asking: ASKING, stored: storedWork() }, location.origin);
  window.opener = null; // so that a reload does not ask again
}

const storedWork = () => JSON.stringify([work.texts(), attachments.names(), saved.read("id")]);

/** @param {(zip: Uint8Array) => void} load takes in a copy of the work */
export async function watch(load) {
  byId("framed").hidden = !isFramed;
  byId("own-tab").onclick = () => {
    byId("own-tab", HTMLAnchorElement).href = location.href;
  };
  saved.onWrite(show);
  work.onChange(show);
  sync.onNews(show);
  show();
  navigator.storage?.persisted?.().then(notePersistence, () => {});
  addEventListener("beforeunload", (event) => {
    if (!isAtRisk()) return;
    event.preventDefault();
    if (isServed) sync.now().catch(() => {});
  });
  await attachments.refresh();
  carryOver(load);
}
