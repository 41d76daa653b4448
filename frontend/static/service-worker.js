// Shows the offline page when the site is out of reach. It stores that page and its files when it
// is installed, and never a response that passes through it, so nothing private reaches a cache.
//
// Every stored URL names its release. So a new worker can take over at once, and a page gets the
// files of its own release or none.

/**
 * @typedef {object} Release Put before this script by `frontend/views/app.py`.
 * @property {string} name
 * @property {Record<string, string>} pages The offline page's URL by language, the default first.
 * @property {string[]} files
 * @property {string} siteIsUpHeader
 * @property {boolean} debug Files can change without a new release.
 */

const worker = /** @type {ServiceWorkerGlobalScope & { release: Release }} */ (
  /** @type {unknown} */ (self)
);
const { release } = worker;
const CACHE_PREFIX = "release ";
const CACHE = CACHE_PREFIX + release.name;
const OUTAGE_STATUSES = [502, 503, 504];
const STORED_PATHS = /^\/(static|translations)\//;
// A program or a moderator needs the real error.
const PATHS_WITH_NO_OFFLINE_PAGE = /^\/(admin\/|api\/|healthz$)/;
// Their forms have only buttons, so nothing that was typed is lost with them.
const RACE_BUTTONS = /^\/races\/(computer|now|[^/]+\/action)$/;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method === "POST" && mode === "navigate" && RACE_BUTTONS.test(new URL(url).pathname)) {
    event.respondWith(pressRaceButton(event.request));
  }
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(page(event));
  else if (STORED_PATHS.test(new URL(url).pathname)) event.respondWith(file(event.request));
});

async function install() {
  // This stores all or nothing. After a failure, the previous worker stays in charge.
  await (await caches.open(CACHE)).addAll([...Object.values(release.pages), ...release.files]);
  await worker.skipWaiting();
}

async function activate() {
  // The browser then asks for a page while the worker is still waking up.
  await worker.registration.navigationPreload?.enable();
  await deleteOldReleases();
  await worker.clients.claim();
}

/** The previous release is kept, since an open page may yet load a module of it on demand. */
async function deleteOldReleases() {
  let keptPrevious = false;
  for (const name of (await caches.keys()).reverse()) {
    if (name === CACHE || !name.startsWith(CACHE_PREFIX)) continue;
    const wasInstalled = (await (await caches.open(name)).keys()).length > 0;
    if (wasInstalled && !keptPrevious) keptPrevious = true;
    else await caches.delete(name);
  }
}

/** @param {FetchEvent} event */
async function page({ request, preloadResponse }) {
  /** @type {Response} */
  const response = await Promise.resolve(preloadResponse)
    .then((preloaded) => preloaded ?? fetch(request))
    .catch(() => Response.error());
  if (!isOutage(response) || PATHS_WITH_NO_OFFLINE_PAGE.test(new URL(request.url).pathname)) {
    return response;
  }
  return (await offlinePage()) ?? response;
}

/**
 * Goes back to the form's page, so that the offline page does not reload into a new race.
 * @param {Request} request
 */
async function pressRaceButton(request) {
  const response = await fetch(request).catch(() => Response.error());
  return isOutage(response) ? Response.redirect(request.referrer || "/", 303) : response;
}

/** @param {Response} response */
const isOutage = ({ type, status, headers }) =>
  type === "error" || (OUTAGE_STATUSES.includes(status) && !headers.has(release.siteIsUpHeader));

/** A worker sees neither cookies nor `Accept-Language`, so each page leaves its language for it. */
async function offlinePage() {
  const language = await (await stored("/language"))?.text();
  const url = release.pages[language ?? ""] ?? Object.values(release.pages)[0];
  return url ? stored(url) : undefined;
}

/** @param {Request} request */
async function file(request) {
  const response = await stored(request);
  if (!response) return fetch(request);
  return release.debug ? fetch(request).catch(() => response) : response;
}

/** @param {RequestInfo} request Storage that has failed must not take the site down with it. */
const stored = (request) => caches.match(request, { ignoreVary: true }).catch(() => undefined);
