/**
 * The service worker: one release, whole or not at all. Every file's address names its contents,
 * and the page that asks for them is in here, so two releases cannot mix.
 */

/**
 * `files` has each file's address, with its hash. `cleared` is a page for when those are gone.
 * @type {{ page: string, cleared: string, manifest: string, files: Record<string, string> }}
 */
const RELEASE = JSON.parse("{{release}}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
const files = new Map(Object.entries(RELEASE.files).map(([path, hash]) => [SITE + path, hash]));
const open = () => caches.open(`shutthebox ${SITE}`);

/** The files that are not in the cache. A game can be played without NumPy. */
async function lacking(butNumPy = false) {
  const there = new Set((await (await open()).keys()).map(({ url }) => url));
  return [...files].filter(([url]) => !there.has(url) && !(butNumPy && url.includes("numpy")));
}

/** Files that came before an interruption, or with an earlier release, are not fetched again. */
async function fill(butNumPy = false) {
  const [cache, missing] = [await open(), await lacking(butNumPy)];
  const fetchAll = async () => {
    for (const [url, integrity] of queue) await cache.put(url, await fetch(url, { integrity }));
  };
  const queue = missing.values();
  await Promise.all([fetchAll(), fetchAll(), fetchAll()]);
}

async function isAlone() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(({ url }) => url.startsWith(SITE)).length <= 1;
}

/** A page asks as it starts. Until then an earlier release's page may still want its own files. */
async function check() {
  await fill();
  const { installing, waiting } = worker.registration;
  if (installing || waiting || !(await isAlone())) return;
  const cache = await open();
  for (const { url } of await cache.keys()) if (!files.has(url)) await cache.delete(url);
}

/**
 * The browser, or another site on this host, may have emptied the cache. The host may have a later
 * release by then, so the page comes from there too.
 */
async function page() {
  const html = (/** @type {string} */ text) =>
    new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  if ((await lacking(true).catch(() => [true])).length === 0) return html(RELEASE.page);
  const latest = await fetch(SITE, { cache: "no-cache" }).catch(() => undefined);
  return html(latest?.ok ? await latest.text() : RELEASE.cleared);
}

async function takeOverIfAlone() {
  if (await isAlone()) await worker.skipWaiting();
}

// A first release is of use before the coach comes, which the page is fetching. A later one must be whole.
worker.addEventListener("install", (event) => event.waitUntil(fill(!worker.registration.active)));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const tell = (/** @type {boolean} */ whole) => () => event.ports[0].postMessage(whole);
  event.waitUntil(
    event.data === "check" ? check().then(tell(true), tell(false)) : takeOverIfAlone(),
  );
});

worker.addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (url === SITE || url === `${SITE}index.html`) {
    event.respondWith(page());
  } else if (url === `${SITE}manifest.webmanifest`) {
    event.respondWith(new Response(RELEASE.manifest));
  } else if (url.startsWith(SITE)) {
    const kept = open()
      .then((cache) => cache.match(url, { ignoreVary: true }))
      .catch(() => undefined);
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  }
});
