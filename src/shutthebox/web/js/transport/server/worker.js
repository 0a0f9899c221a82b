/** A server's service worker. When a screen cannot be fetched, it shows a page that says so. */

const worker = /** @type {any} */ (self);
const FROM_A_PROXY_WITH_NO_SERVER = [502, 503, 504];

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") {
    event.respondWith(screenOrApology(event.request.url));
  }
});

/**
 * Fetches a screen by its address, since the original request, passed on, may look cross-site.
 * @param {string} url
 */
async function screenOrApology(url) {
  const response = await fetch(url, { redirect: "manual" }).catch(() => undefined);
  if (response && !FROM_A_PROXY_WITH_NO_SERVER.includes(response.status)) return response;
  return (await caches.match("/unreachable")) ?? response ?? Response.error();
}
