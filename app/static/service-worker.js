// @ts-check
// Keeps one whole version of the app for use with no network. `app/build` fills in the first two constants.
// A newer version waits until every tab of this one is closed, so no game is interrupted and no versions are mixed.

/** The folder that holds this version's page and engines, named by their hash. */
const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Apps under other paths of this host share its caches. */
const OWN = `wardiary ${worker.registration.scope} `;

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(OWN + VERSION).then((cache) => cache.addAll(FILES)));
});

worker.addEventListener("activate", (event) => {
  const dropOthers = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(OWN) && name !== OWN + VERSION);
    await Promise.all(older.map((name) => caches.delete(name)));
  };
  event.waitUntil(dropOthers().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  const isThePage = [worker.registration.scope, `${worker.registration.scope}index.html`].includes(address);
  const options = { cacheName: OWN + VERSION, ignoreSearch: true, ignoreVary: true };
  // The page is kept under another ending, since some hosts redirect any address that ends in .html.
  const kept = caches.match(isThePage ? `${VERSION}/page.txt` : request, options);
  const asPage = (/** @type {Response} */ page) => new Response(page.body, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  event.respondWith(kept.then((found) => (!found ? fetch(request) : isThePage ? asPage(found) : found)));
});
