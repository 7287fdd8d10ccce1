// The service worker. It keeps a whole copy of the site, and uses it when the host does not answer.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const PREFIX = `vegas-labs ${HOME} `;
const CACHE = PREFIX + SITE.version;
const PATIENCE_MS = 3000; // for the host, on a network that is there in name only

/** @param {string} url */
const neverChanges = (url) => url.startsWith(`${HOME}assets/`);

async function keepAll() {
  const responses = await Promise.all(
    SITE.files.map(async (file) => {
      const url = HOME + file;
      const response = neverChanges(url)
        ? ((await caches.match(url)) ?? (await fetch(url)))
        : await fetch(url, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${file} could not be fetched.`);
      if (file === "index.html" && !(await response.clone().text()).includes(SITE.version)) {
        throw new Error("The host is still being updated.");
      }
      // Some hosts redirect index.html, and a page may not be served from a redirected response.
      return { url, response: new Response(await response.blob(), response) };
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map(({ url, response }) => cache.put(url, response)));
  await worker.skipWaiting();
}

/** The copy before this one stays, for a tab that is still open on it. */
async function dropOld() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  if (neverChanges(request.url)) return (await caches.match(request)) ?? fetch(request);
  const url = request.url.replace(/[?#].*/, "");
  const copy = await caches.match(url === HOME ? `${HOME}index.html` : url, { cacheName: CACHE });
  if (!copy) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then(
    // A host may send the visitor to its sign-in page first.
    (response) => (response.ok || response.type === "opaqueredirect" ? response : copy),
    () => copy,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy))]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOld()));
worker.addEventListener("message", (event) => event.source?.postMessage(SITE.version));
worker.addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  if (cache === "no-store") return; // the page is asking what the host has now
  if (method === "GET" && url.startsWith(HOME)) event.respondWith(respond(event.request));
});
