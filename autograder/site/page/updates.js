// Noticing that the course has been published again, and keeping a copy of the site for offline.

import { byId } from "./dom.js";
import * as work from "./work.js";

export const VERSION = document.documentElement.dataset.version;
const PATIENCE_MS = 3000; // for the host, on a network that is there in name only
const EVERY_MS = 5 * 60_000;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let hasNewer = false;

export const isRepublished = () => hasNewer;

/** The version at the top of the page that the host has now. A sign-in page has none. */
async function versionAtHost() {
  const response = await fetch(location.href, { cache: "no-store" });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let top = "";
  while (reader && top.length < 200) {
    const { done, value } = await reader.read();
    if (done) break;
    top += value;
  }
  reader?.cancel().catch(() => {});
  return /<html data-version="(\w+)"/.exec(top)?.[1];
}

/** @param {string} version the newest that is known of */
function compareWith(version) {
  hasNewer = version !== VERSION;
  byId("republished").hidden = !hasNewer;
  work.changed();
}

/** With no answer from the host, nothing changes: the student may be offline. */
async function askHost() {
  const version = await versionAtHost().catch(() => undefined);
  if (version) compareWith(version);
}

/** Where the site keeps a copy, Reload is offered once the new one is there to be loaded. */
const look = () => (registration?.active ? registration.update().catch(() => {}) : askHost());

/** Nothing is checked or handed in by rules that the instructor has replaced. */
export async function requireCurrent() {
  await Promise.race([askHost(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  if (hasNewer) {
    throw new Error("Your instructor has updated the course. Reload this page, and try again.");
  }
}

export function watch() {
  byId("reload").onclick = () => location.reload();
  addEventListener("focus", look);
  setInterval(() => document.hidden || look(), EVERY_MS);
  askHost(); // the page itself may have come from a cache
}

export async function workOffline() {
  const workers = navigator.serviceWorker;
  registration = await workers.register("offline.js");
  let isNewCopy = false; // the one from before may be older than this page
  workers.onmessage = ({ data }) => {
    if (data === VERSION) document.body.dataset.offline = "ready";
    else if (isNewCopy) compareWith(data);
  };
  const askVersion = () => workers.controller?.postMessage("version");
  workers.oncontrollerchange = () => {
    isNewCopy = true;
    askVersion();
  };
  await registration.update().catch(() => {});
  if (!registration.installing && !registration.waiting) askVersion();
}
