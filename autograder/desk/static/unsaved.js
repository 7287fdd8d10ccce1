// All that the marker has typed or pressed in this tab, and that the gradebook does not have.
// Typing is a draft, and a change once it is submitted. A change is then saved, or else becomes a
// refusal, whose typing is a draft again. Nothing else takes anything away but the marker.
//
// A copy is in the browser's storage for as long as there is any. It has no link and no student's
// name. When a tab closes or reloads, the marker's next page takes its copy over.

/** @typedef {Record<string, string>} Fields */
/**
 * @typedef {object} Draft
 * @property {string} page its address, without the marker's link
 * @property {string} what such as "Pre-lab, comment"
 * @property {string} text what was typed, to be shown
 * @property {Fields} values by the id of each field
 * @property {string} [version] of what it was typed over
 * @property {boolean} [isFresh] typed since the page was opened, so it is in sight
 */
/**
 * @typedef {object} Answer
 * @property {string} [problem] why the change was refused
 * @property {string} [button] with which the marker can make it all the same
 * @property {number[]} [marks] their numbers in the histories
 * @property {number[]} [entries]
 * @property {string[]} [notes]
 */
/**
 * @typedef {object} Change
 * @property {string} id
 * @property {string} page
 * @property {string} what
 * @property {Fields} fields the request, with what the page showed when it was made
 * @property {Draft} [draft]
 * @property {string} [undoes] the id of a change whose numbers are not known yet
 */
/** @typedef {{ problem: string, button?: string, change?: Change, keys: string }} Refusal */

const RELEASE_MILLISECONDS = 2000; // for a page that is reloading to let go of its lock
const OWNER = document.getElementById("alerts")?.dataset.storage;
const PREFIX = `desk 1 ${OWNER} `;

export const newId = () => `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))}`;
const ownKey = PREFIX + newId();

/** @type {{ drafts: Draft[], changes: Change[], refusals: Refusal[] }} */
export const unsaved = { drafts: [], changes: [], refusals: [] };
export let isStored = true;

export const hasUnsaved = () => Object.values(unsaved).some((list) => list.length);

/** Call it after each alteration of `unsaved`. */
export function store() {
  isStored = withStorage(() => {
    if (hasUnsaved()) localStorage.setItem(ownKey, JSON.stringify(unsaved));
    else localStorage.removeItem(ownKey);
  });
  dispatchEvent(new Event("stored"));
}

/**
 * A browser's storage may be full or switched off. The desk works without it.
 * @param {() => void} use
 */
export function withStorage(use) {
  try {
    use();
    return true;
  } catch {
    return false;
  }
}

/**
 * Takes over what closed tabs have left. An open tab holds the lock on its own key.
 * @param {() => void} onTaken
 */
export function takeOver(onTaken) {
  withStorage(() => {
    for (const key of Object.keys(localStorage).sort()) {
      if (!key.startsWith(PREFIX) || key === ownKey) continue;
      const take = () => takeFrom(key) && onTaken();
      const signal = AbortSignal.timeout(RELEASE_MILLISECONDS);
      if (navigator.locks) navigator.locks.request(key, { signal }, take).catch(() => {});
      else take(); // plain HTTP, through a proxy
    }
  });
}

/** @param {string} key */
function takeFrom(key) {
  /** @type {typeof unsaved | null} */
  const left = JSON.parse(localStorage.getItem(key) ?? "null");
  if (!left) return false;
  unsaved.drafts.unshift(...left.drafts.map((draft) => ({ ...draft, isFresh: false })));
  unsaved.changes.push(...left.changes);
  unsaved.refusals.push(...left.refusals);
  store();
  if (isStored) localStorage.removeItem(key);
  return true;
}

/**
 * @template T
 * @param {T[]} list
 * @param {T | undefined} item
 */
export function remove(list, item) {
  if (item && list.includes(item)) list.splice(list.indexOf(item), 1);
}

/** This tab's changes that can be undone, kept through a reload. They hold only numbers. */
export const undoable = {
  /** @type {{ id: string, page: string, numbers?: Fields }[]} */
  changes: [],
  store() {
    const latest = JSON.stringify(this.changes.slice(-100));
    withStorage(() => sessionStorage.setItem(`${PREFIX}undo`, latest));
  },
};
withStorage(() => {
  undoable.changes = JSON.parse(sessionStorage.getItem(`${PREFIX}undo`) ?? "[]");
});

navigator.locks?.request(ownKey, () => new Promise(() => {}));
