// Handing in to the class server, and the receipts for it.

import { all, byId, make } from "./dom.js";
import * as server from "./server.js";
import * as sync from "./sync.js";

/** @typedef {{number: number, student: string, time: string, lateness: string, files: string[], sha256: string, lastSaved: number}} Receipt */

/** @type {Receipt | undefined} */
let latest;

/** @param {Receipt} receipt */
const when = ({ time, lateness }) => [time, lateness].filter(Boolean).join(", ");

/** The server hands in what it has, so first it must have everything. */
export async function handIn() {
  try {
    await sync.now();
    const [refusal] = sync.refusals();
    if (refusal) throw new Error(refusal);
  } catch (error) {
    throw new Error(`Nothing was handed in. ${/** @type {Error} */ (error).message}`);
  }
  /** @type {{receipt: Receipt, isNew: boolean, notes: string[]}} */
  const { receipt, isNew, notes } = await server.ask("hand-in", {}).catch((error) => {
    if (!(error instanceof server.Unreachable)) throw error;
    throw new Error(`You have no receipt yet. ${error.message} Press the button again.`);
  });
  byId("receipt-name").textContent = `Number ${receipt.number}, for ${receipt.student}`;
  byId("receipt-time").textContent = when(receipt);
  list();
  const same = "Nothing has changed since this hand-in, so it stands, with its time.";
  return { ...receipt, notes: isNew ? notes : [same, ...notes] };
}

/** Their own due time and late days, which the page itself cannot know. */
async function showStanding() {
  const { text, term } = await server.ask("standing");
  for (const each of all(".standing")) each.textContent = text;
  Object.assign(byId("term-link"), { href: term, hidden: !term });
}

export async function list() {
  showStanding().catch(() => {});
  /** @type {Receipt[]} */
  const receipts = await server.ask("receipts").catch(() => null);
  if (!receipts) return;
  const items = receipts.map((each) =>
    make("li", { value: each.number }, `${when(each)}: ${each.files.join(", ")}`),
  );
  byId("receipts").replaceChildren(...items);
  byId("earlier").hidden = !items.length;
  [latest] = receipts;
  showWhetherIn();
}

/** Saved is not handed in, and a student may well think that it is. */
function showWhetherIn() {
  const isIn = !!latest && !sync.hasChangedSince(latest.lastSaved);
  const since = isIn ? "" : " You have changed your work since.";
  byId("handed-in").textContent = latest
    ? `You last handed in on ${when(latest)}.${since}`
    : "You have not handed in yet.";
  byId("open-hand-in").textContent = isIn ? "Handed in" : latest ? "Hand in again" : "Hand in";
}

export function watch() {
  sync.onNews(showWhetherIn);
  addEventListener("focus", list); // they may have handed in from elsewhere
  return list();
}
